/** Runs an experiment on a pool, in short batches. Only the bookkeeping happens in this thread. */
import type { ExperimentSource } from '../../experiments/parse';
import type { Plan } from '../../experiments/plan';
import { Tally } from '../../experiments/tally';
import type { Task } from '../../experiments/task';
import { CancelledError, InputError } from '../../model/errors';
import type { ExperimentResult, Run } from '../../model/experiment-result';
import type { Supervision } from '../../model/protocol';
import type { Runner } from '../runner';

export type { Plan } from '../../experiments/plan';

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
): Promise<Plan> {
  return runner.run('experiment.plan', source, options);
}

/** One setting's share of the work. */
interface Stream {
  task: Task;
  tally: Tally;
  /** Replicates handed out. */
  started: number;
  batchSize: number;
}

/** The setting that is furthest behind, so that every curve fills in together. */
function nextStream(streams: Stream[]): Stream | undefined {
  const share = ({ started, task }: Stream): number => started / task.setting.replicates;
  const least = streams.reduce((a, b) => (share(b) < share(a) ? b : a));
  return share(least) < 1 ? least : undefined;
}

async function runBatch(
  runner: Runner,
  stream: Stream,
  lanes: number,
  signal: AbortSignal,
): Promise<number> {
  const { task, tally, started: first } = stream;
  const count = Math.min(stream.batchSize, Math.ceil((task.setting.replicates - first) / lanes));
  stream.started += count;
  const { outcomes, seconds } = await runner.run(
    'experiment.simulate',
    { task, first, count },
    { signal, priority: 'batch' },
  );
  stream.batchSize = Math.min(MOST_IN_A_BATCH, Math.ceil((BATCH_SECONDS * count) / seconds));
  return tally.add(first, outcomes);
}

function checkSomethingRan(runs: Run[]): void {
  const refusals = runs.map((run) =>
    run.notices.find(
      ({ code, count }) => code === 'method-not-applicable' && count === run.replicates,
    ),
  );
  if (refusals[0] && refusals.every(Boolean)) {
    throw new InputError(refusals[0].message, { code: refusals[0].code });
  }
}

/** The result depends on the plan alone, never on the workers or on how the batches fell. */
export async function runExperiment(
  runner: Runner,
  { tasks, key, notices, estimate }: Plan,
  { signal, onPartial, onProgress }: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const streams = tasks.map((task, at) => ({
    task,
    tally: new Tally(task, at),
    started: 0,
    batchSize: 1,
  }));
  const total = tasks.reduce((sum, { setting }) => sum + setting.replicates, 0);
  const runs = streams.flatMap(({ tally }) => tally.runs);
  const result: ExperimentResult = { key, done: 0, total, runs, notices };
  const lanes = Math.min(runner.size, estimate.workers, total);
  const failure = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
  let nextPartial = 0;

  const lane = async (): Promise<void> => {
    for (let stream = nextStream(streams); stream; stream = nextStream(streams)) {
      const added = await runBatch(runner, stream, lanes, stop);
      if (stop.aborted) {
        throw new CancelledError();
      }
      result.done += added;
      onProgress?.({ stage: 'Simulating', fraction: result.done / total });
      if (onPartial && added > 0 && result.done < total && Date.now() >= nextPartial) {
        const start = Date.now();
        onPartial(structuredClone(result));
        // Large results are copied less often, to leave this thread nearly all of its time.
        nextPartial = Date.now() + PARTIAL_MS + 20 * (Date.now() - start);
      }
    }
  };
  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } finally {
    failure.abort();
  }
  checkSomethingRan(runs);
  return result;
}
