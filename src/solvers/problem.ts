/** A user's regression as the solvers see it: centred, scaled, and with every weight and penalty 1. */
import { InputError } from '../model/core/errors';
import { listOf } from '../model/core/format';
import type { ColumnGroups } from '../model/core/groups';
import type { Notice } from '../model/core/notice';
import type { Fit, RegressionData, SparseVector } from '../model/core/regression';
import { nonzeros } from '../model/path/fit-at';
import type { Arena } from '../numerics/arena';
import { Matrix } from '../numerics/matrix';
import {
  centreAndScale,
  type Moments,
  momentsAt,
  type RowWeights,
  rowWeights,
} from '../numerics/moments';
import { DenseDesign } from './design';
import { duplicatesIn } from './duplicates';
import { Unpenalized } from './unpenalized';

export interface FitSettings {
  intercept: boolean;
  /** Divides each column by its standard deviation about the mean, with divisor n. */
  standardize: boolean;
  /** The penalty is λ Σ factor_j |b_j|, with the factors as given. Zero leaves a column free. */
  penaltyFactors?: ArrayLike<number>;
  /** Adds (ridge/2)‖b‖² on the sum scale, for the coefficients as solved. */
  ridge?: number;
  /** Lets every copy of a column be selected, for a penalty that shares a coefficient between them. */
  keepCopies?: boolean;
  /** For a method that selects groups. Without them, each column is on its own. */
  groups?: ColumnGroups;
}

export interface Problem {
  n: number;
  p: number;
  /** Constant and unpenalised columns are zero here. */
  design: DenseDesign;
  /** A coefficient as solved is the original one times its scale. */
  scales: Float64Array;
  /** What was subtracted from each column: zeros without an intercept. */
  means: Float64Array;
  /** Each row of the design and the response has been multiplied by its root. */
  weights?: RowWeights;
  /** The unpenalised columns, less any that the others span. */
  freeColumns: readonly number[];
  notices: Notice[];
  /**
   * In the original units: the given columns in their order, zeros too, then the unpenalised.
   * With `reuse`, the given values are overwritten.
   */
  unscale(solved: SparseVector, reuse?: boolean): Fit;
  toFit(solved: SparseVector): Fit;
}

/** Sizes outside this range and its inverse would overflow in the solver's products. */
const LARGEST = 1e70;

/** Copies the given rows of one column, or all of them, to `out` from position `at` on. */
export function copyRows(
  column: Float64Array,
  rows: Int32Array | undefined,
  out: Float64Array,
  at: number,
): void {
  if (!rows) {
    out.set(column, at);
    return;
  }
  for (let i = 0; i < rows.length; i++) {
    out[at + i] = column[rows[i]];
  }
}

/** The weights of some rows, or of all. */
export function weightsOf(
  { weights }: Pick<RegressionData, 'weights'>,
  rows?: Int32Array,
): Float64Array | undefined {
  return weights && rows ? Float64Array.from(rows, (i) => weights[i]) : weights;
}

function checkedMoments(
  data: Float64Array,
  at: number,
  n: number,
  name: string,
  weights?: RowWeights,
): Moments {
  const moments = momentsAt(data.byteOffset + 8 * at, n, weights);
  const size = Math.abs(moments.mean) + moments.sd;
  const tiny = size < 1 / LARGEST && data.subarray(at, at + n).some((value) => value !== 0);
  if (tiny || !(size <= LARGEST)) {
    throw new InputError(
      `The values of ${name} are too ${tiny ? 'small' : 'large'}: their size must lie between ` +
        `1e-70 and 1e70. Change their units.`,
      { code: 'extreme-values' },
    );
  }
  return moments;
}

