/** Readies an experiment to run: reads its designs, weighs its cost, and refuses what cannot fit. */
import { createHash } from 'node:crypto';
import { InputError } from '../../model/core/errors';
import { machineBytes } from '../../numerics/address-space';
import type { Experiment, Setting } from '../spec/setting';
import { formatCount, formatNumber } from '../../model/core/format';
import type { DataSource } from '../../model/data/data-options';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { replicateSeconds, workerBytes } from './cost';
import { methodIdentity } from './identity';
import { keyErrors } from '../spec/issue';
import { errorAt, locateKey, parseExperiment, type ExperimentSource } from '../spec/parse';
import { withKeys } from '../spec/remedies';
import { loadPlanted, preparePlanted, type Planted } from '../sampling/planted';
import { simulatedColumn } from '../spec/resolve-setting';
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
  /** The design files that were read. */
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
    const { setting, requirements, columns, table } = prepared;
    const design = table?.digest ?? setting.design;
    const methods = setting.methods.map((method) => methodIdentity(prepared, method));
    return [{ ...setting, case: null, swept: null, design, methods }, requirements, columns];
  });
  return createHash('sha256')
    .update(JSON.stringify([RESULT_FORMAT, decisive]))
    .digest('hex');
}

/** What the reader says is put in the file's terms, and points at the key that names the table. */
async function readDesign(
  source: ExperimentSource,
  setting: Setting,
  table: DataSource,
  monitor: Monitor,
): Promise<Planted> {
  const { keyPath, place } = locateKey(source, setting, ['design', 'path']);
  const within = keyPath.slice(0, -1);
  try {
    const planted = await loadPlanted(table, monitor);
    return { ...planted, notices: planted.notices.map((notice) => withKeys(notice, within)) };
  } catch (error) {
    if (!(error instanceof InputError)) {
      throw error;
    }
    const worded = withKeys(error, within);
    throw new InputError(worded.message, { ...worded, places: [...error.places, place] });
  }
}

export async function buildPlan(
  source: ExperimentSource,
  monitor: Monitor,
): Promise<ExperimentPlan> {
  const experiment = parseExperiment(source);
  checkRecords(experiment.settings);
  const files = new Map<string, Planted>();
  const preparedSettings: PreparedSetting[] = [];
  for (const setting of experiment.settings) {
    const { design, signal, methods } = setting;
    const requirements = methods.map((method) => requirementsOf(setting, method, experiment));
    if (design.kind === 'file') {
      const name = JSON.stringify(design.source);
      const planted =
        files.get(name) ?? (await readDesign(source, setting, design.source, monitor));
      files.set(name, planted);
      try {
        preparedSettings.push(preparePlanted(planted, setting, requirements));
      } catch (error) {
        const [{ path, message }] = keyErrors(error);
        throw errorAt(source, locateKey(source, setting, path).place, {
          code: 'bad-setting',
          message,
        });
      }
    } else {
      const { n, p, variance } = design;
      const named = Array.isArray(signal.positions) ? signal.positions : undefined;
      preparedSettings.push({
        n,
        p,
        variance,
        setting,
        requirements,
        columns: named?.map(simulatedColumn),
      });
    }
  }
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
    inputs: [...new Set([...files.values()].flatMap(({ inputs }) => inputs))],
    notices: [...files.values()].flatMap(({ notices }) => notices),
  };
}
