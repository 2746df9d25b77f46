/** Runs an experiment on a pool, in short batches. Only the bookkeeping happens in this thread. */
import type { ExperimentSource } from '../../experiments/spec/parse';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { checkSomethingRan, Tally } from '../../experiments/results/tally';
import type { PreparedSetting } from '../../experiments/run/prepared-setting';
import type { Outcome } from '../../experiments/run/walk';
import type { ExperimentResult } from '../../model/experiment/result';
import type { Supervision } from '../../model/protocol/protocol';
import { mapBatches } from '../../runtime/batches';
import type { Runner, RunOptions } from '../runner';

/** Long enough to dwarf the cost of a message, and short enough to keep all workers busy to the end. */
const BATCH_SECONDS = 0.04;
const MOST_IN_A_BATCH = 500;
const PARTIAL_MS = 200;

interface ExperimentOptions extends Supervision {
  /** Told of the first replicate at once, and then of all so far a few times a second. */
  onPartial?(result: ExperimentResult): void;
}

/** Checks the file, reads its designs, and refuses a size that cannot fit. */
export function planExperiment(
  runner: Runner,
  source: ExperimentSource,
  options: Supervision = {},
): Promise<ExperimentPlan> {
  return runner.run('experiment.plan', source, options);
}

/** One setting's share of the work. */
interface Queue {
  prepared: PreparedSetting;
  tally: Tally;
  /** Replicates handed out. */
  started: number;
  batchSize: number;
}

/** The setting that is furthest behind, so that every curve fills in together. */
function nextQueue(queues: Queue[]): Queue | undefined {
  const share = ({ started, prepared }: Queue): number => started / prepared.setting.replicates;
  const least = queues.reduce((a, b) => (share(b) < share(a) ? b : a));
  return share(least) < 1 ? least : undefined;
}

interface Batch {
  queue: Queue;
  first: number;
  count: number;
}

/** Batches shrink towards the end, so that the workers finish together. */
function* batchesOf(queues: Queue[], workers: number): Generator<Batch> {
  for (let queue = nextQueue(queues); queue; queue = nextQueue(queues)) {
    const first = queue.started;
    const left = queue.prepared.setting.replicates - first;
    const count = Math.min(queue.batchSize, Math.ceil(left / workers));
    queue.started += count;
    yield { queue, first, count };
  }
}

async function runBatch(
  runner: Runner,
  { queue, first, count }: Batch,
  options: RunOptions,
): Promise<Outcome[][]> {
  const request = { prepared: queue.prepared, first, count };
  const { outcomes, seconds } = await runner.run('experiment.simulate', request, options);
  queue.batchSize = Math.min(MOST_IN_A_BATCH, Math.ceil((BATCH_SECONDS * count) / seconds));
  return outcomes;
}

/** The result depends on the plan alone, never on the workers or on how the batches fell. */
export async function runExperiment(
  runner: Runner,
  { preparedSettings, key, notices, estimate }: ExperimentPlan,
  { signal, onPartial, onProgress }: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const queues = preparedSettings.map((prepared, at) => ({
    prepared,
    tally: new Tally(prepared, at),
    started: 0,
    batchSize: 1,
  }));
  const total = preparedSettings.reduce((sum, { setting }) => sum + setting.replicates, 0);
  const runs = queues.flatMap(({ tally }) => tally.runs);
  const result: ExperimentResult = { key, done: 0, total, runs, notices };
  const workers = Math.min(runner.size, estimate.workers, total);
  let nextPartial = 0;

  await mapBatches(batchesOf(queues, workers), {
    signal,
    onProgress,
    workers,
    progress: { stage: 'Simulating', total, sizeOf: (batch) => batch.count },
    run: (batch, options) => runBatch(runner, batch, options),
    onResult(outcomes, { queue, count }) {
      queue.tally.add(outcomes);
      result.done += count;
      if (onPartial && result.done < total && Date.now() >= nextPartial) {
        const start = Date.now();
        onPartial(structuredClone(result));
        // Large results are copied less often, to leave this thread nearly all of its time.
        nextPartial = Date.now() + PARTIAL_MS + 20 * (Date.now() - start);
      }
    },
  });
  checkSomethingRan(runs);
  return result;
}
