/** Whether a path ever has exactly the true support, decided as early along it as can be proved. */
import { METHODS, type MethodSpec } from '../methods';
import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { l2Norm } from '../../numerics/linear';
import { Refit } from '../../methods/shared/refit';
import { DenseDesign } from '../../solvers/design';
import { EXACT } from '../../solvers/tolerances';
import type { Step } from '../../solvers/estimator';
import type { SampledDesign } from '../sampling/sampled-design';
import type { PathCounts } from './path-counts';
import { type LastSegment, TrueSupport } from './true-support';

interface Subject {
  arena: Arena;
  monitor: Monitor;
  design: DenseDesign | SampledDesign;
  method: MethodSpec;
  /** Each column's group, if the counts are of groups. */
  groupOf?: Int32Array;
}

/** Is told of each step in turn, and says whether there is perfect recovery as soon as it knows. */
type Judge = (step: Step, holdsEverySignal: boolean) => boolean | undefined;

/** The methods that select what the Lasso does at every λ. */
const LASSO_SUPPORTS = ['lasso', 'relaxed-lasso'];
/** The methods whose every fit has |x_jᵀ(y − Xb)| ≤ λ for all j. */
const BOUNDED_CORRELATIONS = ['mcp', 'scad', 'amp'];

/** The methods with a convex penalty, whose residual never grows as λ falls. */
const CONVEX_PENALTIES = ['lasso', 'group-lasso', 'slope'];

/** The least residual norm of a fit on these columns, or 0 if they are dependent. */
function leastResidual(subject: Subject, design: DenseDesign, columns: number[]): number {
  if (columns.length >= design.maxRank) {
    return 0;
  }
  const refit = new Refit(subject, design, columns.length);
  return refit.select(columns) === undefined ? Math.sqrt(refit.solve().rss) : 0;
}

/**
 * For groups, and for SLOPE. An exact model has no columns but those of the true groups, so none is
 * to come once the path holds more columns than they are, or fits better than they can.
 */
function judgeByFit(subject: Subject, found: PathCounts): Judge {
  const { arena, design, method, groupOf } = subject;
  const allowed = [...design.norms.keys()].filter((j) => found.isSignal[groupOf?.[j] ?? j]);
  let least: number | undefined;
  let residual: Float64Array | undefined;
  return (step, holdsEverySignal) => {
    if (found.firstExact >= 0) {
      return true;
    }
    if (METHODS[method.name].shape === 'sizes') {
      return step.support.length >= allowed.length ? false : undefined;
    }
    const isBounded = CONVEX_PENALTIES.includes(method.name) && design instanceof DenseDesign;
    if (!holdsEverySignal || !isBounded) {
      return undefined;
    }
    least ??= leastResidual(subject, design, allowed);
    residual ??= arena.vector(design.x.rows);
    design.residual(step.fit().coefficients, residual);
    return l2Norm(residual) < least - EXACT * design.responseNorm ? false : undefined;
  };
}

export function recoveryJudge(subject: Subject, found: PathCounts): Judge {
  const { arena, design, method, monitor, groupOf } = subject;
  if (groupOf || method.name === 'group-lasso' || method.name === 'slope') {
    return judgeByFit(subject, found);
  }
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
