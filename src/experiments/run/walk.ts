/** Follows one method's path on one replicate, no further than its measures and plots need. */
import type { Cut, Measures, NullGradients, TradeoffPath } from '../../model/experiment/result';
import { COUNTS, countsOf, measureName, measuresAt, type Place } from '../measures/quantities';
import { METHODS, type MethodSpec } from '../methods';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import type { SparseVector } from '../../model/core/regression';
import type { Selection } from '../../model/path/rules';
import type { Arena } from '../../numerics/arena';
import type { DenseDesign } from '../../solvers/design';
import type { Ending, Steps } from '../../solvers/estimator';
import type { StartedMethod } from '../methods/start';
import { PathCounts, unitsOf } from './path-counts';
import { recoveryJudge } from './perfect-recovery';
import { type PlaceReader, placeReaders } from './stated-places';
import type { SampledDesign } from '../sampling/sampled-design';

export interface Walk {
  arena: Arena;
  monitor: Monitor;
  design: DenseDesign | SampledDesign;
  beta: SparseVector;
  /** Each column's group, if discoveries are counted by group. */
  groupOf?: Int32Array;
  method: MethodSpec;
  fullPower: boolean;
  tppPoints: number;
  path: 'none' | 'to-full-power' | 'whole';
  /** Falling; empty when nothing is averaged by λ. */
  lambdas: readonly number[];
  places?: readonly Place[];
  basisPursuit: boolean;
}

/** What one method gave on one replicate. */
export interface Outcome {
  measures: Measures;
  cut?: Cut;
  fdpByTpp?: number[];
  byLambda?: TradeoffPath;
  path?: TradeoffPath;
  gradients?: NullGradients;
  notices?: Notice[];
}

interface Stop {
  /** Absent when the walk stopped before the path did. */
  ending?: Ending;
  /** The least λ at which the support is known. */
  lambda: number;
  /** Whether there is perfect recovery, if the walk has shown that either way. */
  recovered?: boolean;
}

/** Whether the path has no more to give. Any other ending leaves the rest of it unknown. */
function isFinished({ reason }: Ending): boolean {
  return reason === 'complete' || reason === 'saturated';
}

/** The least λ at which the support is asked for. */
function lowestLambda({ lambdas }: Walk): number {
  return lambdas.at(-1) ?? Infinity;
}

/** Draws steps until every question is answered, and no more. */
function follow(walk: Walk, steps: Steps, found: PathCounts, readers: PlaceReader[]): Stop {
  const toEnd = walk.basisPursuit || walk.path === 'whole';
  const lowest = lowestLambda(walk);
  const judge = recoveryJudge(walk, found);
  let recovered = found.k === 0 ? true : undefined;
  for (;;) {
    const next = steps.next();
    if (next.done) {
      const ending = next.value;
      return { ending, lambda: isFinished(ending) ? 0 : (ending.lambda ?? 0), recovered };
    }
    const step = next.value;
    const lambda = step.lambda ?? 0;
    const selected = unitsOf(step.support, walk.groupOf);
    const holdsEverySignal = found.add(step.lambda, selected);
    for (const reader of readers) {
      reader.see(found.latestSignals ?? 0, selected.length);
    }
    if (walk.fullPower) {
      recovered ??= judge(step, holdsEverySignal);
    }
    const full = found.firstFull >= 0 || found.k === 0;
    const measured = walk.fullPower
      ? full && recovered !== undefined
      : full || found.firstFalse >= 0;
    if (measured && !toEnd && lambda <= lowest && readers.every(({ isSettled }) => isSettled)) {
      return { lambda, recovered };
    }
  }
}

function basisPursuit({ groupOf }: Walk, { ending }: Stop, found: PathCounts): number | null {
  if (ending?.reason !== 'complete' || !ending.fit) {
    return null;
  }
  const columns = unitsOf(ending.fit.coefficients.columns, groupOf);
  return Number(columns.length === found.k && found.countTrue(columns) === found.k);
}

