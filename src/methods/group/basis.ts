/** An orthonormal basis for one group's fitted values, and the way back to its coefficients. */
import type { FactorColumns } from '../../model/core/groups';
import type { Arena } from '../../numerics/arena';
import { withArena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import type { Problem } from '../../solvers/problem';
import { RANK_TOLERANCE } from '../../solvers/tolerances';
import { orthogonalize } from '../../solvers/unpenalized';

export interface GroupBasis {
  rank: number;
  /** The root mean square standard deviation of the group's columns, in their original units. */
  spread: number;
  /** The coefficients as solved, parallel to the columns, whose fitted values have these coordinates. */
  coefficientsOf(coordinates: ArrayLike<number>): Float64Array;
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
  const original = triangle.map((coordinates, k) => {
    const whole = new Float64Array(rank);
    coordinates.forEach((value, i) => (whole[i] = value * scales[columns[k]]));
    return whole;
  });
  const terms = termsOf(problem, columns, factors, original);
  const variance = terms.reduce((sum, { coordinates }) => sum + squaredNorm(coordinates) / n, 0);
  const solve = withArena((arena) => leastNormSolver(arena, terms, rank));

  const coefficientsOf = (coordinates: ArrayLike<number>): Float64Array => {
    const coefficients = new Float64Array(columns.length);
    solve(coordinates).forEach((value, t) => {
      const { positions, sign, size } = terms[t];
      for (const k of positions) {
        coefficients[k] += (sign * value * scales[columns[k]]) / size;
      }
    });
    return coefficients;
  };
  return { rank, spread: Math.sqrt(variance / terms.length), coefficientsOf };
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
      return [...coordinates];
    }
    kernels.shiftAndScale(vector.byteOffset, vector.length, 0, 0, 1 / after);
    vectors[basis.length].set(vector);
    basis.push(vectors[basis.length]);
    return [...coordinates, after];
  });
}

/** Those that vary. A level's size is the root of its share of the rows, and a number's is its spread. */
function termsOf(
  { means, n }: Problem,
  columns: readonly number[],
  factors: readonly FactorColumns[],
  original: Float64Array[],
): Term[] {
  const terms = original.map((coordinates, k): Term => {
    return { coordinates, size: Math.sqrt(squaredNorm(coordinates) / n), positions: [k], sign: 1 };
  });
  for (const { first, count } of factors) {
    const start = columns.indexOf(first);
    const positions = Array.from({ length: count }, (_, level) => start + level);
    const coordinates = new Float64Array(original[0].length);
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

/** For B with a column coordinates/size for each term: from v to the least u with Bu = v. */
function leastNormSolver(
  arena: Arena,
  terms: readonly Term[],
  rank: number,
): (coordinates: ArrayLike<number>) => Float64Array {
  // From the last row up, each row of a triangle has an entry that those before it lack.
  const rows = Array.from({ length: rank }, (_, k) =>
    arena.copyOf(terms.map(({ coordinates, size }) => coordinates[rank - 1 - k] / size)),
  );
  const triangle = gramSchmidt(rows, 0);
  const basis = rows.map((row) => row.slice());
  return (coordinates) => {
    const solution = new Float64Array(terms.length);
    const weights = new Float64Array(rank);
    triangle.forEach((row, k) => {
      let rest = coordinates[rank - 1 - k];
      for (let i = 0; i < k; i++) {
        rest -= row[i] * weights[i];
      }
      weights[k] = rest / row[k];
      for (let t = 0; t < solution.length; t++) {
        solution[t] += weights[k] * basis[k][t];
      }
    });
    return solution;
  };
}
