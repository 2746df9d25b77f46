/** The graphical Lasso on one connected component: a Lasso for each column of W = Θ⁻¹ in turn. */
import type { Monitor } from '../model/core/monitor';
import type { Arena } from '../numerics/arena';
import type { Matrix } from '../numerics/matrix';
import { kernels } from '../numerics/wasm';
import { type SparseColumn, violationOf } from './certificate';

/** No fit that breaks a condition by more than this is reported. Correlations set its scale. */
export const KKT_TOLERANCE = 1e-6;
/** A sweep that moves W by less than this is worth a certificate. */
const SETTLED = 3e-8;
/** Each Lasso is solved to this share of the last sweep's change: more would be undone by the next. */
const INNER_SHARE = 0.01;
const FINEST = 1e-14;
const MOST_SWEEPS = 5000;

export interface Block {
  s: Matrix;
  /** Positive definite, and within λ of S. It becomes the solution. */
  w: Matrix;
  /** Column j holds the coefficients of variable j on the others. They too are a warm start. */
  beta: Matrix;
}

export interface BlockFit {
  theta: SparseColumn[];
  violation: number;
}

/** Gives nothing if no fit could be certified, as when λ is tiny and S is singular. */
export function descendBlock(
  arena: Arena,
  { s, w, beta }: Block,
  lambda: number,
  monitor: Monitor,
): BlockFit | undefined {
  const size = w.rows;
  const fitted = arena.vector(size).byteOffset;
  const members = arena.indices(size).byteOffset;
  const scratch = arena.dirtyVector(size * (size + 2)).byteOffset;
  const variances = new Float64Array(size).fill(1);
  const regress = (j: number, tolerance: number): number =>
    kernels.regressColumn(
      w.pointer(0),
      8 * w.stride,
      size,
      j,
      s.pointer(j),
      beta.pointer(j),
      lambda,
      tolerance,
      fitted,
      members,
      scratch,
    );

  let settled = SETTLED;
  let change = 0.1 * lambda;
  for (let sweep = 0; sweep < MOST_SWEEPS && settled > FINEST; sweep++) {
    const tolerance = Math.max(FINEST, INNER_SHARE * Math.min(change, 0.1 * lambda));
    change = 0;
    for (let j = 0; j < size; j++) {
      if (j % 16 === 0) {
        monitor();
      }
      // W stays positive definite exactly when the residual variance is positive.
      const rough = regress(j, tolerance);
      variances[j] = rough > 0 ? rough : regress(j, FINEST);
      if (!(variances[j] > 0)) {
        return undefined;
      }
      const moved = kernels.replaceSymmetric(w.pointer(0), 8 * w.stride, size, j, fitted);
      change = Math.max(change, moved);
    }
    if (change <= settled) {
      const theta = precisionOf(beta, variances);
      const violation = violationOf(theta, w, s, lambda);
      if (violation <= KKT_TOLERANCE) {
        return { theta, violation };
      }
      settled =
        Math.min(0.5, Math.max(0.01, (0.5 * KKT_TOLERANCE) / violation)) * (change || settled);
    }
  }
  return undefined;
}

/** Θ_jj = 1 / variance and Θ_kj = −β_kj Θ_jj. An edge needs both of its ends' Lassos, and is their mean. */
function precisionOf(
  { data, stride, rows: size }: Matrix,
  variances: Float64Array,
): SparseColumn[] {
  const theta = Array.from(variances, (variance, j) => ({ rows: [j], values: [1 / variance] }));
  for (let j = 0; j < size; j++) {
    for (let k = 0; k < j; k++) {
      const own = data[j * stride + k];
      if (own !== 0 && own * data[k * stride + j] > 0) {
        const value = -(own / variances[j] + data[k * stride + j] / variances[k]) / 2;
        theta[j].rows.push(k);
        theta[j].values.push(value);
        theta[k].rows.push(j);
        theta[k].values.push(value);
      }
    }
  }
  return theta;
}
