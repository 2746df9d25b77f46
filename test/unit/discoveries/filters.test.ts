import { describe, expect, test } from 'vitest';
import { verdictOf } from '../../../src/model/discoveries/calibration';
import { frequenciesAt, rankAt, supportAt } from '../../../src/model/discoveries/filters';
import { Random } from '../../../src/numerics/random';
import { indices } from '../../../src/numerics/symmetric';
import { draw } from '../solvers/designs';

const LEVELS = [0.05, 0.1, 0.2, 0.25, 0.5];

function evidenceOf(spec, rows) {
  const p = rows[0].length;
  const draws = rows.map((row) => ({
    columns: indices(p),
    statistics: Float64Array.from(row),
    signs: new Int8Array(p).fill(1),
  }));
  return { spec, p, tested: indices(p), draws };
}

/** Whole numbers, so that there are ties and zeros. */
const statisticsFrom = (random) =>
  draw(60, (j) => Math.round(3 * random.normal() + (j < 25 ? 9 : 0)));
const count = (values, holds) => values.filter(holds).length;
const where = (values, holds) => [...values.keys()].filter((j) => holds(values[j]));

function thresholdOf(w, isEnough) {
  const sizes = w.map(Math.abs).filter((t) => t > 0);
  return Math.min(
    ...sizes.filter((t) =>
      isEnough(
        count(w, (v) => v >= t),
        count(w, (v) => v <= -t),
      ),
    ),
  );
}

function knockoffList(w, level) {
  const threshold = thresholdOf(w, (above, below) => (1 + below) / above <= level);
  return where(w, (value) => value >= threshold);
}

describe.each(draw(10, (seed) => seed))('as their definitions say, with seed %i', (seed) => {
  const random = new Random(seed, 'noise');
  const rows = draw(5, () => statisticsFrom(random));

  test('the knockoff filter, its least levels and its frequencies', () => {
    const evidence = evidenceOf({ name: 'knockoffs' }, rows);
    for (const level of LEVELS) {
      const { support, leastFdr } = rankAt(evidence, level);
      expect([...support]).toEqual(knockoffList(rows[0], level));
      expect(where(leastFdr, (least) => least <= level)).toEqual([...support]);
      const lists = rows.map((w) => knockoffList(w, level));
      const shares = draw(60, (j) => count(lists, (list) => list.includes(j)) / 5);
      expect([...frequenciesAt(evidence, level)]).toEqual(shares);
    }
  });

  test('the derandomised filter', () => {
    const evidence = evidenceOf({ name: 'knockoffs', derandomize: true }, rows);
    for (const level of LEVELS) {
      const each = rows.map((w) => {
        const t = thresholdOf(
          w,
          (above, below) => (1 + below) / above <= level / 2 || above < 2 / level,
        );
        return w.map((value) => (60 * Number(value >= t)) / (1 + count(w, (v) => v <= -t)));
      });
      const e = draw(60, (j) => each.reduce((sum, values) => sum + values[j], 0) / 5);
      const passes = (k) => (value) => value >= 60 / (level * k) - 1e-9;
      const size = Math.max(0, ...draw(60, (k) => k + 1).filter((k) => count(e, passes(k)) >= k));
      const { support, leastFdr } = rankAt(evidence, level);
      expect([...support]).toEqual(where(e, passes(size)));
      expect(support.every((j) => leastFdr[j] <= level)).toBe(true);
    }
  });
});

test('ten clear variables are just enough for a level of 0.1', () => {
  const clear = (size) => evidenceOf({ name: 'knockoffs' }, [draw(size, (j) => j + 1)]);
  expect([9, 10].map((size) => supportAt(clear(size), 0.1).length)).toEqual([0, 10]);
});

test('stability selection takes the lowest cutoff whose bound is within the level', () => {
  const shares = [1, 1, 0.75, 0.55, 0.5, ...new Array(35).fill(0)];
  const evidence = evidenceOf({ name: 'stability', perHalf: 4 }, [shares]);
  // The bound is 0.4/(2π − 1): 0.4 for 2 variables, 0.8 for 3, and 4 for 4.
  const levels = [0.19, 0.2, 0.27, 0.99];
  expect(levels.map((level) => supportAt(evidence, level).length)).toEqual([0, 2, 3, 3]);
  const fixed = { ...evidence, spec: { ...evidence.spec, cutoff: 0.55 } };
  expect([...supportAt(fixed, 0.01)]).toEqual([0, 1, 2, 3]);
});

test('a level is missed only beyond the error of the simulation', () => {
  const verdicts = [0.09, 0.12, 0.14].map((mean) => verdictOf({ mean, se: 0.02 }, 0.1));
  expect(verdicts).toEqual(['held', 'unclear', 'missed']);
});
