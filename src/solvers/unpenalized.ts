import type { SparseVector } from '../model/core/regression';
import { axpy, dot, l2Norm } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';
import { RANK_TOLERANCE } from './tolerances';

/**
 * Takes the unpenalised columns out of a problem. For any penalised coefficients theirs are least
 * squares on the residual, so the Lasso may work on what is orthogonal to them (Frisch–Waugh).
 */
export class Unpenalized {
  /** Those that are independent of the ones before them. */
  readonly columns: number[] = [];
  /** Columns, penalised or not, that are combinations of `columns`, and so stay at zero. */
  readonly spanned: number[] = [];
  /** Row k holds every column's coordinate along the k-th orthonormal vector. */
  private readonly loadings: Float64Array[] = [];
  private readonly responseLoadings: Float64Array;

  /** Overwrites x and y with their orthogonal parts, and the candidates' columns with zeros. */
  constructor(x: Matrix, y: Float64Array, candidates: readonly number[]) {
    const basis: Float64Array[] = [];
    for (const j of candidates) {
      const column = x.column(j);
      const norm = this.project(basis, column, j);
      if (norm > 0) {
        column.set(column.map((value) => value / norm));
        basis.push(column);
        this.columns.push(j);
        this.loadings.push(new Float64Array(x.columns));
        this.loadings[basis.length - 1][j] = norm;
      }
    }
    const isCandidate = new Set(candidates);
    for (let j = 0; basis.length > 0 && j < x.columns; j++) {
      if (!isCandidate.has(j)) {
        this.project(basis, x.column(j), j);
      }
    }
    this.responseLoadings = orthogonalize(basis, y).coordinates;
    basis.forEach((column) => column.fill(0));
  }

  /** The coefficients of `columns` that go with the given penalised ones. */
  solve({ columns, values }: SparseVector): Float64Array {
    const solution = this.responseLoadings.slice();
    for (let k = solution.length - 1; k >= 0; k--) {
      const row = this.loadings[k];
      for (let at = 0; at < columns.length; at++) {
        solution[k] -= row[columns[at]] * values[at];
      }
      for (let later = k + 1; later < solution.length; later++) {
        solution[k] -= row[this.columns[later]] * solution[later];
      }
      solution[k] /= row[this.columns[k]];
    }
    return solution;
  }

  private project(basis: readonly Float64Array[], column: Float64Array, j: number): number {
    const { coordinates, before, after } = orthogonalize(basis, column);
    coordinates.forEach((coordinate, k) => {
      this.loadings[k][j] = coordinate;
    });
    if (before > 0 && after === 0) {
      this.spanned.push(j);
    }
    return after;
  }
}

/**
 * Gram–Schmidt in place, twice for accuracy. Gives the norms before and after. A vector that keeps
 * no more than `tolerance` of its norm becomes zero.
 */
export function orthogonalize(
  basis: readonly Float64Array[],
  vector: Float64Array,
  tolerance = RANK_TOLERANCE,
): { coordinates: Float64Array; before: number; after: number } {
  const before = l2Norm(vector);
  const coordinates = new Float64Array(basis.length);
  for (let pass = 0; pass < 2; pass++) {
    basis.forEach((unit, k) => {
      const coordinate = dot(unit, vector);
      axpy(-coordinate, unit, vector);
      coordinates[k] += coordinate;
    });
  }
  const after = l2Norm(vector);
  if (after > tolerance * before) {
    return { coordinates, before, after };
  }
  vector.fill(0);
  return { coordinates, before, after: 0 };
}
