import type { SparseVector } from '../../model/core/regression';
import type { Problem } from '../../solvers/problem';
import { SIGNIFICANT } from '../../solvers/tolerances';
import type { FitContext, Steps } from '../../solvers/estimator';
import { penaltyFactor } from './context';

/** Estimates as solved, without those that are zero but for rounding. */
export function withoutZeros({ design }: Problem, { columns, values }: SparseVector): SparseVector {
  const isNonzero = (_: number, k: number): boolean =>
    Math.abs(values[k]) * design.norms[columns[k]] > SIGNIFICANT * design.responseNorm;
  return { columns: columns.filter(isNonzero), values: values.filter(isNonzero) };
}

/** The sizes of estimates as solved, in standard deviations if standardised, whatever the penalty. */
export function sizesOf(context: FitContext, { columns, values }: SparseVector): Float64Array {
  return values.map((value, k) => Math.abs(value) / penaltyFactor(context, columns[k]));
}

/** Step i keeps the i largest estimates as they are. Among equals the earliest column comes first. */
export function* orderedSteps(
  context: FitContext,
  problem: Problem,
  estimates: SparseVector,
): Steps {
  const nonzero = withoutZeros(problem, estimates);
  const sizes = sizesOf(context, nonzero);
  const order = Array.from(sizes.keys()).sort(
    (a, b) => sizes[b] - sizes[a] || nonzero.columns[a] - nonzero.columns[b],
  );
  const columns = Int32Array.from(order, (k) => nonzero.columns[k]);
  const values = Float64Array.from(order, (k) => nonzero.values[k]);
  for (let size = 0; size <= order.length; size++) {
    const support = columns.subarray(0, size);
    const kept = { columns: support, values: values.subarray(0, size) };
    yield { lambda: null, support, fit: () => problem.toFit(kept) };
  }
  return { lambda: null, reason: 'complete' };
}
