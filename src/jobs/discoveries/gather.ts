/** Spreads draws and replicates over workers. It computes nothing, so the extension host may run it. */
import type { PathFdrProblem } from '../../discoveries/path-fdr';
import type { DataSource } from '../../model/data/data-options';
import { type CalibrationEvidence, DEFAULT_REPLICATES } from '../../model/discoveries/calibration';
import type { Draw } from '../../model/discoveries/evidence';
import { drawCount } from '../../model/discoveries/procedures';
import type { DiscoveryResult, LassoChoices } from '../../model/discoveries/result';
import { mapBatches } from '../../runtime/batches';
import type { Runner, RunOptions } from '../runner';
import type { DiscoveryPlan } from './plan';

/** Enough for the workers to end together, and for a view to fill in smoothly. */
const BATCHES = 25;

export interface Gathering<Result> extends RunOptions {
  /** Told of the result so far, each time that it grows. It may keep what it is given. */
  onPartial?(result: Result): void;
}

/** The numbers from `from` up to `count`, in runs of equal length. */
function runsOf(from: number, count: number): number[][] {
  const length = Math.ceil(count / BATCHES);
  const runs: number[][] = [];
  for (let start = from; start < count; start += length) {
    runs.push(Array.from({ length: Math.min(length, count - start) }, (_, k) => start + k));
  }
  return runs;
}

/** The first draw comes first, since most lists rest on it alone; then the Lasso; then the rest. */
export async function gatherDiscoveries(
  runner: Runner,
  { work, start }: DiscoveryPlan,
  { onPartial, ...options }: Gathering<DiscoveryResult> = {},
): Promise<DiscoveryResult> {
  const batches = [[0], 'lasso' as const, ...runsOf(1, drawCount(work.prepared.spec))];
  let result = start;
  await mapBatches(batches, {
    ...options,
    workers: runner.size,
    run: (batch, batchOptions): Promise<LassoChoices | Draw[]> =>
      batch === 'lasso'
        ? runner.run('discoveries.lasso', work, batchOptions)
        : runner.run('discoveries.draws', { work, indices: batch }, batchOptions),
    onResult(part) {
      const { evidence } = result;
      result = Array.isArray(part)
        ? { ...result, evidence: { ...evidence, draws: [...evidence.draws, ...part] } }
        : { ...result, lasso: part };
      onPartial?.(result);
    },
    progress: { stage: 'Selecting', total: batches.length },
  });
  return result;
}

/** What it gives is the `calibration` of the plan's result. */
export async function gatherCalibration(
  runner: Runner,
  { work }: DiscoveryPlan,
  {
    replicates = DEFAULT_REPLICATES,
    onPartial,
    ...options
  }: Gathering<CalibrationEvidence> & { replicates?: number } = {},
): Promise<CalibrationEvidence> {
  const planting = await runner.run('discoveries.planting', work, options);
  const { sizes, explained } = planting;
  let calibration: CalibrationEvidence = { signals: sizes.length, explained, replicates: [] };
  await mapBatches(Array(replicates).keys(), {
    ...options,
    workers: runner.size,
    run: (index, batchOptions) =>
      runner.run('discoveries.replicate', { work, planting, index }, batchOptions),
    onResult(replicate) {
      calibration = { ...calibration, replicates: [...calibration.replicates, replicate] };
      // One replicate gives no standard error.
      if (calibration.replicates.length > 1) {
        onPartial?.(calibration);
      }
    },
    progress: { stage: 'Calibrating', total: replicates },
  });
  return calibration;
}

/**
 * The estimated FDR of the Lasso at each λ, on the mean scale. `runner` reads the file.
 * `termRunner` is given the problem, and says who computes the terms.
 */
export async function gatherPathFdr(
  runner: Runner,
  termRunner: (problem: PathFdrProblem) => Runner,
  request: { source: DataSource; lambdas: number[] },
  options: RunOptions = {},
): Promise<{ lambdas: number[]; estimate: number[] }> {
  const { lambdas } = request;
  const problem = await runner.run('discoveries.planPathFdr', request, options);
  const workers = termRunner(problem);
  const batches = runsOf(0, problem.nulls.length);
  const terms: Float64Array[] = [];
  await mapBatches(batches, {
    ...options,
    workers: workers.size,
    run: (indices, batchOptions) =>
      workers.run('discoveries.pathFdrTerms', { problem, indices }, batchOptions),
    onResult: (part) => terms.push(...part),
    progress: { stage: 'Estimating the FDR', total: Math.max(1, batches.length) },
  });
  const count = lambdas.length;
  const estimate = await runner.run('discoveries.sumPathFdr', { count, terms }, options);
  return { lambdas, estimate };
}
