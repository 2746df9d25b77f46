/**
 * Rank and extreme singular values, through a triangular factor. The Gram matrix would be quicker,
 * but it squares the condition number, and so cannot tell nearly dependent columns from dependent.
 */
import { EigenvalueDecomposition, Matrix as SmallMatrix } from 'ml-matrix';
import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { axpy, dot, l2Norm } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';

const LANCZOS_STEPS = 150;

export interface Factor {
  rank: number;
  /** Rᵀ with its rows in pivot order. The first `rank` columns count, and are lower trapezoidal. */
  lower: Matrix;
}

/**
 * Modified Gram–Schmidt, which overwrites the first `count` columns of `a`. The pivot is the column
 * with the largest share of its norm left, so the rank does not depend on units. It ends when that
 * share is within `tolerance`. O(rows · count · rank).
 */
export function factorise(
  arena: Arena,
  a: Matrix,
  { count, maxRank, tolerance }: { count: number; maxRank: number; tolerance: number },
  monitor: Monitor,
): Factor {
  const open = Array.from({ length: count }, (_, index) => {
    const vector = a.column(index);
    const size = l2Norm(vector);
    return { index, vector, size, share: size > 0 ? 1 : 0 };
  });
  const lower = new Matrix(arena, count, Math.min(count, maxRank));
  let rank = 0;
  for (; rank < lower.columns; rank++) {
    const best = open.reduce(
      (b, { share }, k) => (k > rank && share > open[b].share ? k : b),
      rank,
    );
    [open[rank], open[best]] = [open[best], open[rank]];
    const pivot = open[rank];
    if (!(pivot.share > tolerance)) {
      break;
    }
    const row = lower.column(rank);
    const length = pivot.share * pivot.size;
    row[pivot.index] = length;
    for (const other of open.slice(rank + 1)) {
      monitor(1 - (1 - rank / count) ** 2);
      row[other.index] = dot(pivot.vector, other.vector) / length;
      axpy(-row[other.index] / length, pivot.vector, other.vector);
      other.share = l2Norm(other.vector) / other.size || 0;
    }
  }
  for (let k = 0; k < rank; k++) {
    const row = lower.column(k);
    row.set(open.map(({ index }) => row[index]));
  }
  return { rank, lower };
}

/** The largest eigenvalue of a positive definite map, by Lanczos steps kept fully orthogonal. */
function largestEigenvalue(
  arena: Arena,
  size: number,
  applyInPlace: (vector: Float64Array) => void,
  monitor: Monitor,
): number {
  const steps = Math.min(size, LANCZOS_STEPS);
  const basis = new Matrix(arena, size, steps);
  const tridiagonal = SmallMatrix.zeros(steps, steps);
  const next = arena.vector(size);
  next.forEach((_, i) => (next[i] = 0.5 + ((1000 * Math.sqrt(i + Math.E)) % 1)));
  for (let k = 0; k < steps; k++) {
    monitor();
    const length = l2Norm(next);
    if (k > 0 && !(length > 1e-13 * tridiagonal.get(0, 0))) {
      break;
    }
    const direction = basis.column(k);
    axpy(1 / length, next, direction);
    next.set(direction);
    applyInPlace(next);
    tridiagonal.set(k, k, dot(direction, next));
    if (k > 0) {
      tridiagonal.set(k, k - 1, length).set(k - 1, k, length);
    }
    for (let j = 0; j < 2 * (k + 1); j++) {
      const earlier = basis.column(j % (k + 1));
      axpy(-dot(earlier, next), earlier, next);
    }
  }
  if (!Number.isFinite(tridiagonal.norm())) {
    return Infinity;
  }
  const { realEigenvalues } = new EigenvalueDecomposition(tridiagonal, { assumeSymmetric: true });
  return Math.max(...realEigenvalues);
}

/** The largest singular value over the smallest nonzero one, of the matrix that was factorised. */
export function conditionNumber(arena: Arena, factor: Factor, monitor: Monitor): number {
  const { rank } = factor;
  // A second factorisation makes a trapezoid square, and keeps its singular values.
  const options = { count: rank, maxRank: rank, tolerance: 0 };
  const { lower } =
    rank < factor.lower.rows ? factorise(arena, factor.lower, options, monitor) : factor;
  const below = Array.from({ length: rank }, (_, k) => lower.column(k).subarray(k + 1));
  const diagonal = below.map((_, k) => lower.column(k)[k]);

  const multiply = (v: Float64Array): void => {
    for (let k = 0; k < rank; k++) {
      v[k] = diagonal[k] * v[k] + dot(below[k], v.subarray(k + 1));
    }
    for (let k = rank - 1; k >= 0; k--) {
      axpy(v[k], below[k], v.subarray(k + 1));
      v[k] *= diagonal[k];
    }
  };
  const solve = (v: Float64Array): void => {
    for (let k = 0; k < rank; k++) {
      v[k] /= diagonal[k];
      axpy(-v[k], below[k], v.subarray(k + 1));
    }
    for (let k = rank - 1; k >= 0; k--) {
      v[k] = (v[k] - dot(below[k], v.subarray(k + 1))) / diagonal[k];
    }
  };
  const [largest, inverseSmallest] = [multiply, solve].map((map) =>
    largestEigenvalue(arena, rank, map, monitor),
  );
  return Math.max(1, Math.sqrt(largest * inverseSmallest));
}
