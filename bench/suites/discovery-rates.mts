/**
 * The mean FDP and power of each procedure, with signals planted at random columns and with random
 * signs: in simulated designs, and in those of the CSV files named on the command line.
 */
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { type Candidates, prepareCandidates } from '../../src/discoveries/candidates';
import { lassoLists } from '../../src/discoveries/lasso-lists';
import { prepareProcedure, runProcedure } from '../../src/discoveries/run';
import { InputError } from '../../src/model/core/errors';
import { UNMONITORED } from '../../src/model/core/monitor';
import type { RegressionData } from '../../src/model/core/regression';
import { achievedBy, verdictOf } from '../../src/model/discoveries/calibration';
import { supportAt } from '../../src/model/discoveries/filters';
import type { ProcedureSpec } from '../../src/model/discoveries/procedures';
import { Random } from '../../src/numerics/random';
import { indices } from '../../src/numerics/symmetric';
import { assignFolds } from '../../src/solvers/cross-validation';
import { drawShape, type Shape } from '../shapes.mts';
import type { Suite } from '../suite.mts';

const LEVEL = 0.1;
const REPLICATES = 100;
const SETTINGS = { intercept: true, standardize: true };

const PROCEDURES: Record<string, ProcedureSpec> = {
  BH: { name: 'bh' },
  BY: { name: 'by' },
  'fixed-X': { name: 'knockoffs' },
  'by entry': { name: 'knockoffs', statistic: 'entry' },
  derandomised: { name: 'knockoffs', derandomize: true, draws: 20 },
  'model-X': { name: 'model-x' },
  stability: { name: 'stability' },
};

interface Scenario {
  name: string;
  data: RegressionData;
  /** How many signals, and their size on columns of unit norm, in noise of variance 1. */
  k: number;
  effect: number;
  response?: 'binary' | 'heavy-tailed';
}

interface Planted {
  y: Float64Array;
  signals: Int32Array;
}

function simulated(name: string, shape: Omit<Shape, 'name' | 'sigma'>): Scenario {
  return { ...shape, name, data: drawShape({ ...shape, name, sigma: 1 }) };
}

function simulatedScenarios(): Scenario[] {
  const tall = { n: 400, p: 100, k: 25, effect: 4 };
  const wide = { n: 200, p: 400, k: 15, effect: 6 };
  const correlated = simulated('AR(1) 0.5', { ...tall, rho: 0.5 });
  return [
    simulated('independent', tall),
    correlated,
    { ...correlated, k: 5 },
    { ...correlated, k: 0 },
    { ...correlated, name: 'the same, t₃ noise', response: 'heavy-tailed' },
    { ...correlated, name: 'the same, binary', response: 'binary', effect: 8 },
    simulated('independent', wide),
    simulated('AR(1) 0.5', { ...wide, rho: 0.5 }),
    simulated('AR(1) 0.9', { ...wide, rho: 0.9 }),
    simulated('AR(1) 0.5', { ...wide, rho: 0.5, k: 0 }),
    simulated('AR(1) 0.5', { ...wide, rho: 0.5, k: 6, effect: 8 }),
    simulated('AR(1) 0.9', { ...wide, rho: 0.9, effect: 15 }),
  ];
}

/** Real columns are strongly correlated, so wide ones need larger signals for any power. */
async function scenarioOf(file: string): Promise<Scenario> {
  const { data } = await loadDataset({ path: file });
  const k = Math.round(Math.min(15, 0.4 * data.p, data.n / 8));
  return { name: path.basename(file, '.csv'), data, k, effect: data.n > data.p ? 4 : 15 };
}

function plant({ k, effect, response }: Scenario, candidates: Candidates, random: Random): Planted {
  const { n, p, x, columns } = candidates;
  const places = indices(p);
  random.shuffle(places, k);
  const y = new Float64Array(n).map(() =>
    response === 'heavy-tailed'
      ? random.normal() / Math.sqrt(random.chiSquared(3))
      : random.normal(),
  );
  for (const place of places.subarray(0, k)) {
    const size = effect * (2 * random.integer(2) - 1);
    y.forEach((_, i) => (y[i] += size * x[place * n + i]));
  }
  return {
    y: response === 'binary' ? y.map((value) => Number(value > 0)) : y,
    signals: places.slice(0, k).map((place) => columns[place]),
  };
}

/** "FDP / power", in bold where the FDP is significantly above the level. */
function cell(
  replicates: Planted[],
  select: (y: Float64Array, index: number) => Int32Array,
): string {
  const lists = replicates.map(({ y, signals }, index) => ({ signals, support: select(y, index) }));
  const { fdp, tpp } = achievedBy(lists);
  const means = replicates[0].signals.length > 0 ? [fdp.mean, tpp.mean] : [fdp.mean];
  const text = means.map((mean) => mean.toFixed(2).replace(/^0/, '')).join(' / ');
  return verdictOf(fdp, LEVEL) === 'missed' ? `**${text}**` : text;
}

function procedureCell(spec: ProcedureSpec, data: RegressionData, replicates: Planted[]): string {
  try {
    const prepared = prepareProcedure(spec, { ...data, y: replicates[0].y }, SETTINGS);
    return cell(replicates, (y, index) =>
      supportAt(runProcedure(prepared, y, new Random(1, 'selection', index)), LEVEL),
    );
  } catch (error) {
    if (error instanceof InputError && error.code === 'too-few-rows') {
      return '';
    }
    throw error;
  }
}

function rowOf(scenario: Scenario): string[] {
  const { name, data, k, effect } = scenario;
  const candidates = prepareCandidates(data, SETTINGS, UNMONITORED);
  const replicates = Array.from({ length: REPLICATES }, (_, index) =>
    plant(scenario, candidates, new Random(1, 'signal', index)),
  );
  const folds = assignFolds(data.n, 10, new Random(1, 'folds'));
  return [
    `${name}, ${data.n} × ${data.p}`,
    k > 0 ? `${k} of ${effect}` : 'none',
    cell(replicates, (y) => lassoLists({ ...data, y }, SETTINGS, folds, UNMONITORED).cvMin.support),
    ...Object.values(PROCEDURES).map((spec) => procedureCell(spec, data, replicates)),
  ];
}

export const suite: Suite = async ({ files }) => {
  const scenarios = [...simulatedScenarios(), ...(await Promise.all(files.map(scenarioOf)))];
  const title = `Mean FDP / power at a level of ${LEVEL}, over ${REPLICATES} replicates`;
  const header = ['design', 'signals', 'Lasso at λ_min', ...Object.keys(PROCEDURES)];
  return [{ title, header, cells: scenarios.map(rowOf) }];
};
