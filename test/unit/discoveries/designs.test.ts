import { describe, expect, test } from 'vitest';
import { guaranteeOf, prepareProcedure } from '../../../src/discoveries/run';
import { rankAt, supportAt } from '../../../src/model/discoveries/filters';
import { PROCEDURE_NAMES } from '../../../src/model/discoveries/procedures';
import { InputError } from '../../../src/model/core/errors';
import { dataOf, draw, FAMILIES, randomProblem } from '../solvers/designs';
import { evidenceFor, largestGap, regression, USUAL } from './support';

const statisticsOf = (...given) => rankAt(evidenceFor(...given), 0.1).statistics;

test('auto looks at the shape and the kind of response alone', () => {
  const chosen = (data) => prepareProcedure({ name: 'auto' }, data, USUAL).spec.name;
  for (const k of [0, 10]) {
    expect(chosen(regression({ n: 40, p: 20, k }).data)).toBe('bh');
    expect(chosen(regression({ n: 39, p: 20, k }).data)).toBe('model-x');
  }
  const { columns, y } = regression({ n: 100, p: 5 });
  expect(chosen(dataOf(columns, y.map(Math.sign)))).toBe('model-x');
});

test('a guarantee is called proved only where it is', () => {
  const { data, columns, y } = regression({ n: 64, p: 5 });
  const orthogonal = dataOf(
    draw(5, (j) => draw(64, (i) => (i >> j) & 1)),
    y,
  );
  const statuses = (given) =>
    PROCEDURE_NAMES.filter(
      (name) => guaranteeOf(prepareProcedure({ name }, given, USUAL)).status === 'proved',
    );
  expect(statuses(data)).toEqual(['by', 'knockoffs']);
  expect(statuses(orthogonal)).toEqual(['bh', 'by', 'knockoffs']);
  expect(statuses(dataOf(columns, y.map(Math.sign)))).toEqual([]);
});

describe.each(PROCEDURE_NAMES)('%s', (name) => {
  const { data, columns, y } = regression({ n: 60, p: 12, k: 4 });
  const plain = statisticsOf({ name }, data);

  test('does not depend on the units of the columns, nor on standardising', () => {
    const rescaled = dataOf(
      columns.map((x, j) => x.map((v) => (v + 3) * 100 ** (j - 6))),
      y,
    );
    const found = statisticsOf({ name }, rescaled, { intercept: true, standardize: false });
    expect(largestGap(found, plain)).toBeLessThan(1e-6);
  });

  test('passes over constant columns and copies', () => {
    const more = dataOf([...columns, draw(60, () => 4), columns[1].map((v) => 1 - 2 * v)], y);
    expect(largestGap(statisticsOf({ name }, more), [...plain, 0, 0])).toBeLessThan(1e-6);
    expect(prepareProcedure({ name }, more, USUAL).candidates.copies).toEqual([[1, 13]]);
  });

  test('is blind to what an unpenalised column adds to the response or the columns', () => {
    const covariate = draw(60, (i) => Math.sin(i));
    const settings = { ...USUAL, penaltyFactors: [...draw(12, () => 1), 0] };
    const shifted = (values) => values.map((v, i) => v + 7 * covariate[i]);
    const [before, after] = [(values) => values, shifted].map((change) =>
      statisticsOf({ name }, dataOf([...columns.map(change), covariate], change(y)), settings),
    );
    expect(largestGap(before, after)).toBeLessThan(1e-6);
    expect(before.some((value) => value !== 0)).toBe(true);
  });

  test('credits no member of a dependent group with the effect of another', () => {
    const sum = columns[8].map((v, i) => Number((v + columns[10][i]).toPrecision(7)));
    const dependent = dataOf(
      [...columns, sum],
      y.map((v, i) => v + 3 * sum[i]),
    );
    const { candidates } = prepareProcedure({ name }, dependent, USUAL);
    expect(candidates.dependent).toEqual([[8, 10, 12]]);
    expect([...candidates.columns]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 9, 11]);
  });

  test.each(Object.keys(FAMILIES))('gives numbers or a refusal on small %s designs', (family) => {
    for (let seed = 0; seed < 12; seed++) {
      const problem = randomProblem(family, seed, [40, 25]);
      try {
        const choice = { name, draws: name === 'stability' ? 2 : undefined };
        const { statistics, leastFdr } = rankAt(
          evidenceFor(choice, problem.data, problem.settings),
          0.3,
        );
        expect(statistics.every(Number.isFinite) && !leastFdr.some(Number.isNaN)).toBe(true);
      } catch (error) {
        expect(error, `seed ${seed}`).toBeInstanceOf(InputError);
      }
    }
  });
});

test.each(['bh', 'knockoffs'])(
  '%s takes no rounding error for a signal when there is no noise',
  (name) => {
    const { columns } = regression({ n: 80, p: 30, rho: 0.9 });
    const y = draw(80, (i) => columns.slice(0, 12).reduce((sum, x) => sum + x[i], 0));
    const support = supportAt(evidenceFor({ name }, dataOf(columns, y)), 0.1);
    expect([...support.slice(0, 12)]).toEqual(draw(12, (j) => j));
    // The knockoff filter may spend its level on what shrinkage lets in.
    expect(support.length).toBeLessThanOrEqual(name === 'bh' ? 12 : 14);
  },
);

test('a smaller penalty factor helps a variable against the others, not against its knockoff', () => {
  const { data } = regression({ n: 60, p: 12, k: 4 });
  const choice = { name: 'knockoffs', statistic: 'entry' };
  const weighted = statisticsOf(choice, data, {
    ...USUAL,
    penaltyFactors: draw(12, (j) => (j === 7 ? 1e-2 : 1)),
  });
  expect(Math.abs(weighted[7])).toBe(Math.max(...weighted.map(Math.abs)));
});

test('too few rows, and an option of another procedure, are refused', () => {
  const prepare = (choice, n) => () =>
    prepareProcedure(choice, regression({ n, p: 10 }).data, USUAL);
  expect(prepare({ name: 'bh' }, 11)).toThrow('at least 12 rows for 10 variables');
  expect(prepare({ name: 'bh' }, 12)).not.toThrow();
  expect(prepare({ name: 'knockoffs' }, 21)).toThrow('at least 22 rows');
  expect(prepare({ name: 'knockoffs' }, 22)).not.toThrow();
  expect(prepare({ name: 'stability', perHalf: 8 }, 16)).toThrow('room for 7');
  expect(prepare({ name: 'auto', derandomize: true }, 50)).toThrow('knockoffs, model-x');
});
