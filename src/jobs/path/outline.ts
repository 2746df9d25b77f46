/** A path's steps by name, scored against the true variables where they are known. */
import type { Dataset } from '../../data/dataset';
import type { Truth } from '../../data/truth';
import { Discoveries } from '../../experiments/discoveries';
import { InputError } from '../../model/errors';
import { listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import type { PathOutline, PathStep } from '../../model/path';
import type { Trace } from './trace';

export function isPenalized({ settings }: Dataset, column: number): boolean {
  return settings.penaltyFactors?.[column] !== 0;
}

export function outlineOf(trace: Trace, dataset: Dataset, truth?: Truth): PathOutline {
  const { n, p, names } = dataset.data;
  const nameOf = (column: number): string => names[column];
  const signals = truth && signalsOf(truth, dataset);
  const tally = signals && tallyOf(trace, p, signals);

  let size = 0;
  const steps = trace.steps.map(({ lambda, entered, left }, t): PathStep => {
    size += entered.length - left.length;
    return { lambda, entered: entered.map(nameOf), left: left.map(nameOf), size, ...tally?.at(t) };
  });

  const candidates = names.filter((_, column) => isPenalized(dataset, column)).length;
  return {
    n,
    p,
    label: trace.label,
    shape: trace.shape,
    lambdaMax: trace.lambdaMax,
    steps,
    end: { lambda: trace.end.lambda, reason: trace.end.reason },
    marks: trace.marks.map(({ label, step }) => ({ label, size: steps[step]?.size ?? 0 })),
    discoveries: signals &&
      tally && {
        signals: Array.from(signals, nameOf),
        candidates,
        signalsBeforeFirstFalse: tally.signalsBeforeFirstFalse(),
        fdpAtFullPower: tally.firstFull < 0 ? null : tally.at(tally.firstFull).fdp,
        perfectRecovery: tally.firstExact >= 0,
        maxTpp: steps.reduce((most, { tpp = 0 }) => Math.max(most, tpp), 0),
      },
    notices: [...(truth ? truthNotices(truth, dataset) : []), ...trace.notices],
  };
}

/** Unpenalised columns are in every model, so they are no discoveries, true or false. */
function signalsOf({ support }: Truth, dataset: Dataset): Int32Array {
  const signals = support.filter((column) => isPenalized(dataset, column));
  if (signals.length === 0) {
    throw new InputError(
      'No penalised variable has a nonzero true coefficient, so there is no TPP to measure. ' +
        'Give true coefficients with at least one, or leave them out.',
      { code: 'no-signals' },
    );
  }
  return signals;
}

function truthNotices(truth: Truth, dataset: Dataset): Notice[] {
  const forced = dataset.data.names.filter((_, column) => !isPenalized(dataset, column));
  const message = `TPP and FDP leave out the unpenalised ${listOf(forced)}, which every model has.`;
  return [
    ...truth.notices,
    ...(forced.length > 0 ? [{ code: 'unpenalized-unscored', message }] : []),
  ];
}

function tallyOf({ steps }: Trace, p: number, signals: Int32Array): Discoveries {
  const tally = new Discoveries(p, { columns: signals, values: new Float64Array(signals.length) });
  const support = new Set<number>();
  for (const { lambda, entered, left } of steps) {
    left.forEach((column) => support.delete(column));
    entered.forEach((column) => support.add(column));
    tally.add(lambda, new Int32Array(support));
  }
  return tally;
}
