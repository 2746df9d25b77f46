/**
 * The shrinkage noise of section 3.2 of the paper. The Lasso on the signals alone leaves part of
 * their effect in its residual r. A null whose gradient x_jᵀr is past ±λ would enter beside them.
 */
import type { Monitor } from '../../model/core/monitor';
import type { NullGradients } from '../../model/experiment/result';
import { withArena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import { DenseDesign } from '../../solvers/design';
import { solvePath } from '../../solvers/path';
import { SIGNIFICANT } from '../../solvers/tolerances';
import { signalsFor } from '../run/stated-places';

/** How many nulls' gradients a run keeps to draw. */
export const MOST_GRADIENTS = 2000;

export function isPastLambda(ratio: number): boolean {
  return Math.abs(ratio) > 1 + SIGNIFICANT;
}

/** At the λ where that Lasso first has the share `tpp` of the signals. Undefined if it never has. */
export function nullGradients(
  design: DenseDesign,
  signals: Int32Array,
  tpp: number,
  monitor: Monitor,
): NullGradients | undefined {
  const wanted = signalsFor(tpp, signals.length);
  if (wanted > Math.min(signals.length, design.maxRank)) {
    return undefined;
  }
  return withArena((arena) => {
    const x = new Matrix(arena, design.x.rows, signals.length, 'dirty');
    signals.forEach((j, k) => x.column(k).set(design.x.column(j)));
    const reduced = new DenseDesign(arena, x, design.y, { maxRank: design.maxRank });
    const { end } = solvePath(reduced, {
      monitor,
      stop: ({ coefficients }) => coefficients.columns.length >= wanted,
    });
    if (end.reason !== 'stopped') {
      return undefined;
    }

    const fit = { ...end.coefficients, columns: end.coefficients.columns.map((k) => signals[k]) };
    const gradients = arena.dirtyVector(design.p);
    design.correlations(fit, arena.dirtyVector(x.rows), gradients);
    const isSignal = new Set(signals);
    const columns = [...gradients.keys()].filter((j) => !isSignal.has(j));
    return { columns, ratios: columns.map((j) => gradients[j] / end.lambda) };
  });
}
