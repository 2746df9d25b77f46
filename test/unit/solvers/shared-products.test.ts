/** Folds that are fitted from one shared Gram matrix, against the same folds fitted from their rows. */
import { expect, it } from 'vitest';
import { withArena } from '../../../src/numerics/arena';
import { Random } from '../../../src/numerics/random';
import {
  assignFolds,
  firstRound,
  foldErrors,
  withProducts,
} from '../../../src/solvers/cross-validation';
import { solvableWithout } from '../../../src/solvers/cross-validation/from-products';
import { dataOf, draw, FAMILIES } from './designs';

const STANDARD = { intercept: true, standardize: true };

function expectSameErrors(data, settings, seed) {
  const options = { folds: assignFolds(data.n, 4, new Random(seed, 'folds')) };
  const round = withProducts(firstRound(data, settings, options), data, options);
  expect(round.products).toBeDefined();
  for (let fold = 0; fold < 4; fold++) {
    const [fromRows, ...others] = [{ products: undefined }, {}, { sweeps: true }].map(
      (way) => foldErrors(data, settings, fold, { ...round, ...way }, options).errors[0],
    );
    for (const shared of others) {
      expect(shared.length).toBe(fromRows.length);
      const apart = shared.map((error, k) => Math.abs(error - fromRows[k]) / (fromRows[0] + error));
      expect(Math.max(...apart)).toBeLessThan(1e-7);
    }
  }
}

it.each(Object.keys(FAMILIES))('gives the same errors on %s designs', (family) => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = new Random(seed, 'design');
    const [n, p] = [40 + random.integer(40), 2 + random.integer(12)];
    const columns = FAMILIES[family](random, n, p);
    const y = draw(n, (i) => 5 + columns[0][i] + random.normal());
    const weights = seed % 3 ? undefined : Float64Array.from(y, () => 0.1 + random.uniform());
    const settings = {
      intercept: seed % 4 < 2,
      standardize: seed % 2 === 0,
      penaltyFactors: seed > 8 ? columns.map((_, j) => [1, Infinity, 0.3][j % 3]) : undefined,
    };
    expectSameErrors({ ...dataOf(columns, y), weights }, settings, seed);
  }
});

it('keeps its digits under a huge mean, over several blocks of rows', () => {
  const random = new Random(1, 'design');
  const columns = FAMILIES.gaussian(random, 2500, 70).map((column) => column.map((v) => v + 1e8));
  const y = draw(2500, (i) => columns[0][i] + random.normal());
  expectSameErrors(dataOf(columns, y), STANDARD, 1);
});

it('leaves a fold to its rows when it holds out an outlier, or all of a rare level', () => {
  const random = new Random(2, 'design');
  const [plain, y] = FAMILIES.gaussian(random, 40, 2);
  for (const odd of [plain.with(7, 1e9), draw(40, (i) => Number(i === 7))]) {
    const data = dataOf([odd], y);
    const options = { folds: Int32Array.from(y.keys()) };
    const { products } = withProducts(firstRound(data, STANDARD, options), data, options);
    const serves = (row) =>
      withArena(
        (arena) => !!solvableWithout(arena, data, STANDARD, products, row, Int32Array.of(row)),
      );
    expect([serves(7), serves(8)]).toEqual([false, true]);
    expectSameErrors(data, STANDARD, 2);
  }
});

it('scores a nearly perfect fit from its rows, whose errors the products would lose', () => {
  const random = new Random(3, 'design');
  const columns = FAMILIES.gaussian(random, 400, 5);
  const data = dataOf(
    columns,
    draw(400, (i) => columns[0][i] - columns[1][i] + 1e-8 * random.normal()),
  );
  const options = { folds: assignFolds(400, 4, new Random(3, 'folds')), minRatio: 1e-8 };
  const round = withProducts(firstRound(data, STANDARD, options), data, options);
  expect(round.sharing).toBe('by-fold');
  const [shared, fromRows] = [round, { ...round, products: undefined }].map(
    (each) => foldErrors(data, STANDARD, 0, each, options).errors[0],
  );
  expect(fromRows.at(-1)).toBeLessThan(1e-14 * fromRows[0]);
  expect(shared.at(-1) / fromRows.at(-1)).toBeCloseTo(1, 4);
});
