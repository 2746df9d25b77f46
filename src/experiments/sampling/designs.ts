/** Draws X and y, column by column. The order of the draws is part of what a seed means. */
import type { Setting, SimulatedDesign } from '../spec/setting';
import { METHODS, type MethodSpec } from '../methods';
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy, combineColumns, dot } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { Random } from '../../numerics/random';
import type { PreparedSetting } from '../run/prepared-setting';
import { noiseSampler } from './noise';

const ENTRIES_BETWEEN_CHECKS = 100_000;

export type ResponseForm = 'linear' | 'binary' | 'centred';

/** Fills column j. Columns are filled in order. */
type ColumnFiller = (j: number) => void;

/** Each entry is the value of the first of the rising `limits` that a uniform falls under. */
function discreteColumns(
  x: Matrix,
  random: Random,
  limits: number[],
  values: number[],
): ColumnFiller {
  const [first, second] = limits;
  return (j) => {
    const column = x.column(j);
    for (let i = 0; i < column.length; i++) {
      const u = random.uniform();
      column[i] = values[Number(u >= first) + Number(u >= second)];
    }
  };
}

/** Hardy–Weinberg allele counts, less their population mean and scaled to the variance asked. */
function genotypeColumns(x: Matrix, random: Random, sd: number, maf: number): ColumnFiller {
  const scale = sd / Math.sqrt(2 * maf * (1 - maf));
  const values = [0, 1, 2].map((count) => (count - 2 * maf) * scale);
  return discreteColumns(x, random, [(1 - maf) * (1 - maf), 1 - maf * maf], values);
}

function autoregressiveColumns(x: Matrix, random: Random, sd: number, rho: number): ColumnFiller {
  return (j) => {
    random.fillNormal(x.column(j), j === 0 ? sd : sd * Math.sqrt(1 - rho * rho));
    if (j > 0) {
      axpy(rho, x.column(j - 1), x.column(j));
    }
  };
}

function columnFiller(
  design: SimulatedDesign,
  x: Matrix,
  random: Random,
  arena: Arena,
): ColumnFiller {
  const sd = Math.sqrt(design.variance);
  switch (design.kind) {
    case 'gaussian':
      return (j) => random.fillNormal(x.column(j), sd);
    case 'rademacher':
      return discreteColumns(x, random, [0.5, 1], [-sd, sd]);
    case 'genotype':
      return genotypeColumns(x, random, sd, design.maf);
    case 'ar1':
      return autoregressiveColumns(x, random, sd, design.rho);
    default: {
      const blockSize = design.kind === 'block' ? design.blockSize : design.p;
      const shared = arena.dirtyVector(design.n);
      return (j) => {
        if (j % blockSize === 0) {
          random.fillNormal(shared, sd);
        }
        random.fillNormal(x.column(j), sd * Math.sqrt(1 - design.rho));
        axpy(Math.sqrt(design.rho), shared, x.column(j));
      };
    }
  }
}

export function drawMatrix(
  prepared: PreparedSetting,
  replicate: number,
  arena: Arena,
  monitor: Monitor,
): Matrix {
  const { n, p, table } = prepared;
  const { design, seed } = prepared.setting;
  const x = new Matrix(arena, n, p, 'dirty');
  const fill: ColumnFiller =
    design.kind === 'file'
      ? (j) => x.column(j).set(table?.x.subarray(j * n, (j + 1) * n) ?? [])
      : columnFiller(design, x, new Random(seed, 'design', replicate), arena);

  const columnsBetweenChecks = Math.ceil(ENTRIES_BETWEEN_CHECKS / n);
  for (let j = 0; j < p; j++) {
    if (j % columnsBetweenChecks === 0) {
      monitor();
    }
    fill(j);
  }
  return x;
}

/** Also gives ‖Xβ‖²/n, which with correlated columns depends on where the signals fell. */
export function drawResponse(
  setting: Setting,
  form: ResponseForm,
  replicate: number,
  arena: Arena,
  x: Matrix,
  beta: SparseVector,
): { y: Float64Array; signalVariance: number } {
  const random = new Random(setting.seed, 'noise', replicate);
  const noise = noiseSampler(setting, replicate);
  const y = arena.dirtyVector(x.rows);
  combineColumns(x, beta.columns, beta.values, y);
  const signalVariance = dot(y, y) / y.length;
  const centre = form === 'centred' ? 0.5 : 0;
  for (let i = 0; i < y.length; i++) {
    y[i] =
      form === 'linear'
        ? y[i] + setting.sigma * noise()
        : Number(random.uniform() * (1 + Math.exp(-y[i])) < 1) - centre;
  }
  return { y, signalVariance };
}

/**
 * The form of y that a method is fitted to. A logistic method always sees 0s and 1s. Nothing here
 * has an intercept, so the others see a binary response as ±½.
 */
export function responseForm({ response }: Setting, { name }: MethodSpec): ResponseForm {
  if (METHODS[name].family === 'binomial') {
    return 'binary';
  }
  return response === 'binary' ? 'centred' : 'linear';
}
