/** The report claims no more than its numbers show. */
import path from 'node:path';
import { expect, test } from 'vitest';
import { gatherDiscoveries } from '../../../src/jobs/discoveries/gather';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { discoveryReport } from '../../../src/reports/discoveries/report';
import { example, scratchFolder } from '../../support/files';
import { draw } from '../solvers/designs';
import { regression } from './support';

async function resultOf(options = {}, file = example('diabetes.csv')) {
  const plan = await inThreadRunner.run('discoveries.plan', { source: { path: file }, ...options });
  return gatherDiscoveries(inThreadRunner, plan);
}

function fileOf(columns, y) {
  const header = [...columns.map((_, j) => `x${j + 1}`), 'y'].join();
  const rows = y.map((value, i) => [...columns.map((column) => column[i]), value].join());
  return path.join(scratchFolder({ 'data.csv': [header, ...rows].join('\n') }), 'data.csv');
}

/** The diabetes report, had calibration planted `signals` and found these lists. */
async function calibratedBy(lists, signals = [0, 1]) {
  const columns = Int32Array.from({ length: 10 }, (_, j) => j);
  const replicates = lists.map((list) => {
    const pValues = Float64Array.from(columns, (j) => (list.includes(j) ? 0 : 1));
    const draws = [{ columns, pValues, statistics: pValues, signs: new Int8Array(10) }];
    const none = new Int32Array();
    return { signals: Int32Array.from(signals), draws, cvMin: none, cv1se: none };
  });
  const calibration = { signals: signals.length, explained: 0.5, replicates };
  return discoveryReport({ ...(await resultOf()), calibration }, 0.1);
}

const lassoFact = ({ facts }) => new Map(facts).get('Lasso at λ_min');

test('calibration gives the power beside the FDP', async () => {
  const { headline, tone } = await calibratedBy([[0, 1], [0]]);
  expect(headline).toMatch(/proportion is 0.0% ± 0.0% and the power 75.0% ± 25.0%\.$/);
  expect(tone).toBe('good');
});

test('a low FDP that comes of empty lists does not reassure', async () => {
  const { headline, tone } = await calibratedBy([[0, 7, 8, 9], ...draw(9, () => [])]);
  expect(headline).toContain('proportion is 7.5% ± 7.5% and the power 5.0% ± 5.0%');
  expect(headline).toContain('90% of the simulated lists are empty, and the others are 75% false');
  expect(tone).toBe('warning');

  expect((await calibratedBy([[], []])).headline).toContain('every simulated list is empty');
  expect((await calibratedBy([[], []], [])).headline).toContain('with no signal planted');
});

test('a bound beyond the length of the list is called no assurance', async () => {
  const stability = { procedure: 'stability', draws: 4, cutoff: 0.6 };
  // 8² / (0.2 × 10) = 32, among 10 variables.
  const loose = discoveryReport(await resultOf({ ...stability, perHalf: 8 }), 0.1);
  expect(loose.headline).toContain('its bound on the false ones, 32, allows all of them');
  expect(loose.tone).toBe('warning');

  const tight = discoveryReport(await resultOf({ ...stability, perHalf: 2, cutoff: 0.75 }), 0.1);
  expect(tight.headline).toContain('the expected number of false ones is at most 0.8,');
  expect(tight.tone).toBe('good');
});

test('λ_min comes with the folds that gave it', async () => {
  const drawn = discoveryReport(await resultOf({ cv: 4, seed: 3 }), 0.1);
  expect(lassoFact(drawn)).toMatch(/over 4 folds drawn with seed 3$/);

  const folder = scratchFolder({ 'mine.txt': draw(442, (i) => 1 + (i % 3)).join('\n') });
  const given = discoveryReport(await resultOf({ folds: path.join(folder, 'mine.txt') }), 0.1);
  expect(lassoFact(given)).toMatch(/over the 3 folds in mine.txt$/);
  expect(given.methods).toContain('over the 3 folds in mine.txt.');
});

test('a variable of the Lasso that was not tested is not said just to have failed', async () => {
  const { columns, y } = regression({ n: 60, p: 3, k: 3, rho: 0, strength: 30 });
  const difference = columns[0].map((value, i) => value - columns[1][i]);
  const report = discoveryReport(await resultOf({}, fileOf([...columns, difference], y)), 0.1);
  expect(lassoFact(report)).toMatch(/^1 of its 3 variables survives \(2 could not be tested\)/);
});

test('knockoffs on a few variables point to a procedure that can give a short list', async () => {
  const adviceOf = ({ notices }) => notices.find(({ code }) => code === 'few-variables');
  const knockoffs = { procedure: 'knockoffs', draws: 1 };
  expect(adviceOf(await resultOf(knockoffs)).remedies).toMatchObject([{ value: 'bh' }]);
  expect(adviceOf(await resultOf())).toBeUndefined();

  const { columns, y } = regression({ n: 60, p: 21 });
  expect(adviceOf(await resultOf(knockoffs, fileOf(columns, y)))).toBeUndefined();
});
