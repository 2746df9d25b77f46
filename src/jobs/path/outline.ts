/** A path's steps by name, scored against the true variables where they are known. */
import type { Dataset } from '../../data/dataset';
import type { Truth } from '../../data/truth';
import { InputError } from '../../model/errors';
import { listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import type { Discoveries, PathOutline, PathStep } from '../../model/path';
import type { Trace } from './trace';

export function isPenalized({ settings }: Dataset, column: number): boolean {
  return settings.penaltyFactors?.[column] !== 0;
}

export function outlineOf(trace: Trace, dataset: Dataset, truth?: Truth): PathOutline {
  const { n, p, names } = dataset.data;
  const nameOf = (column: number): string => names[column];
  const signals = truth && signalsOf(truth, dataset);
  const countSignals = (columns: number[]): number => columns.filter((j) => signals?.has(j)).length;

  let size = 0;
  let found = 0;
  const steps = trace.steps.map(({ lambda, entered, left }): PathStep => {
    size += entered.length - left.length;
    found += countSignals(entered) - countSignals(left);
    const score = signals && { tpp: found / signals.size, fdp: (size - found) / Math.max(size, 1) };
    return { lambda, entered: entered.map(nameOf), left: left.map(nameOf), size, ...score };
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
    discoveries: signals && discoveriesOf(steps, [...signals].map(nameOf), candidates),
    notices: [...(truth ? truthNotices(truth, dataset) : []), ...trace.notices],
  };
}

/** Unpenalised columns are in every model, so they are no discoveries, true or false. */
function signalsOf({ support }: Truth, dataset: Dataset): Set<number> {
  const signals = new Set(support.filter((column) => isPenalized(dataset, column)));
  if (signals.size === 0) {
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

function discoveriesOf(steps: PathStep[], signals: string[], candidates: number): Discoveries {
  const firstFalse = steps.findIndex(({ fdp = 0 }) => fdp > 0);
  const fullPower = steps.findIndex(({ tpp }) => tpp === 1);
  let signalsBeforeFirstFalse = null;
  if (fullPower >= 0 && (firstFalse < 0 || fullPower < firstFalse)) {
    signalsBeforeFirstFalse = signals.length;
  } else if (firstFalse >= 0) {
    signalsBeforeFirstFalse = steps[firstFalse - 1]?.size ?? 0;
  }
  return {
    signals,
    candidates,
    signalsBeforeFirstFalse,
    fdpAtFullPower: steps[fullPower]?.fdp ?? null,
    perfectRecovery: steps.some(({ tpp, fdp }) => tpp === 1 && fdp === 0),
    maxTpp: steps.reduce((most, { tpp = 0 }) => Math.max(most, tpp), 0),
  };
}
