/** One replicate's data as rows, to take to another tool. */
import { InputError } from '../model/errors';
import { usesGramSampler } from '../model/experiment-setting';
import { formatCount } from '../model/format';
import type { Monitor } from '../model/monitor';
import { withArena } from '../numerics/arena';
import { drawMatrix, drawResponse } from './designs';
import { drawSignal } from './signal';
import type { Task } from './task';

/** As text, more than this would pass the longest string that JavaScript can hold. */
const MOST_ENTRIES = 20_000_000;

interface ReplicateData {
  names: string[];
  /** By columns. */
  x: Float64Array[];
  y: Float64Array;
  beta: Float64Array;
}

function checkSavable({ n, p, setting }: Task, number: number): void {
  if (usesGramSampler(setting)) {
    throw new InputError(
      'With "sampling": "gram" no X is ever drawn. Use "sampling": "matrix" to save one.',
      { code: 'no-matrix' },
    );
  }
  if (!Number.isInteger(number) || number < 1 || number > setting.replicates) {
    throw new InputError(`The replicates are numbered 1 to ${setting.replicates}, not ${number}.`);
  }
  if (n * p > MOST_ENTRIES) {
    throw new InputError(
      `X has ${formatCount(n * p)} entries, and at most ${formatCount(MOST_ENTRIES)} can be saved.`,
      { code: 'too-large' },
    );
  }
}

/** Draws again just what the methods saw in the replicate of that `number`, counted from 1. */
export function replicateData(task: Task, number: number, monitor: Monitor): ReplicateData {
  checkSavable(task, number);
  return withArena((arena) => {
    const signal = drawSignal(task, number - 1);
    const x = drawMatrix(task, number - 1, arena, monitor);
    const { y } = drawResponse(task, number - 1, arena, x, signal);
    const beta = new Float64Array(task.p);
    signal.columns.forEach((j, k) => (beta[j] = signal.values[k]));
    const names = task.table?.names ?? Array.from(beta, (_, j) => `V${j + 1}`);
    return { names, x: names.map((_, j) => x.column(j).slice()), y: y.slice(), beta };
  });
}