/** Prepares the given rows, or all of them. Two passes over X. */
export function prepareProblem(
  arena: Arena,
  data: RegressionData,
  settings: FitSettings,
  rows?: Int32Array,
): Problem {
  const { intercept, standardize, penaltyFactors, ridge = 0 } = settings;
  const { p, names } = data;
  const n = rows?.length ?? data.n;
  const x = new Matrix(arena, n, p, 'dirty');
  const weights = rowWeights(arena, weightsOf(data, rows));
  const scales = new Float64Array(p);
  const means = new Float64Array(p);
  const constant: number[] = [];
  const free: number[] = [];
  for (let j = 0; j < p; j++) {
    copyRows(data.x.subarray(j * data.n, (j + 1) * data.n), rows, x.data, j * x.stride);
    const moments = checkedMoments(x.data, j * x.stride, n, names[j], weights);
    const { mean, meanRest, sd } = moments;
    const factor = penaltyFactors?.[j] ?? 1;
    const isVoid = sd === 0 && (intercept || mean === 0 || (standardize && factor !== 0));
    scales[j] = (standardize && sd > 0 ? sd : 1) * (factor > 0 && factor < Infinity ? factor : 1);
    means[j] = intercept ? mean + meanRest : 0;
    const divisor = isVoid || factor === Infinity ? Infinity : scales[j];
    centreAndScale(x.pointer(j), n, intercept ? moments : undefined, divisor, weights);
    if (isVoid) {
      constant.push(j);
    } else if (factor === 0) {
      free.push(j);
    }
  }

  const y = arena.vector(n);
  copyRows(data.y, rows, y, 0);
  const response = checkedMoments(y, 0, n, 'the response', weights);
  const responseMean = intercept ? response.mean + response.meanRest : 0;
  centreAndScale(y.byteOffset, n, intercept ? response : undefined, 1, weights);

  const unpenalized = new Unpenalized(x, y, free);
  const maxRank = Math.max(0, n - Number(intercept) - unpenalized.columns.length);
  const design = new DenseDesign(arena, x, y, { maxRank, ridge });
  // A ridge term shares a coefficient between copies, so it needs them all.
  const duplicates = ridge > 0 || settings.keepCopies ? [] : duplicatesIn(design);
  duplicates.forEach((group) => group.slice(1).forEach((j) => design.redundant.push(j)));

  const unscale: Problem['unscale'] = (solved, reuse) =>
    unscaled(withUnpenalized(solved, unpenalized), scales, means, responseMean, reuse);
  const toFit = (solved: SparseVector): Fit => {
    const fit = unscale(solved);
    return { ...fit, coefficients: nonzeros(fit.coefficients, p) };
  };
  const notices = describe(names, {
    constant,
    duplicates,
    spanned: unpenalized.spanned,
    constantResponse: response.sd === 0 && design.responseNorm === 0,
  });
  const freeColumns = unpenalized.columns;
  return { n, p, design, scales, means, weights, freeColumns, notices, unscale, toFit };
}

/** A fit in the original units. With `reuse`, the given values are overwritten. */
export function unscaled(
  { columns, values: given }: SparseVector,
  scales: Float64Array,
  means: Float64Array,
  responseMean: number,
  reuse = false,
): Fit {
  const values = reuse ? given : given.slice();
  let intercept = responseMean;
  for (let k = 0; k < columns.length; k++) {
    values[k] /= scales[columns[k]];
    intercept -= values[k] * means[columns[k]];
  }
  return { intercept, coefficients: { columns, values } };
}

function withUnpenalized(solved: SparseVector, unpenalized: Unpenalized): SparseVector {
  if (unpenalized.columns.length === 0) {
    return solved;
  }
  return {
    columns: Int32Array.from([...solved.columns, ...unpenalized.columns]),
    values: Float64Array.from([...solved.values, ...unpenalized.solve(solved)]),
  };
}

interface Findings {
  constant: number[];
  duplicates: number[][];
  spanned: number[];
  constantResponse: boolean;
}

function describe(names: readonly string[], findings: Findings): Notice[] {
  const { constant, duplicates, spanned, constantResponse } = findings;
  const named = (columns: number[]): string =>
    listOf(
      columns.map((j) => names[j]),
      12,
    );
  const notices: Notice[] = [];
  if (constantResponse) {
    const message = 'The response is constant, so every coefficient is zero at every λ.';
    notices.push({ code: 'constant-response', message });
  }
  if (constant.length > 0) {
    const message = `Constant columns stay at zero: ${named(constant)}.`;
    notices.push({ code: 'constant-columns', message });
  }
  if (spanned.length > 0) {
    const message = `Combinations of the unpenalised columns stay at zero: ${named(spanned)}.`;
    notices.push({ code: 'spanned-columns', message });
  }
  if (duplicates.length > 0) {
    const groups = listOf(duplicates.map((group) => `{${named(group)}}`));
    const message =
      `Some columns are copies of each other as solved, up to sign: ${groups}. The Lasso cannot ` +
      'tell them apart; the first of each group carries the coefficient.';
    notices.push({ code: 'duplicate-columns', message });
  }
  return notices;
}
