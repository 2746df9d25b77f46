/** A path's steps by name, scored against the true variables where they are known. */
import type { Dataset } from '../../data/dataset';
import type { Truth } from '../../data/side-files/truth';
import { PathCounts } from '../../experiments/run/path-counts';
import { InputError } from '../../model/core/errors';
import { listOf } from '../../model/core/format';
import { columnsByGroup, groupsHolding } from '../../model/core/groups';
import type { Notice } from '../../model/core/notice';
import type { PathFacts, PathOutline, PathStep } from '../../model/path/path';
import type { LabelledPath } from '../../methods/on-data';
import { RULES } from '../../model/path/rules';
import { EXACT } from '../../solvers/tolerances';
import { groupsOf, stepsByGroup } from './groups';
import { pathExtent, pathHeadline } from './sentences';

export function isPenalized({ settings }: Dataset, column: number): boolean {
  return settings.penaltyFactors?.[column] !== 0;
}

export function outlineOf(path: LabelledPath, dataset: Dataset, truth?: Truth): PathOutline {
  const { n, p, names } = dataset.data;
  const grouping = groupsOf(path, dataset);
  const nameOf = (unit: number): string => (grouping?.names ?? names)[unit];
  const trueColumns = truth && signalsOf(truth, dataset);
  const signals =
    trueColumns && grouping ? groupsHolding(grouping.groupOf, trueColumns) : trueColumns;
  const changes = grouping ? stepsByGroup(path.steps, grouping) : path.steps;
  const tally = signals && tallyOf(changes, p, signals);

  const steps = changes.map(({ lambda, entered, left, size, proved }, t): PathStep => ({
    lambda,
    entered: entered.map(nameOf),
    left: left.map(nameOf),
    size,
    proved,
    ...tally?.at(t),
  }));

  const groups =
    grouping &&
    columnsByGroup(grouping.groupOf)
      .map((columns, group) => ({
        name: nameOf(group),
        variables: columns.filter((j) => isPenalized(dataset, j)).map((j) => names[j]),
      }))
      .filter(({ variables }) => variables.length > 0);
  const candidates = (groups ?? names.filter((_, column) => isPenalized(dataset, column))).length;
  const facts: PathFacts = {
    n,
    p,
    weights: dataset.report.weights ?? undefined,
    label: path.label,
    shape: path.shape,
    lambdaMax: path.lambdaMax,
    groups,
    steps,
    end: path.end,
    marks: path.selections.map(({ rule, support }) => ({
      label: RULES[rule].label,
      size: support.length,
    })),
    discoveries: signals &&
      tally && {
        signals: Array.from(signals, nameOf),
        candidates,
        signalsBeforeFirstFalse: tally.signalsBeforeFirstFalse(),
        fdpAtFullPower: tally.firstFull < 0 ? null : tally.at(tally.firstFull).fdp,
        perfectRecovery: tally.firstExact >= 0,
        maxTpp: steps.reduce((most, { tpp = 0 }) => Math.max(most, tpp), 0),
      },
    notices: [...(truth ? truthNotices(truth, dataset) : []), ...path.notices],
  };
  return { ...facts, headline: pathHeadline(facts), extent: pathExtent(facts) };
}

/** Unpenalised columns are in every model, so they are no discoveries, true or false. */
export function signalsOf({ support }: Truth, dataset: Dataset): Int32Array {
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

function tallyOf(steps: LabelledPath['steps'], p: number, signals: Int32Array): PathCounts {
  const tally = new PathCounts(p, { columns: signals, values: new Float64Array(signals.length) });
  const support = new Set<number>();
  for (const { lambda, entered, left } of steps) {
    left.forEach((column) => support.delete(column));
    entered.forEach((column) => support.add(column));
    tally.add(lambda, new Int32Array(support));
  }
  return tally;
}

/** How many penalised variables are selected at λ: on a grid, at the point that was solved there. */
export function sizeAt({ shape, steps }: PathFacts, lambda: number): number {
  const above = lambda * (shape === 'grid' ? 1 - EXACT : 1 + EXACT);
  return steps.findLast((step) => (step.lambda ?? 0) > above)?.size ?? 0;
}
