/** Readies an experiment to run: reads its designs, weighs its cost, and refuses what cannot fit. */
import { createHash } from 'node:crypto';
import { InputError } from '../../model/core/errors';
import { machineBytes } from '../../numerics/address-space';
import { type Experiment, filesOfSetting, type Setting } from '../spec/setting';
import { formatCount, formatNumber } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { replicateSeconds, workerBytes } from './cost';
import { methodIdentity } from './identity';
import { parseExperiment, type ExperimentSource } from '../spec/parse';
import { Preparation } from './prepare';
import type { PreparedSetting } from './prepared-setting';
import { requirementsOf } from './requirements';

const SOLVER_BYTES = 2 ** 32;
const MOST_RECORDS = 1_000_000;

/**
 * Raised when the same settings come to give another outcome, even by one more measure, so that no
 * stored one is reused.
 */
export const RESULT_FORMAT = 3;

export interface ExperimentPlan {
  /** Its settings are complete: they hold any given coefficients, and σ. */
  experiment: Experiment;
  /** Parallel to the experiment's settings. */
  preparedSettings: PreparedSetting[];
  /** Two plans with one key give the same result, which then only needs drawing again. */
  key: string;
  estimate: {
    /** On one core. */
    seconds: number;
    bytesPerWorker: number;
    /** How many such workers the memory holds. */
    workers: number;
  };
  /** The files of designs and coefficients that were read. */
  inputs: string[];
  notices: Notice[];
}

function usableBytes(): number {
  return 0.75 * machineBytes();
}

function checkMemory(prepared: PreparedSetting): void {
  const limit = Math.min(SOLVER_BYTES, usableBytes());
  const bytes = workerBytes(prepared);
  if (bytes <= limit) {
    return;
  }
  const { design } = prepared.setting;
  const remedy =
    design.kind === 'gaussian' && design.sampling === 'matrix'
      ? 'Use a smaller n or p or, for the Lasso alone, "sampling": "gram", which never holds X.'
      : 'Use a smaller design, or fewer signals.';
  throw new InputError(
    `One replicate at n = ${formatCount(prepared.n)} and p = ${formatCount(prepared.p)} needs about ` +
      `${formatNumber(bytes / 1e9, 3)} GB of memory, and a worker can have ` +
      `${formatNumber(limit / 1e9, 3)} GB. ${remedy}`,
    { code: 'too-large' },
  );
}

function checkRecords(settings: Setting[]): void {
  const records = settings.reduce((sum, s) => sum + s.replicates * s.methods.length, 0);
  if (records > MOST_RECORDS) {
    throw new InputError(
      `The replicates of all methods, cases and swept values come to ${formatCount(records)} ` +
        `paths, and the most is ${formatCount(MOST_RECORDS)}. Use fewer "replicates".`,
      { code: 'too-large' },
    );
  }
}

/** Labels, looks and the place of a design file leave the numbers as they are; its contents do not. */
function keyOf(preparedSettings: PreparedSetting[]): string {
  const decisive = preparedSettings.map((prepared) => {
    const { setting, requirements, columns, table, groupOf } = prepared;
    const design = table?.digest ?? setting.design;
    const groups = setting.signal.ownGroups && groupOf?.join();
    const methods = setting.methods.map((method) => methodIdentity(prepared, method));
    return [
      { ...setting, case: null, swept: null, design, methods, groups },
      requirements,
      columns,
    ];
  });
  return createHash('sha256')
    .update(JSON.stringify([RESULT_FORMAT, decisive]))
    .digest('hex');
}

export async function buildPlan(
  source: ExperimentSource,
  monitor: Monitor,
): Promise<ExperimentPlan> {
  const stated = parseExperiment(source);
  checkRecords(stated.settings);
  const preparation = new Preparation(source, monitor);
  const preparedSettings: PreparedSetting[] = [];
  for (const setting of stated.settings) {
    const requirements = setting.methods.map((method) => requirementsOf(setting, method, stated));
    preparedSettings.push(await preparation.prepare(setting, requirements));
  }
  const experiment = { ...stated, settings: preparedSettings.map(({ setting }) => setting) };
  preparedSettings.forEach(checkMemory);

  const seconds = preparedSettings.reduce(
    (sum, t) => sum + t.setting.replicates * replicateSeconds(t),
    0,
  );
  const bytesPerWorker = Math.max(1, ...preparedSettings.map(workerBytes));
  return {
    experiment,
    preparedSettings,
    key: keyOf(preparedSettings),
    estimate: { seconds, bytesPerWorker, workers: Math.floor(usableBytes() / bytesPerWorker) },
    inputs: [...new Set(stated.settings.flatMap(filesOfSetting))],
    notices: preparation.notices,
  };
}
