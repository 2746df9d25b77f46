/** Whether a path ever has exactly the true support, decided as early along it as can be proved. */
import { METHODS, type MethodSpec } from '../methods';
import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import type { DenseDesign } from '../../solvers/design';
import type { Step } from '../../solvers/estimator';
import type { SampledDesign } from '../sampling/sampled-design';
import type { PathCounts } from './path-counts';
import { type LastSegment, TrueSupport } from './true-support';

interface Subject {
  arena: Arena;
  monitor: Monitor;
  design: DenseDesign | SampledDesign;
  method: MethodSpec;
}

/** Is told of each step in turn, and says whether there is perfect recovery as soon as it knows. */
type Judge = (step: Step, holdsEverySignal: boolean) => boolean | undefined;

/** The methods that select what the Lasso does at every λ. */
const LASSO_SUPPORTS = ['lasso', 'relaxed-lasso'];
/** The methods whose every fit has |x_jᵀ(y − Xb)| ≤ λ for all j. */
const BOUNDED_CORRELATIONS = ['mcp', 'scad', 'amp'];

export function recoveryJudge(
  { arena, design, method, monitor }: Subject,
  found: PathCounts,
): Judge {
  let last: LastSegment | undefined;
  let floor: number | undefined;
  return ({ support, ...step }, holdsEverySignal) => {
    if (found.firstExact >= 0) {
      return true;
    }
    if (METHODS[method.name].shape === 'sizes') {
      return support.length >= found.k ? false : undefined;
    }
    const lambda = step.lambda ?? 0;
    const truth = (): TrueSupport =>
      new TrueSupport(arena, design, support, found.isSignal, monitor);
    if (holdsEverySignal && LASSO_SUPPORTS.includes(method.name)) {
      last ??= truth().lastSegment(lambda);
    } else if (holdsEverySignal && BOUNDED_CORRELATIONS.includes(method.name)) {
      floor ??= truth().leastLambda();
    }
    if (floor !== undefined && lambda < floor) {
      return false;
    }
    // Above its knot the true support could still come with other signs, so the walk goes on.
    return last && (last.recovers || lambda <= last.knot) ? last.recovers : undefined;
  };
}
