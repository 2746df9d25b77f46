/** What several methods ask of their context. */
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';

export function penaltyFactor({ settings }: FitContext, column: number): number {
  return settings.penaltyFactors?.[column] ?? 1;
}

/** The columns that can be selected: penalised, not constant, and not a copy of an earlier one. */
export function candidateColumns({ norms, redundant }: DenseDesign): number[] {
  const copies = new Set(redundant);
  return Array.from(norms.keys()).filter((j) => norms[j] > 0 && !copies.has(j));
}

/** For a method without a penalty, to which a factor says only whether a column is always in. */
export function noteUnusedFactors(context: FitContext): void {
  const factors = Array.from(context.settings.penaltyFactors ?? []);
  if (factors.some((factor) => factor !== 0 && factor !== 1 && factor !== Infinity)) {
    const message =
      'This method has no penalty, so the sizes of the penalty factors have no effect. ' +
      'Unpenalised columns are in every model.';
    context.notices.push({ code: 'penalty-factors-unused', message });
  }
}
