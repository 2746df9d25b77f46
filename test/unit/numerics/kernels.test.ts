import fc from 'fast-check';
import { inverse, Matrix as PlainMatrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { Arena, withArena } from '../../../src/numerics/arena';
import { Cholesky } from '../../../src/numerics/cholesky';
import {
  axpy,
  combineColumns,
  crossProducts,
  dot,
  gramColumns,
  transposeTimes,
} from '../../../src/numerics/linear';
import { Matrix } from '../../../src/numerics/matrix';
import { Random } from '../../../src/numerics/random';
import { smallestPositions } from '../../../src/numerics/select';
import { Sketch } from '../../../src/numerics/sketch';
import { kernels } from '../../../src/numerics/wasm';

const SEEDED = { seed: 1, numRuns: 60 };
const upTo = (max) => fc.integer({ min: 1, max });
const range = (length) => Array.from({ length }, (_, k) => k);

/** Small whole numbers, whose sums of products are exact in any order. */
function wholeMatrix(arena, rows, columns) {
  const random = new Random(rows, 'design', columns);
  const matrix = new Matrix(arena, rows, columns, 'dirty');
  const plain = PlainMatrix.rand(rows, columns, { random: () => random.integer(19) - 9 });
  range(columns).forEach((j) => matrix.column(j).set(plain.getColumn(j)));
  return { matrix, plain };
}

describe('products', () => {
  it('equal those of a plain library, at any size', () => {
    const property = fc.property(upTo(1100), upTo(70), (rows, columns) =>
      withArena((arena) => {
        const { matrix, plain } = wholeMatrix(arena, rows, columns);
        const gram = plain.transpose().mmul(plain);
        const right = range(columns).slice(rows % columns);
        const out = arena.vector(columns * right.length);
        crossProducts(matrix, range(columns), right, out, columns);
        expect([...out].join()).toBe(right.flatMap((j) => gram.getColumn(j)).join());

        gramColumns(matrix, Int32Array.from(range(columns)), right.length, out.fill(0), columns);
        expect([...out].join()).toBe(right.flatMap((j) => gram.getColumn(j)).join());

        transposeTimes(matrix, matrix.column(0), out);
        expect([...out.subarray(0, columns)].join()).toBe(gram.getColumn(0).join());
        expect(dot(matrix.column(0), matrix.column(0))).toBe(gram.get(0, 0));

        const sum = arena.vector(rows);
        combineColumns(matrix, right, right, sum);
        const expected = plain.subMatrixColumn(right).mmul(PlainMatrix.columnVector(right));
        expect([...sum].join()).toBe(expected.getColumn(0).join());
      }),
    );
    fc.assert(property, SEEDED);
  });
});

describe('a sketch', () => {
  it('multiplies within its stated error', () => {
    const property = fc.property(upTo(700), upTo(30), (rows, columns) =>
      withArena((arena) => {
        const { matrix } = wholeMatrix(arena, rows, columns);
        const { matrix: pair } = wholeMatrix(arena, rows, 2);
        const norm = (vector) => Math.sqrt(dot(vector, vector));
        const norms = arena.copyOf(range(columns).map((j) => norm(matrix.column(j))));
        const pairNorms = [norm(pair.column(0)), norm(pair.column(1))];
        const out = [arena.vector(columns), arena.vector(columns)];
        new Sketch(arena, matrix, norms).multiply(pair, pairNorms, ...out);
        out.forEach((products, k) =>
          products.forEach((product, j) => {
            const error = Math.abs(product - dot(matrix.column(j), pair.column(k)));
            expect(error).toBeLessThanOrEqual(Sketch.error(rows) * norms[j] * pairNorms[k]);
          }),
        );
      }),
    );
    fc.assert(property, SEEDED);
    expect(Sketch.error(1000)).toBeLessThan(1e-3);
  });
});

describe('a Cholesky factor', () => {
  it('solves with the columns that remain after any removals', () => {
    const property = fc.property(upTo(140), fc.array(fc.nat()), (size, removals) =>
      withArena((arena) => {
        const { plain } = wholeMatrix(arena, 2 * size + 5, size);
        const gram = plain.transpose().mmul(plain);
        const factor = new Cholesky(arena);
        const kept = range(size);
        kept.forEach((j) => factor.append(gram.getColumn(j), gram.get(j, j)));
        for (const removal of removals.slice(0, size - 1)) {
          factor.remove(removal % kept.length);
          kept.splice(removal % kept.length, 1);
        }
        const solution = arena.vector(kept.length);
        factor.solve(kept, solution);
        const expected = inverse(gram.selection(kept, kept)).mmul(PlainMatrix.columnVector(kept));
        solution.forEach((value, k) => expect(value).toBeCloseTo(expected.get(k, 0), 10));
      }),
    );
    fc.assert(property, SEEDED);
  });
});

describe('arenas', () => {
  it('hand out zeroed arrays that never overlap, and reuse what is released', () => {
    const start = withArena((arena) => arena.vector(1e6).byteOffset);
    const random = new Random(1, 'design');
    const live = [];
    for (let mark = 1; mark <= 500; mark++) {
      const arena = new Arena();
      const array = arena.vector(random.integer(3000));
      expect(array.every((value) => value === 0)).toBe(true);
      live.push({ arena, array: array.fill(mark), mark });
      while (live.length > (mark < 500 ? 20 : 0)) {
        const [gone] = live.splice(random.integer(live.length), 1);
        expect(gone.array.every((value) => value === gone.mark)).toBe(true);
        gone.arena.release();
      }
    }
    expect(withArena((arena) => arena.vector(1e6).byteOffset)).toBe(start);
  });

  it('refuse more than WebAssembly can address', () => {
    expect(() => withArena((arena) => arena.vector(6e8))).toThrow(/more than the 4 GB/);
  });
});

it('the smallest positions are those that sorting gives', () => {
  const property = fc.property(
    fc.array(upTo(50), { size: 'medium' }),
    upTo(12),
    (values, count) => {
      const sorted = range(values.length).sort((a, b) => values[a] - values[b]);
      expect(withArena((arena) => smallestPositions(arena.copyOf(values), count))).toEqual(
        sorted.slice(0, count),
      );
    },
  );
  fc.assert(property, SEEDED);
});

describe('columns added in turn', () => {
  it('have the very bits of one axpy after another', () => {
    const property = fc.property(upTo(40), upTo(6), (rows, count) =>
      withArena((arena) => {
        const random = new Random(rows, 'design', count);
        const matrix = new Matrix(arena, rows, count);
        const [weights, start] = [arena.vector(count), arena.vector(rows)];
        const columns = range(count).map((j) => matrix.column(j));
        [weights, start, ...columns].forEach((each) => random.fillNormal(each, 1));
        const list = arena.indices(count);
        list.set(range(count).reverse());

        const expected = arena.copyOf(start);
        list.forEach((j, k) => axpy(weights[k], columns[j], expected));
        kernels.addColumnsInTurn(
          matrix.pointer(0),
          8 * matrix.stride,
          list.byteOffset,
          weights.byteOffset,
          count,
          rows,
          start.byteOffset,
        );
        expect([...start]).toEqual([...expected]);
      }),
    );
    fc.assert(property, SEEDED);
  });
});

describe('logistic residuals', () => {
  it('keep all their digits in both tails, for either response and any weight', () => {
    const logOdds = range(2001).map((k) => 699 * ((k - 1000) / 1000) ** 3);
    for (const root of [1, -1, 0.25, -8]) {
      withArena((arena) => {
        const { length } = logOdds;
        const [residual, variances] = [arena.vector(length), arena.vector(length)];
        kernels.logisticResiduals(
          arena.copyOf(logOdds.map((value) => value * Math.abs(root))).byteOffset,
          arena.vector(length).fill(root).byteOffset,
          length,
          residual.byteOffset,
          variances.byteOffset,
        );
        const errors = logOdds.flatMap((value, i) => [
          (residual[i] / root) * (1 + Math.exp(Math.sign(root) * value)) - 1,
          variances[i] * (2 + 2 * Math.cosh(value)) - 1,
        ]);
        expect(Math.max(...errors.map(Math.abs))).toBeLessThan(5 * Number.EPSILON);
      });
    }
  });
});
