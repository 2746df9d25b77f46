/** An orthonormal basis for one group's fitted values, and the way back to its coefficients. */
import type { FactorColumns } from '../../model/core/groups';
import type { Arena } from '../../numerics/arena';
import { withArena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import { kernels } from '../../numerics/wasm';
import type { Problem } from '../../solvers/problem';
import { RANK_TOLERANCE } from '../../solvers/tolerances';
import { orthogonalize } from '../../solvers/unpenalized';

export interface GroupBasis {
  rank: number;
  /** The root mean square standard deviation of the group's columns, in their original units. */
  spread(): number;
  /** Entry k·rank + i: the k-th column's coefficient, as solved, that makes the i-th basis vector. */
  loadings(): Float64Array;
}

/** A column of the group, or the indicator that a factor's baseline would have. */
interface Term {
  /** Along the basis, in the original units. */
  coordinates: Float64Array;
  /** A unit coefficient of this term counts this much in the norm that is kept least. */
  size: number;
  /** The positions in the group whose coefficients it adds to, or as a baseline takes from. */
  positions: number[];
  sign: number;
}

/**
 * Overwrites the first `rank` of the columns with the basis. `factors` are those that lie within the
 * group. Where columns are dependent, the coefficients are those of least norm with an indicator for
 * every level, so that no baseline is special and a level without rows gets its factor's mean effect.
 */
export function orthonormalise(
  problem: Problem,
  columns: readonly number[],
  factors: readonly FactorColumns[],
): GroupBasis {
  const { design, scales, n } = problem;
  const vectors = columns.map((j) => design.x.column(j));
  const triangle = gramSchmidt(vectors, RANK_TOLERANCE);
  const rank = triangle[triangle.length - 1].length;
  const findTerms = (): Term[] => termsOf(problem, columns, factors, triangle);

  return {
    rank,
    spread() {
      const squares = findTerms().map(({ coordinates }) => squaredNorm(coordinates) / n);
      return Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / squares.length);
    },
    loadings() {
      const terms = findTerms();
      const loadings = new Float64Array(rank * columns.length);
      withArena((arena) =>
        leastNormSolutions(arena, terms, rank).forEach((solution, i) => {
          terms.forEach(({ positions, sign, size }, t) => {
            for (const k of positions) {
              loadings[k * rank + i] += (sign * solution[t] * scales[columns[k]]) / size;
            }
          });
        }),
      );
      return loadings;
    },
  };
}

function squaredNorm(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value ** 2, 0);
}

/** Moves a basis into the first vectors. Gives each vector's coordinates along the basis so far. */
function gramSchmidt(vectors: readonly Float64Array[], tolerance: number): number[][] {
  const basis: Float64Array[] = [];
  return vectors.map((vector) => {
    const { coordinates, after } = orthogonalize(basis, vector, tolerance);
    if (after === 0) {
      return Array.from(coordinates);
    }
    kernels.shiftAndScale(vector.byteOffset, vector.length, 0, 0, 1 / after);
    if (vectors[basis.length] !== vector) {
      vectors[basis.length].set(vector);
    }
    basis.push(vectors[basis.length]);
    return [...coordinates, after];
  });
}

/** Those that vary. A level's size is the root of its share of the rows, and a number's is its spread. */
function termsOf(
  { means, scales, n }: Problem,
  columns: readonly number[],
  factors: readonly FactorColumns[],
  triangle: number[][],
): Term[] {
  const rank = triangle[triangle.length - 1].length;
  const original = triangle.map((coordinates, k) => {
    const whole = new Float64Array(rank);
    coordinates.forEach((value, i) => (whole[i] = value * scales[columns[k]]));
    return whole;
  });
  const terms = original.map((coordinates, k): Term => {
    return { coordinates, size: Math.sqrt(squaredNorm(coordinates) / n), positions: [k], sign: 1 };
  });
  for (const { first, count } of factors) {
    const start = columns.indexOf(first);
    const positions = Array.from({ length: count }, (_, level) => start + level);
    const coordinates = new Float64Array(rank);
    let share = 1;
    for (const k of positions) {
      original[k].forEach((value, i) => (coordinates[i] -= value));
      terms[k].size = Math.sqrt(means[columns[k]]);
      share -= means[columns[k]];
    }
    if (share > RANK_TOLERANCE) {
      terms.push({ coordinates, size: Math.sqrt(share), positions, sign: -1 });
    }
  }
  return terms.filter(({ coordinates }) => coordinates.some((value) => value !== 0));
}

/** For B with a column coordinates/size for each term: the least u with Bu = v, for each unit vector v. */
function leastNormSolutions(arena: Arena, terms: readonly Term[], rank: number): Float64Array[] {
  // From the last row up, each row of a triangle has an entry that those before it lack.
  const rows = Array.from({ length: rank }, (_, k) =>
    arena.copyOf(terms.map(({ coordinates, size }) => coordinates[rank - 1 - k] / size)),
  );
  // With B = LW for orthonormal rows W, the solutions are the rows of L⁻ᵀW.
  const triangle = gramSchmidt(rows, 0);
  for (let k = rank - 1; k >= 0; k--) {
    kernels.shiftAndScale(rows[k].byteOffset, terms.length, 0, 0, 1 / triangle[k][k]);
    for (let earlier = 0; earlier < k; earlier++) {
      axpy(-triangle[k][earlier], rows[k], rows[earlier]);
    }
  }
  return rows.reverse();
}
