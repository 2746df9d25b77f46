/** Readies an experiment to run: reads its designs, weighs its cost, and refuses what cannot fit. */
import { createHash } from 'node:crypto';
import { totalmem } from 'node:os';
import { InputError } from '../model/errors';
import type { Experiment, Setting } from '../model/experiment-setting';
import { formatCount, formatNumber } from '../model/format';
import type { Monitor } from '../model/monitor';
import type { Notice } from '../model/notice';
import { replicateSeconds, workerBytes } from './cost';
import { keyErrors } from './issue';
import { parseExperiment, settingError, type ExperimentSource } from './parse';
import { loadPlanted, plantedTask, type Planted } from './planted';
import { simulatedColumn } from './setting';
import { needsOf, type Task } from './task';

const SOLVER_BYTES = 2 ** 32;
const MOST_RECORDS = 1_000_000;

export interface Plan {
  experiment: Experiment;
  /** Beside the experiment's settings. */
  tasks: Task[];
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
  return 0.75 * Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

function checkMemory(task: Task): void {
  const limit = Math.min(SOLVER_BYTES, usableBytes());
  const bytes = workerBytes(task);
  if (bytes <= limit) {
    return;
  }
  const { design } = task.setting;
  const remedy =
    design.kind === 'gaussian' && design.sampling === 'matrix'
      ? 'Use a smaller n or p or, for the Lasso alone, "sampling": "gram", which never holds X.'
      : 'Use a smaller design, or fewer signals.';
  throw new InputError(
    `One replicate at n = ${formatCount(task.n)} and p = ${formatCount(task.p)} needs about ` +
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
function keyOf(tasks: Task[]): string {
  const decisive = tasks.map(({ setting, needs, columns, table }) => [
    { ...setting, case: null, swept: null, design: table?.digest ?? setting.design },
    needs,
    columns,
  ]);
  return createHash('sha256').update(JSON.stringify(decisive)).digest('hex');
}

export async function buildPlan(source: ExperimentSource, monitor: Monitor): Promise<Plan> {
  const experiment = parseExperiment(source);
  checkRecords(experiment.settings);
  const files = new Map<string, Planted>();
  const tasks: Task[] = [];
  for (const setting of experiment.settings) {
    const { design, signal, methods } = setting;
    const needs = methods.map((method) => needsOf(setting, method, experiment));
    if (design.kind === 'file') {
      const name = JSON.stringify(design.source);
      const planted = files.get(name) ?? (await loadPlanted(design.source, monitor));
      files.set(name, planted);
      try {
        tasks.push(plantedTask(planted, setting, needs));
      } catch (error) {
        throw settingError(source, setting, keyErrors(error)[0]);
      }
    } else {
      const { n, p, variance } = design;
      const named = Array.isArray(signal.positions) ? signal.positions : undefined;
      tasks.push({ n, p, variance, setting, needs, columns: named?.map(simulatedColumn) });
    }
  }
  tasks.forEach(checkMemory);

  const seconds = tasks.reduce((sum, t) => sum + t.setting.replicates * replicateSeconds(t), 0);
  const bytesPerWorker = Math.max(1, ...tasks.map(workerBytes));
  return {
    experiment,
    tasks,
    key: keyOf(tasks),
    estimate: { seconds, bytesPerWorker, workers: Math.floor(usableBytes() / bytesPerWorker) },
    inputs: [...new Set([...files.values()].map(({ path }) => path))],
    notices: [...files.values()].flatMap(({ notices }) => notices),
  };
}
