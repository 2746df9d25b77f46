/**
 * Gaussian knockoffs for the estimated correlation matrix Σ_a = (1 − a)XᵀX + aI (Candès, Fan, Janson
 * and Lv 2018). Given X, they have the mean X − XΣ_a⁻¹D, and rows of covariance 2D − DΣ_a⁻¹D.
 */
import type { Monitor } from '../../model/core/monitor';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy, combineColumns, crossProducts, dot } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { sumOfSquares } from '../../numerics/moments';
import type { Random } from '../../numerics/random';
import {
  definiteFactorOf,
  gramOf,
  indices,
  sharedVector,
  toMatrix,
} from '../../numerics/symmetric';
import { fallingRoot } from '../../theory/roots';
import type { Candidates } from '../candidates';
import { covarianceOf } from '../least-squares';
import { knockoffLaw } from './gap';

/** Keeps Σ_a invertible where the estimate of a vanishes. */
const LEAST_SHRINKAGE = 1e-3;
/** Columns of knockoffs between two calls of the monitor. */
const BAND = 128;

interface SamplerBase {
  /** a */
  shrinkage: number;
  /** Column by column, n × p. */
  mean: Float64Array;
}

/** For fewer columns than rows. Each column has its own gap. */
interface TallSampler extends SamplerBase {
  gaps: Float64Array;
  noiseFactor: Float64Array;
}

/** For any more columns. They share one gap, and no p × p matrix is formed. */
interface WideSampler extends SamplerBase {
  gap: number;
  /** U = L⁻¹X, where LLᵀ = (1 − a)XXᵀ + aI. Then Σ_a⁻¹ = (I − (1 − a)UᵀU)/a. */
  whitened: Float64Array;
}

export type KnockoffSampler = TallSampler | WideSampler;

/** Ledoit and Wolf's (2004) weight of the identity. `gram` is XᵀX or XXᵀ, whose norms are equal. */
export function ledoitWolf({ n, p, x }: Candidates, gram: Float64Array): number {
  const rowSquares = new Float64Array(n);
  for (let j = 0; j < p; j++) {
    for (let i = 0; i < n; i++) {
      rowSquares[i] += x[j * n + i] * x[j * n + i];
    }
  }
  const squaredNorm = sumOfSquares(gram);
  const variance = sumOfSquares(rowSquares) - squaredNorm / n;
  const distance = squaredNorm - p;
  return variance < distance ? Math.max(variance / distance, LEAST_SHRINKAGE) : 1;
}

/**
 * Shrinking makes a knockoff less like the other columns than its variable is, which favours the
 * variable. So Σ is left as it is where there are rows enough to estimate it.
 */
function tallSampler(candidates: Candidates, gram: Float64Array, monitor: Monitor): TallSampler {
  const { n, p, dimensions } = candidates;
  const shrinkage = dimensions >= 2 * p ? 0 : ledoitWolf(candidates, gram);
  const shrunk = gram.map((entry, at) => (at % (p + 1) === 0 ? entry : (1 - shrinkage) * entry));
  const { gaps, inverse, noiseFactor } = knockoffLaw(covarianceOf(shrunk, monitor), monitor);

  const mean = sharedVector(n * p);
  withArena((arena) => {
    const x = toMatrix(arena, candidates.x, n);
    const all = indices(p);
    const column = arena.vector(n);
    for (let j = 0; j < p; j++) {
      monitor();
      const weights = inverse.slice(j * p, (j + 1) * p).map((entry) => -gaps[j] * entry);
      weights[j] += 1;
      combineColumns(x, all, weights, column);
      mean.set(column, j * n);
    }
  });
  return { shrinkage, mean, gaps, noiseFactor };
}

/** XXᵀ */
function rowProducts({ n, p, x }: Candidates, monitor: Monitor): Float64Array {
  return withArena((arena) => {
    const rows = new Matrix(arena, p, n);
    for (let j = 0; j < p; j++) {
      for (let i = 0; i < n; i++) {
        rows.data[i * rows.stride + j] = x[j * n + i];
      }
    }
    return gramOf(rows, monitor);
  });
}

