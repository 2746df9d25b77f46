import { diagram } from '../../src/jobs/theory';
import { boundaryCurve } from '../../src/theory/boundary';
import { priorCurve } from '../../src/theory/prior-curve';
import { bestOf, type Row, type Suite } from '../suite.mts';

const RUNS = 20;

const REGIMES = [
  { delta: 0.5, epsilon: 0.15 },
  { delta: 0.3, epsilon: 0.15 },
  { delta: 1, epsilon: 0.2 },
  { delta: 1e-4, epsilon: 1e-6 },
  { delta: 1000, epsilon: 0.999 },
];

const MIXTURE = {
  delta: 1,
  epsilon: 0.2,
  sigma: 0,
  effects: [
    { value: 50, weight: 0.5 },
    { value: 0.1, weight: 0.5 },
  ],
};

async function timeCurve(work: string, curve: () => unknown[]): Promise<Row> {
  const { seconds, result } = await bestOf(RUNS, curve);
  return { work, ours: seconds, note: `${result.length} points` };
}

/** All that the host computes for one step of a slider, with a prior and two pins. */
async function timeSliderStep(): Promise<Row> {
  const scenario = { n: 500, p: 1000, k: 100, effects: '4:0.7,-2:0.3', sigma: 1 };
  const pins = REGIMES.slice(0, 2).map((regime, at) => ({ number: at + 1, scenario: regime }));
  const question = { scenario, pins, target: { tpp: 0.8, fdp: 0.1 } };
  const { seconds, result } = await bestOf(RUNS, () => diagram({ ...question, fitted: false }));
  return { work: 'one step of a slider', ours: seconds, note: `${result.figures.length} figures` };
}

export const suite: Suite = async () => {
  const rows: Row[] = [];
  for (const regime of REGIMES) {
    const work = `q* at δ = ${regime.delta}, ε = ${regime.epsilon}`;
    rows.push(await timeCurve(work, () => boundaryCurve(regime)));
  }
  rows.push(await timeCurve('q^Π for strong and weak effects', () => priorCurve(MIXTURE)));
  rows.push(await timeSliderStep());
  return [{ title: 'Theory curves', rows }];
};
