/** Each procedure's false discovery rate, by simulation. The benchmark does this at full size. */
import { describe, expect, test } from 'vitest';
import { prepareProcedure, runProcedure } from '../../../src/discoveries/run';
import { achievedBy } from '../../../src/model/discoveries/calibration';
import { stabilityBound, supportAt } from '../../../src/model/discoveries/filters';
import { Random } from '../../../src/numerics/random';
import { indices } from '../../../src/numerics/symmetric';
import { dataOf, draw } from '../solvers/designs';
import { autoregressive, USUAL } from './support';

const LEVEL = 0.2;

/** A new design each time, since model-X knockoffs promise nothing for a fixed one. */
function simulate(
  choice,
  { n, p, k, count, settings = USUAL, binary = false, confounded = false },
) {
  return draw(count, (replicate) => {
    const random = new Random(7, 'design', replicate);
    const columns = autoregressive(n, p, 0.4, random);
    const places = indices(p);
    random.shuffle(places, k);
    const signals = places.slice(0, k);
    const covariate = draw(n, () => random.normal());
    const y = draw(n, (i) => {
      const sum = signals.reduce((total, j, at) => total + (-1) ** at * columns[j][i], 0);
      const value = ((binary ? 12 : 6) * sum) / Math.sqrt(n) + random.normal();
      return binary ? Number(value > 0) : value + (confounded ? 5 * covariate[i] : 0);
    });
    const data = confounded
      ? dataOf(
          [...columns.map((x, j) => x.map((v, i) => v + (j % 2) * covariate[i])), covariate],
          y,
        )
      : dataOf(columns, y);
    const penaltyFactors = confounded ? [...draw(p, (j) => 1 + (j % 3) / 4), 0] : undefined;
    const prepared = prepareProcedure(choice, data, { ...settings, penaltyFactors });
    const evidence = runProcedure(prepared, data.y, random);
    return { evidence, signals, support: supportAt(evidence, LEVEL) };
  });
}

const TALL = { n: 100, p: 30, k: 10, count: 150 };
const WIDE = { n: 80, p: 100, k: 8, count: 60 };
const AS_IT_IS = { intercept: false, standardize: false };

describe.each([
  ['bh', { name: 'bh' }, TALL, 0.9],
  ['by', { name: 'by' }, TALL, 0.8],
  ['fixed-X', { name: 'knockoffs' }, TALL, 0.8],
  ['fixed-X by entry', { name: 'knockoffs', statistic: 'entry' }, TALL, 0.5],
  ['fixed-X, derandomised', { name: 'knockoffs', derandomize: true, draws: 5 }, TALL, 0.5],
  ['fixed-X with no intercept', { name: 'knockoffs' }, { ...TALL, settings: AS_IT_IS }, 0.8],
  ['fixed-X, confounded and weighted', { name: 'knockoffs' }, { ...TALL, confounded: true }, 0.7],
  ['model-X', { name: 'model-x' }, WIDE, 0.6],
  ['model-X by entry', { name: 'model-x', statistic: 'entry' }, WIDE, 0.4],
  ['model-X, confounded and weighted', { name: 'model-x' }, { ...WIDE, confounded: true }, 0.5],
  ['model-X, binary', { name: 'model-x' }, { ...TALL, count: 60, binary: true }, 0.4],
  ['stability', { name: 'stability', draws: 10 }, { ...WIDE, k: 4 }, 0.3],
])('%s', (_, choice, setting, leastPower) => {
  test('holds the level, with power', () => {
    const { fdp, tpp } = achievedBy(simulate(choice, setting));
    expect(fdp.mean).toBeLessThan(LEVEL + 2 * fdp.se);
    expect(tpp.mean).toBeGreaterThan(leastPower);
  });

  test('holds it under the global null', () => {
    const { fdp } = achievedBy(simulate(choice, { ...setting, k: 0 }));
    expect(fdp.mean).toBeLessThanOrEqual(LEVEL + 2 * fdp.se);
  });
});

test('under the global null, a knockoff wins as often as its variable', () => {
  for (const [name, setting] of [
    ['knockoffs', TALL],
    ['model-x', WIDE],
  ]) {
    const runs = simulate({ name, statistic: 'entry' }, { ...setting, k: 0, count: 40 });
    const signs = runs.flatMap(({ evidence }) =>
      Array.from(evidence.draws[0].statistics, Math.sign),
    );
    expect(Math.abs(signs.reduce((a, b) => a + b))).toBeLessThan(3 * Math.sqrt(signs.length));
  }
});

test('stability selection keeps the false variables within its bound', () => {
  const runs = simulate({ name: 'stability', draws: 10, cutoff: 0.7 }, { ...WIDE, k: 0 });
  const mean = runs.reduce((sum, { support }) => sum + support.length, 0) / runs.length;
  expect(mean).toBeGreaterThan(0);
  expect(mean).toBeLessThan(stabilityBound(runs[0].evidence, 0.7));
});
