/** Follows one method's path on one replicate, no further than its measures and plots need. */
import type { Measures, TradeoffPath } from '../model/experiment-result';
import { METHODS, type MethodSpec } from '../model/methods';
import type { Monitor } from '../model/monitor';
import type { Notice } from '../model/notice';
import type { SparseVector } from '../model/regression';
import type { Arena } from '../numerics/arena';
import type { DenseDesign } from '../solvers/design';
import type { Ending, Selection, Step } from '../solvers/methods/selection';
import { Discoveries } from './discoveries';
import { type LastSegment, TrueSupport } from './true-support';
import type { SampledDesign } from './sampled-design';

export interface Walk {
  arena: Arena;
  monitor: Monitor;
  design: DenseDesign | SampledDesign;
  beta: SparseVector;
  method: MethodSpec;
  fullPower: boolean;
  tppPoints: number;
  path: 'none' | 'to-full-power' | 'whole';
  /** Falling; empty when nothing is averaged by λ. */
  lambdas: readonly number[];
  /** λ that a rule picked, by the rule's name in `CHOICES`. */
  chosen: Record<string, number>;
  basisPursuit: boolean;
}

/** What one method gave on one replicate. */
export interface Outcome {
  measures: Measures;
  fdpByTpp?: number[];
  byLambda?: TradeoffPath;
  path?: TradeoffPath;
  notices?: Notice[];
}

/** Is told of each step in turn, and says whether there is perfect recovery as soon as it knows. */
type Judge = (step: Step, holdsEverySignal: boolean) => boolean | undefined;

function recoveryJudge({ arena, design, method, monitor }: Walk, found: Discoveries): Judge {
  let last: LastSegment | undefined;
  return (step, holdsEverySignal) => {
    if (found.firstExact >= 0 || found.k === 0) {
      return true;
    }
    if (METHODS[method.name].shape === 'sizes') {
      return step.support.length >= found.k ? false : undefined;
    }
    const lambda = step.lambda ?? 0;
    if (!last && method.name === 'lasso' && holdsEverySignal) {
      const truth = new TrueSupport(arena, design, step.support, found.isSignal, monitor);
      last = truth.lastSegment(lambda);
    }
    // Above its knot the true support could still come with other signs, so the walk goes on.
    return last && (last.recovers || lambda <= last.knot) ? last.recovers : undefined;
  };
}

interface Stop {
  /** Absent when the walk stopped before the path did. */
  ending?: Ending;
  /** The least λ at which the support is known. */
  lambda: number;
  recovered: boolean;
}

function follow(walk: Walk, { steps }: Selection, found: Discoveries): Stop {
  const toEnd = walk.basisPursuit || walk.path === 'whole';
  const lowest = Math.min(walk.lambdas.at(-1) ?? Infinity, ...Object.values(walk.chosen));
  const judge = recoveryJudge(walk, found);
  let recovered: boolean | undefined;
  for (;;) {
    const next = steps.next();
    if (next.done) {
      const lambda = next.value.reason === 'complete' ? 0 : (next.value.lambda ?? 0);
      return { ending: next.value, lambda, recovered: recovered ?? found.k === 0 };
    }
    const step = next.value;
    const lambda = step.lambda ?? 0;
    const holdsEverySignal = found.add(step.lambda, step.support);
    if (walk.fullPower) {
      recovered ??= judge(step, holdsEverySignal);
    }
    const full = found.firstFull >= 0 || found.k === 0;
    const measured = walk.fullPower
      ? full && recovered !== undefined
      : full || found.firstFalse >= 0;
    if (measured && !toEnd && lambda <= lowest) {
      return { lambda, recovered: recovered ?? false };
    }
  }
}

function basisPursuit({ ending }: Stop, found: Discoveries): number | null {
  if (ending?.reason !== 'complete' || !ending.fit) {
    return null;
  }
  const { columns } = ending.fit.coefficients;
  return Number(columns.length === found.k && found.countTrue(columns) === found.k);
}

function choices(walk: Walk, { marks }: Selection, found: Discoveries, stop: Stop): Measures {
  const measures: Measures = {};
  for (const { label, support } of marks) {
    const { tpp, fdp } = found.proportions(found.countTrue(support), support.length);
    measures[`${label.toLowerCase()}Tpp`] = tpp;
    measures[`${label.toLowerCase()}Fdp`] = fdp;
  }
  for (const [name, lambda] of Object.entries(walk.chosen)) {
    const { tpp, fdp } = found.byLambda([lambda], stop.lambda);
    measures[`${name}Tpp`] = tpp[0] ?? null;
    measures[`${name}Fdp`] = fdp[0] ?? null;
  }
  return measures;
}

export function walkPath(walk: Walk, selection: Selection): Outcome {
  const found = new Discoveries(walk.design.p, walk.beta);
  const stop = follow(walk, selection, found);
  const reached = walk.fullPower && found.firstFull >= 0;
  const outcome: Outcome = {
    measures: {
      signals: found.k,
      signalsBeforeFirstFalse: found.signalsBeforeFirstFalse(),
      fdpAtFullPower: reached ? found.at(found.firstFull).fdp : null,
      perfectRecovery: walk.fullPower ? Number(stop.recovered) : null,
      ...choices(walk, selection, found, stop),
    },
  };
  if (walk.basisPursuit) {
    outcome.measures.basisPursuit = basisPursuit(stop, found);
  }
  if (walk.fullPower) {
    outcome.fdpByTpp = found.fdpByTpp(walk.tppPoints);
  }
  if (walk.lambdas.length > 0) {
    outcome.byLambda = found.byLambda(walk.lambdas, stop.lambda);
  }
  if (walk.path !== 'none') {
    outcome.path = found.path(walk.path === 'whole');
  }
  if (selection.notices.length > 0) {
    outcome.notices = selection.notices;
  }
  return outcome;
}
