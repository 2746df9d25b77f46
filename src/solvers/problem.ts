/** A user's regression as the solvers see it: centred, scaled, and with every weight and penalty 1. */
import { listOf } from '../model/core/format';
import type { ColumnGroups } from '../model/core/groups';
import type { Notice } from '../model/core/notice';
import type { Fit, RegressionData, SparseVector } from '../model/core/regression';
import { nonzeros } from '../model/path/fit-at';
import type { Arena } from '../numerics/arena';
import { type RowWeights, rowWeights } from '../numerics/moments';
import { DenseDesign } from './design';
import { duplicatesIn } from './duplicates';
import { weightsOf } from './rows';
import { scaledCopy, type ScalingSettings } from './scaling';
import { Unpenalized } from './unpenalized';

export interface FitSettings extends ScalingSettings {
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

/** Prepares the given rows, or all of them. Two passes over X. */
export function prepareProblem(
  arena: Arena,
  data: RegressionData,
  settings: FitSettings,
  rows?: Int32Array,
): Problem {
  const { intercept, ridge = 0 } = settings;
  const { p, names } = data;
  const n = rows?.length ?? data.n;
  const weights = rowWeights(arena, weightsOf(data, rows));
  const { x, scaling } = scaledCopy(arena, data, settings, rows, weights);
  const { scales, means, constant, free } = scaling;

  const asColumn = { n: data.n, p: 1, x: data.y, names: ['the response'] };
  const response = scaledCopy(arena, asColumn, { intercept, standardize: false }, rows, weights);
  const y = response.x.column(0);
  const [responseMean] = response.scaling.means;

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
    constantResponse: response.scaling.constant.length > 0,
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
