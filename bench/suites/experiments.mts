/** The paper's Figures 2, 6 and 7 beside NumPy and scikit-learn, and what a second core gains. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { PRESETS } from '../../src/experiments/spec/presets';
import { expectedSignals } from '../../src/experiments/run/prepared-setting';
import type { ExperimentPlan } from '../../src/experiments/run/plan';
import { planExperiment, runExperiment } from '../../src/jobs/experiment/run';
import { inThreadRunner } from '../../src/jobs/in-thread';
import { runCommand } from '../command-line.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

/** The peer draws this many replicates of each setting, and its time is scaled to ours. */
const PEER_REPLICATES = { 'figure-2': 20, 'figure-6': 100, 'figure-7': 5 };

/** Rows, columns and signals. */
const OWN_SIZES = [
  [900, 950, 150],
  [300, 1400, 20],
];

function peerSeconds(
  bench: Bench,
  { preparedSettings }: ExperimentPlan,
  replicates: number,
): number | undefined {
  const settings = preparedSettings.map(
    ({ n, p, variance, requirements, setting: { signal, sigma } }) => ({
      ...{ n, p, variance, sigma },
      k: expectedSignals(signal, p),
      effect: signal.effects[0].value,
      fullPower: requirements[0].fullPower,
    }),
  );
  return bench
    .peer<number[]>('experiments.py', [JSON.stringify(settings), replicates])
    ?.reduce((sum, seconds, at) => sum + seconds * preparedSettings[at].setting.replicates, 0);
}

async function fromTerminal(bench: Bench, name: string, workers: number): Promise<number> {
  const words = ['run', name, `--workers=${workers}`];
  return (await bestOf(2, () => runCommand(bench, words, { oneCore: workers === 1 }))).seconds;
}

/** A file as a user would write it. */
async function ownSetting(bench: Bench, [n, p, k]: number[], sampling: string): Promise<Row> {
  const signal = { k, effects: [{ value: 50 }] };
  const text = JSON.stringify({ design: { n, p, sampling }, signal, sigma: 1, replicates: 500 });
  const file = path.join(bench.scratch, 'own.lasso.json');
  writeFileSync(file, text);
  const plan = await planExperiment(inThreadRunner, { text });
  return {
    work: `${n} × ${p}, ${k} signals, 500 replicates, ${sampling} sampling`,
    ours: await fromTerminal(bench, file, 1),
    peers: { 'NumPy and scikit-learn': peerSeconds(bench, plan, 20) },
  };
}

/** Planning, the first replicate and its figures, in a process that has started. */
async function firstCurve(text: string): Promise<void> {
  const plan = await planExperiment(inThreadRunner, { text });
  const { experiment } = plan;
  const enough = new AbortController();
  await new Promise((resolve, reject) => {
    runExperiment(inThreadRunner, plan, {
      signal: enough.signal,
      onPartial(result) {
        enough.abort();
        resolve(inThreadRunner.run('experiment.reportExperiment', { experiment, result }));
      },
    }).catch(reject);
  });
}

export const suite: Suite = async (bench) => {
  const oneCore: Row[] = [];
  const twoCores: Row[] = [];
  const first: Row[] = [];
  for (const [work, replicates] of Object.entries(PEER_REPLICATES)) {
    const text = PRESETS.find(({ name }) => name === work)?.text ?? '';
    first.push({ work, ours: (await bestOf(1, () => firstCurve(text))).seconds });

    const plan = await planExperiment(inThreadRunner, { text });
    const { seconds, result } = await bestOf(3, () => runExperiment(inThreadRunner, plan));
    const peers = { 'NumPy and scikit-learn': peerSeconds(bench, plan, replicates) };
    oneCore.push({ work, ours: seconds, peers, note: `${result.total} replicates` });

    const alone = await fromTerminal(bench, work, 1);
    twoCores.push({
      work,
      ours: await fromTerminal(bench, work, 2),
      peers: { 'one worker': alone },
    });
  }
  const own: Row[] = [];
  for (const sampling of ['matrix', 'gram']) {
    for (const sizes of OWN_SIZES) {
      own.push(await ownSetting(bench, sizes, sampling));
    }
  }
  return [
    { title: 'Experiments on one core', rows: oneCore },
    {
      title: 'Experiments from a terminal on one core, start-up included',
      rows: own,
    },
    { title: 'Experiments from a terminal with two workers, start-up included', rows: twoCores },
    { title: 'The first curve', rows: first },
  ];
};
