/** Runs an experiment on a pool, in short batches. Only the bookkeeping happens in this thread. */
import type { ExperimentSource } from '../../experiments/spec/parse';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { checkSomethingRan, Tally } from '../../experiments/results/tally';
import { withMethods } from '../../experiments/run/prepared-setting';
import type { Outcome } from '../../experiments/run/walk';
import { CancelledError } from '../../model/core/errors';
import type { ExperimentResult } from '../../model/experiment/result';
import { isWhole } from '../../model/experiment/store';
import type { Supervision } from '../../model/protocol/protocol';
import { mapBatches } from '../../runtime/batches';
import type { Runner, RunOptions } from '../runner';
import { type Batch, batchesOf, Queue, sizeOf } from './queues';
import { prepareFolder, setAside } from './store/folder';
import type { Holdings, Stretch } from './store/holdings';
import { PartWriter } from './store/writer';

const PARTIAL_MS = 200;

interface ExperimentOptions extends Supervision {
  /** Told of the first replicate at once, and then of all so far a few times a second. */
  onPartial?(result: ExperimentResult): void;
  /** What a store has of this plan, which is read in place of being computed. */
  holdings?: Holdings;
  /** Whether what is computed is added to that store. */
  keeps?: boolean;
}

/** For each method that was run, by its position, its outcome on each replicate of a batch. */
type Computed = Map<number, Outcome[]>;

/** Checks the file, reads its designs, and refuses a size that cannot fit. */
export function planExperiment(
  runner: Runner,
  source: ExperimentSource,
  options: Supervision = {},
): Promise<ExperimentPlan> {
  return runner.run('experiment.plan', source, options);
}

async function writerFor(holdings: Holdings): Promise<PartWriter> {
  if (!isWhole(holdings.status)) {
    await prepareFolder(holdings.folder);
  }
  await Promise.all(holdings.damaged.map(setAside));
  return new PartWriter(holdings.folder);
}

/** Runs the methods that each stretch lacks, and gives every batch to `onBatch`, one at a time. */
async function runStretches(
  runner: Runner,
  { preparedSettings, estimate }: ExperimentPlan,
  stretches: Stretch[][],
  { holdings, keeps, signal, onProgress }: ExperimentOptions,
  onBatch?: (batch: Batch, computed: Computed) => Promise<void>,
): Promise<void> {
  const queues = stretches.map((own, setting) => new Queue(setting, own));
  const total = queues.reduce((sum, queue) => sum + queue.total, 0);
  const workers = Math.min(runner.size, estimate.workers, total);
  const writer = holdings && keeps ? await writerFor(holdings) : undefined;
  let delivering: Promise<void> | undefined;

  async function run(batch: Batch, options: RunOptions): Promise<Computed> {
    // Outcomes must not pile up faster than the stored ones beside them can be read.
    await delivering;
    const { queue, first, lacking } = batch;
    if (lacking.length === 0) {
      return new Map();
    }
    const prepared = withMethods(preparedSettings[queue.setting], lacking);
    const request = { prepared, first, count: sizeOf(batch) };
    const { outcomes, seconds } = await runner.run('experiment.simulate', request, options);
    queue.took(batch, seconds);
    const computed = new Map(lacking.map((method, at) => [method, outcomes.map((all) => all[at])]));
    if (holdings && writer) {
      for (const [method, own] of computed) {
        writer.add(holdings.seriesAt(queue.setting, method, first), first, own);
      }
      await writer.writeIfDue(seconds);
    }
    return computed;
  }

  try {
    await mapBatches(batchesOf(queues, workers), {
      signal,
      onProgress,
      workers,
      progress: { stage: 'Simulating', total, sizeOf: (batch: Batch) => sizeOf(batch) },
      run,
      onResult(computed, batch) {
        delivering = Promise.resolve(delivering).then(() => onBatch?.(batch, computed));
        // A failure is met by whoever waits for it next.
        delivering.catch(() => undefined);
      },
    });
    await delivering;
  } finally {
    await writer?.write();
  }
}

async function tallyStretches(
  runner: Runner,
  plan: ExperimentPlan,
  stretches: Stretch[][],
  options: ExperimentOptions,
): Promise<ExperimentResult> {
  const { preparedSettings, key, notices } = plan;
  const { holdings, signal, onPartial } = options;
  const tallies = preparedSettings.map((prepared, at) => new Tally(prepared, at));
  const total = preparedSettings.reduce((sum, { setting }) => sum + setting.replicates, 0);
  const runs = tallies.flatMap((tally) => tally.runs);
  const result: ExperimentResult = { key, done: 0, total, runs, notices };
  let nextPartial = 0;

  await runStretches(runner, plan, stretches, options, async (batch, computed) => {
    const { setting } = batch.queue;
    for (const method of tallies[setting].runs.keys()) {
      const outcomes = computed.get(method) ?? (await holdings?.read(setting, method, batch));
      tallies[setting].add(method, batch.first, outcomes ?? []);
    }
    if (signal?.aborted) {
      throw new CancelledError();
    }
    result.done += sizeOf(batch);
    if (onPartial && result.done < total && Date.now() >= nextPartial) {
      const start = Date.now();
      onPartial(structuredClone(result));
      // Large results are copied less often, to leave this thread nearly all of its time.
      nextPartial = Date.now() + PARTIAL_MS + 20 * (Date.now() - start);
    }
  });
  return result;
}

/** The result depends on the plan alone: never on the workers, the batches or what was stored. */
export async function runExperiment(
  runner: Runner,
  plan: ExperimentPlan,
  options: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const stretches =
    options.holdings?.stretches ??
    plan.preparedSettings.map(({ setting: { replicates, methods } }) => [
      { first: 0, end: replicates, lacking: [...methods.keys()] },
    ]);
  const result = await tallyStretches(runner, plan, stretches, options);
  checkSomethingRan(result.runs);
  return result;
}

/** Adds to a store what it lacks, and makes no result. */
export function fillStore(
  runner: Runner,
  plan: ExperimentPlan,
  holdings: Holdings,
  supervision: Supervision = {},
): Promise<void> {
  const stretches = holdings.stretches.map((own) =>
    own.filter(({ lacking }) => lacking.length > 0),
  );
  return runStretches(runner, plan, stretches, { ...supervision, holdings, keeps: true });
}

/** The result of those replicates that a store has for every method. It computes nothing. */
export function readStore(
  runner: Runner,
  plan: ExperimentPlan,
  holdings: Holdings,
  supervision: Supervision = {},
): Promise<ExperimentResult> {
  const stretches = holdings.stretches.map((own) => own.filter(({ lacking }) => !lacking.length));
  return tallyStretches(runner, plan, stretches, { ...supervision, holdings });
}
