/** The Gaussian maximum-likelihood fit that has given edges and no penalty (covariance selection). */
import type { Monitor } from '../model/core/monitor';
import { componentsOf, neighboursOf } from '../model/graph/edges';
import type { Edges } from '../model/graph/graph';
import { type Arena, withArena } from '../numerics/arena';
import { Cholesky } from '../numerics/cholesky';
import { combineColumns } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';
import { logDeterminant } from '../numerics/symmetric';
import { kernels } from '../numerics/wasm';
import { type Correlations, RIDGE, takeBlock } from './blocks';

/** Of W's entries and the log residual variances. The likelihood's error goes with its square. */
const TOLERANCE = 1e-5;
const MOST_SWEEPS = 1000;

export interface Refit {
  /** Of the fitted covariance matrix. n times this is −2 log likelihood, less that of no edges. */
  logDeterminant: number;
  /** Parallel to the edges. */
  partialCorrelations: Float64Array;
}

interface Regression {
  /** Parallel to the variable's neighbours. */
  beta: Float64Array;
  variance: number;
}

function ridged(arena: Arena, { entries }: Correlations, members: number[]): Matrix {
  const block = takeBlock(arena, entries, members);
  members.forEach((_, j) => (block.data[j * block.stride + j] += RIDGE));
  return block;
}

function logDeterminantOf(arena: Arena, matrix: Matrix, monitor: Monitor): number {
  const factor = new Cholesky(arena);
  for (let j = 0; j < matrix.rows; j++) {
    monitor();
    const column = matrix.column(j);
    factor.append(column, column[j]);
  }
  return logDeterminant(factor);
}

/** That of the complete graph, which no other goes below. */
export function leastLogDeterminant(s: Correlations, monitor: Monitor): number {
  const all = [...Array(s.p).keys()];
  return withArena((arena) => logDeterminantOf(arena, ridged(arena, s, all), monitor));
}

/**
 * Turns W from S into the fit, by regressing each variable on its neighbours in turn. Entries on
 * edges keep their values, and each step raises det W. Gives nothing if that does not settle.
 */
function complete(
  arena: Arena,
  w: Matrix,
  neighbours: number[][],
  monitor: Monitor,
): Regression[] | undefined {
  const { data, stride, rows: size } = w;
  const factor = new Cholesky(arena);
  const [gathered, solution, fitted] = [0, 1, 2].map(() => arena.vector(size));
  const gather = (j: number, rows: number[], count: number): Float64Array => {
    for (let k = 0; k < count; k++) {
      gathered[k] = data[j * stride + rows[k]];
    }
    return gathered;
  };
  const regressions = neighbours.map(({ length }) => ({
    beta: new Float64Array(length),
    variance: 1,
  }));
  // A hub may have more neighbours than there are rows. They are independent once they have moved.
  const order = [...neighbours.keys()].sort((a, b) => neighbours[a].length - neighbours[b].length);

  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    // Any step short of twice the best raises det W. The slower a fit settles, the more a long one helps.
    const overshoot = Math.min(0.93, 1 - 7 / (sweep + 3));
    let change = 0;
    for (const j of order) {
      monitor();
      const [rows, regression] = [neighbours[j], regressions[j]];
      factor.size = 0;
      rows.forEach((k, count) => factor.append(gather(k, rows, count), 1 + RIDGE));
      factor.solve(gather(j, rows, rows.length), solution);
      let variance = 1 + RIDGE;
      for (let k = 0; k < rows.length; k++) {
        regression.beta[k] = solution[k];
        variance -= solution[k] * gathered[k];
      }
      if (!(variance > 0)) {
        return undefined;
      }
      combineColumns(w, rows, regression.beta, fitted);
      for (let k = 0; overshoot > 0 && k < size; k++) {
        fitted[k] += overshoot * (fitted[k] - data[j * stride + k]);
      }
      fitted[j] = 1 + RIDGE;
      const moved = kernels.replaceSymmetric(w.pointer(0), 8 * stride, size, j, fitted.byteOffset);
      change = Math.max(change, moved, Math.abs(Math.log(variance / regression.variance)));
      regression.variance = variance;
    }
    if (change <= TOLERANCE) {
      return regressions;
    }
  }
  return undefined;
}

/** Gives nothing if there are too many edges for the rows to determine. */
export function refit(s: Correlations, edges: Edges, monitor: Monitor): Refit | undefined {
  const neighbours = neighboursOf(edges, s.p);
  const regressions: Regression[] = [];
  let sum = 0;
  for (const members of componentsOf(s.p, (j) => neighbours[j])) {
    const positions = new Int32Array(s.p);
    members.forEach((j, position) => (positions[j] = position));
    const local = members.map((j) => neighbours[j].map((k) => positions[k]));
    sum += withArena((arena) => {
      const w = ridged(arena, s, members);
      const found = complete(arena, w, local, monitor);
      found?.forEach((regression, position) => (regressions[members[position]] = regression));
      return found ? logDeterminantOf(arena, w, monitor) : NaN;
    });
    if (Number.isNaN(sum)) {
      return undefined;
    }
  }

  const partialCorrelations = Float64Array.from(edges.a, (a, k) => {
    const b = edges.b[k];
    const { beta, variance } = regressions[a];
    const value = beta[neighbours[a].indexOf(b)] * Math.sqrt(regressions[b].variance / variance);
    return Math.max(-1, Math.min(1, value));
  });
  return { logDeterminant: sum, partialCorrelations };
}
