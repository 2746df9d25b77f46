/** One replicate's data as rows, to take to another tool. */
import { InputError } from '../../model/core/errors';
import { usesGramSampler } from '../spec/setting';
import { formatCount } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import { drawMatrix, drawResponse, responseForm, type ResponseForm } from './designs';
import { drawSignal } from './signal';
import type { PreparedSetting } from '../run/prepared-setting';

/** As text, more than this would pass the longest string that JavaScript can hold. */
const MOST_ENTRIES = 20_000_000;

interface ReplicateData {
  names: string[];
  /** By columns. */
  x: Float64Array[];
  /** Xβ + σz if any method is fitted to that, and otherwise 0s and 1s. */
  y: Float64Array;
  /** The other forms of it that some method is fitted to. */
  otherResponses: [ResponseForm, Float64Array][];
  beta: Float64Array;
}

export function checkSavable({ n, p, setting }: PreparedSetting, number: number): void {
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

/**
 * Draws again just what the methods saw in the replicate of that `number`, counted from 1. By
 * default y comes in each form that one of them is fitted to.
 */
export function replicateData(
  prepared: PreparedSetting,
  number: number,
  monitor: Monitor,
  asked?: ResponseForm[],
): ReplicateData {
  checkSavable(prepared, number);
  return withArena((arena) => {
    const signal = drawSignal(prepared, number - 1);
    const x = drawMatrix(prepared, number - 1, arena, monitor);
    const { setting } = prepared;
    const draw = (form: ResponseForm): Float64Array =>
      drawResponse(setting, form, number - 1, arena, x, signal).y.slice();
    const forms = new Set(asked ?? setting.methods.map((method) => responseForm(setting, method)));
    const main = forms.has('linear') ? 'linear' : 'binary';
    forms.delete(main);
    const otherResponses = [...forms].map((form): [ResponseForm, Float64Array] => [
      form,
      draw(form),
    ]);
    const beta = new Float64Array(prepared.p);
    signal.columns.forEach((j, k) => (beta[j] = signal.values[k]));
    const names = prepared.table?.names ?? Array.from(beta, (_, j) => `V${j + 1}`);
    return {
      names,
      x: names.map((_, j) => x.column(j).slice()),
      y: draw(main),
      otherResponses,
      beta,
    };
  });
}
