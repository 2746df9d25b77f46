import { expect, it } from 'vitest';
import { Random } from '../../../src/numerics/random';
import { dataOf, draw } from '../solvers/designs';
import { fit, PLAIN, USUAL } from './support';

const random = new Random(1, 'design');
const [a, b, noise] = [0, 1, 2].map(() => draw(60, () => random.normal()));
const noisy = a.map((value, i) => Number(value + noise[i] > 0));

function finding(columns, y, settings = USUAL) {
  const { notices } = fit('logistic-lasso', { ...dataOf(columns, y), names: ['a', 'b'] }, settings);
  return notices.find(({ code }) => code === 'separable-classes')?.message;
}

it('says nothing of classes that overlap', () => {
  expect(finding([a, b], noisy)).toBeUndefined();
});

it('names a variable that separates the classes, either way round', () => {
  expect(
    finding(
      [a, b],
      b.map((value) => Number(value > 0.5)),
    ),
  ).toMatch(/separated by b:/);
  expect(
    finding(
      [a, b],
      a.map((value) => Number(value < 0)),
    ),
  ).toMatch(/separated by a:/);
});

it('names a level that has only one response', () => {
  const level = noisy.map((value, i) => Number(value === 1 && i % 3 === 0));
  expect(finding([a, level], noisy)).toMatch(/separated by b:/);
});

it('finds variables that separate only together', () => {
  const y = a.map((value, i) => Number(value > b[i]));
  expect(finding([a, b], y)).toMatch(/separable: the 2 variables/);
});

it('without an intercept, needs the cut to be at zero', () => {
  expect(
    finding(
      [a, b],
      a.map((value) => Number(value > 0.8)),
      PLAIN,
    ),
  ).toBeUndefined();
  expect(
    finding(
      [a, b],
      a.map((value) => Number(value > 0)),
      PLAIN,
    ),
  ).toMatch(/separated by a:/);
});