/** A measure that the path was cut too short to settle is null, and has bounds instead. */
function pathMeasures(
  walk: Walk,
  found: PathCounts,
  stop: Stop,
  readers: PlaceReader[],
): Pick<Outcome, 'measures' | 'cut'> {
  const { k, firstFull, latestSignals = 0 } = found;
  const cutBy = stop.ending && !isFinished(stop.ending) ? stop.ending.reason : undefined;
  const measures: Measures = {
    signalsBeforeFirstFalse: null,
    fdpAtFullPower: null,
    perfectRecovery: null,
  };
  const bounds: Cut['bounds'] = {};
  const record = (
    name: string,
    seen: number | null,
    ifNever: number | null,
    range: [number, number],
  ): void => {
    measures[name] = seen ?? (cutBy ? null : ifNever);
    if (seen === null && cutBy) {
      bounds[name] = range;
    }
  };

  record('signalsBeforeFirstFalse', found.signalsBeforeFirstFalse(), latestSignals, [
    latestSignals,
    k,
  ]);
  if (walk.fullPower) {
    record(
      'perfectRecovery',
      stop.recovered === undefined ? null : Number(stop.recovered),
      0,
      [0, 1],
    );
  }
  if (walk.fullPower && k > 0) {
    const fdp = firstFull >= 0 ? found.at(firstFull).fdp : null;
    record('fdpAtFullPower', fdp, null, [0, 1 - k / found.p]);
  }
  if (walk.basisPursuit) {
    record('basisPursuit', basisPursuit(walk, stop, found), null, [0, 1]);
  }
  for (const reader of readers) {
    const read = reader.read(cutBy !== undefined);
    Object.assign(measures, read.measures);
    Object.assign(bounds, read.bounds);
  }

  const leftOpen =
    Object.keys(bounds).length > 0 || stop.lambda > lowestLambda(walk) || walk.path === 'whole';
  return { measures, cut: cutBy && leftOpen ? { reason: cutBy, bounds } : undefined };
}

/** The least and the most that a rule's counts could be. A larger model need not hold a smaller. */
function openCounts(rule: Selection['rule'], { k, p }: PathCounts): Cut['bounds'] {
  const ofSignals = { tpp: [0, 1], true: [0, k] } satisfies Cut['bounds'];
  const ofNulls = { fdp: [0, 1], false: [0, p - k], size: [0, p] } satisfies Cut['bounds'];
  return measuresAt(rule, { ...(k > 0 && ofSignals), ...ofNulls });
}

/** The counts of each rule's selection. Those that an open choice leaves unknown are null. */
function ruleMeasures(selections: Selection[], found: PathCounts): Measures {
  const measures: Measures = {};
  for (const { rule, support, cutBy } of selections) {
    const counts = countsOf(found.countTrue(support), support.length, found.k);
    const open = cutBy ? openCounts(rule, found) : {};
    for (const quantity of COUNTS) {
      const name = measureName(quantity, rule);
      measures[name] = name in open ? null : counts[quantity];
    }
  }
  return measures;
}

/** Adds the rules whose choice is open. */
function withOpenRules(
  cut: Cut | undefined,
  selections: Selection[],
  found: PathCounts,
): Cut | undefined {
  let whole = cut;
  for (const { rule, cutBy } of selections) {
    if (cutBy) {
      whole ??= { reason: cutBy, bounds: {} };
      Object.assign(whole.bounds, openCounts(rule, found));
    }
  }
  return whole;
}

export function walkPath(walk: Walk, { steps, selections, notices }: StartedMethod): Outcome {
  const { design, beta, groupOf } = walk;
  const count = groupOf ? new Set(groupOf).size : design.p;
  const found = new PathCounts(count, { ...beta, columns: unitsOf(beta.columns, groupOf) });
  const onlyGrows = METHODS[walk.method.name].shape === 'sizes';
  const readers = placeReaders(walk.places ?? [], found, onlyGrows);
  const stop = follow(walk, steps, found, readers);
  const selected = ruleMeasures(
    selections.map((each) => ({ ...each, support: unitsOf(each.support, groupOf) })),
    found,
  );
  if (found.latestSignals === undefined && selections.length > 0) {
    // The method is a selection alone, and has no path to measure.
    return { measures: { signals: found.k, ...selected }, notices };
  }
  const { measures, cut } = pathMeasures(walk, found, stop, readers);
  return {
    measures: { signals: found.k, ...measures, ...selected },
    cut: withOpenRules(cut, selections, found),
    fdpByTpp: walk.fullPower ? found.fdpByTpp(walk.tppPoints) : [],
    byLambda: found.byLambda(walk.lambdas, stop.lambda),
    path: walk.path === 'none' ? undefined : found.path(walk.path === 'whole'),
    notices,
  };
}