/** The s of greatest entropy: p/s = Σ 1/(2e − s) over the eigenvalues e of Σ_a, the least being a. */
function commonGap(
  { n, p }: Candidates,
  products: Float64Array,
  shrinkage: number,
  monitor: Monitor,
): number {
  const excess = (gap: number): number =>
    withArena((arena) => {
      const room = 2 * shrinkage - gap;
      const factor = definiteFactorOf(arena, products, monitor, 2 * (1 - shrinkage), () => room);
      const row = arena.vector(n);
      let trace = 0;
      for (let k = 0; k < n; k++) {
        monitor();
        factor.inverseRow(k, row);
        trace += dot(row, row);
      }
      // Multiplied through by s(2a − s), the equation is nearly linear.
      return p * room - gap * (room * trace + p - n);
    });
  return fallingRoot(excess, shrinkage, 2 * shrinkage * (1 - 1e-4));
}

function wideSampler(candidates: Candidates, monitor: Monitor): WideSampler {
  const { n, p, x } = candidates;
  const products = rowProducts(candidates, monitor);
  const shrinkage = ledoitWolf(candidates, products);
  const gap = commonGap(candidates, products, shrinkage, monitor);

  const mean = sharedVector(n * p);
  const whitened = sharedVector(n * p);
  withArena((arena) => {
    const factor = definiteFactorOf(arena, products, monitor, 1 - shrinkage, () => shrinkage);
    const column = arena.vector(n);
    const solved = arena.vector(n);
    for (let j = 0; j < p; j++) {
      monitor();
      column.set(x.subarray(j * n, (j + 1) * n));
      factor.startSolve(column, solved);
      whitened.set(solved, j * n);
      factor.finishSolve(solved);
      axpy(-gap, solved, column);
      mean.set(column, j * n);
    }
  });
  return { shrinkage, mean, gap, whitened };
}

export function knockoffSampler(candidates: Candidates, monitor: Monitor): KnockoffSampler {
  const { gram } = candidates;
  return gram ? tallSampler(candidates, gram, monitor) : wideSampler(candidates, monitor);
}

function normalMatrix(arena: Arena, rows: number, columns: number, random: Random): Matrix {
  const matrix = new Matrix(arena, rows, columns, 'dirty');
  for (let j = 0; j < columns; j++) {
    random.fillNormal(matrix.column(j));
  }
  return matrix;
}

/** One draw, n × p. Its noise is scaled to have the right size once it is adjusted as X was. */
export function drawKnockoffs(
  arena: Arena,
  sampler: KnockoffSampler,
  { n, p, dimensions }: Candidates,
  random: Random,
  monitor: Monitor,
): Matrix {
  const knockoffs = toMatrix(arena, sampler.mean, n);
  const unit = 1 / Math.sqrt(dimensions);
  const all = indices(p);

  withArena((scratch) => {
    const noise = normalMatrix(scratch, n, p, random);
    if ('gaps' in sampler) {
      const mixed = scratch.vector(n);
      for (let j = 0; j < p; j++) {
        monitor();
        const weights = sampler.noiseFactor.subarray(j * p, j * p + j + 1);
        combineColumns(noise, all.subarray(0, j + 1), weights, mixed);
        axpy(unit, mixed, knockoffs.column(j));
      }
      return;
    }

    // The covariance (2s − s²/a)·I + s²(1 − a)/a·UᵀU is that of a sum of two independent parts.
    const { gap, shrinkage } = sampler;
    const ownWeight = unit * Math.sqrt(2 * gap - (gap * gap) / shrinkage);
    const sharedWeight = unit * gap * Math.sqrt((1 - shrinkage) / shrinkage);
    const whitened = toMatrix(scratch, sampler.whitened, n);
    const mixing = normalMatrix(scratch, n, n, random);
    const mixed = new Matrix(scratch, n, BAND);
    for (let from = 0; from < p; from += BAND) {
      monitor();
      const band = all.subarray(from, from + BAND);
      crossProducts(mixing, indices(n), band, mixed.data, mixed.stride, whitened);
      band.forEach((j, k) => {
        const column = knockoffs.column(j);
        axpy(ownWeight, noise.column(j), column);
        axpy(sharedWeight, mixed.column(k), column);
      });
    }
  });
  return knockoffs;
}
