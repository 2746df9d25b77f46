/** Measures of a replicate's X, β and y that need no method's path: the two papers' conditions and bounds. */
import { boundForAllPatterns, linearBounds } from '../../checks/compatibility/linear-bound';
import { theoremBound } from '../../checks/compatibility/theorem';
import { BORDERLINE, signDirection } from '../../checks/irrepresentable/theta';
import { ColumnSpan, columnsOutside } from '../../checks/support/span';
import { THEOREM_CONE } from '../../model/checks/check-results';
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import type { Measures, NullGradients } from '../../model/experiment/result';
import type { Arena } from '../../numerics/arena';
import { dot } from '../../numerics/linear';
import type { DenseDesign } from '../../solvers/design';
import type { DrawQuestion, PreparedSetting } from '../run/prepared-setting';
import { isPastLambda, MOST_GRADIENTS, nullGradients } from './shrinkage-noise';

interface Draw {
  prepared: PreparedSetting;
  design: DenseDesign;
  beta: SparseVector;
  arena: Arena;
  monitor: Monitor;
}

/** Of as many signals as are linearly independent. */
function spanOfSignals({ arena, design, beta, monitor }: Draw): ColumnSpan {
  const span = new ColumnSpan(arena, design.x);
  for (const j of beta.columns) {
    monitor();
    span.add(j);
  }
  return span;
}

/** ‖θ‖∞ ≤ 1, as in Theorem 1 of the notes. It fails where the signals are linearly dependent. */
function irrepresentable(draw: Draw): number {
  const { columns, values } = draw.beta;
  if (columns.length === 0) {
    return 1;
  }
  const span = spanOfSignals(draw);
  if (span.size < columns.length) {
    return 0;
  }
  const { theta } = signDirection(span, values.map(Math.sign));
  return Number(columnsOutside(span).every((j) => Math.abs(theta[j]) <= 1 + BORDERLINE));
}

/** Least squares on the signals misses Xβ by the projection of the noise on them. */
function oraclePredictionError(draw: Draw): number {
  const { arena, design, beta } = draw;
  if (beta.columns.length === 0) {
    return 0;
  }
  const span = spanOfSignals(draw);
  const noise = arena.dirtyVector(design.x.rows);
  design.residual(beta, noise);
  const projection = span.combine(span.regress(noise));
  return dot(projection, projection) / design.x.rows;
}

/** With a lower bound on φ² that is proved for this X. Null where none above zero is. */
function theoremTwo(draw: Draw, A: number): number | null {
  const { prepared, design, beta, monitor } = draw;
  const { n, p, variance, setting } = prepared;
  const s = beta.columns.length;
  const span = spanOfSignals(draw);
  if (s === 0 || span.size < s) {
    return null;
  }
  const bounds = linearBounds(design, span, THEOREM_CONE, () => monitor());
  // The theorem's columns have ‖x_j‖² = n, and these have n times the variance.
  const phiSquared = Math.max(...bounds.map(boundForAllPatterns)) / variance;
  return theoremBound({ n, p, s, sigma: setting.sigma, A, phiSquared }).bound;
}

function nullsPastLambda({ design, beta, monitor }: Draw, tpp: number): number | null {
  return (
    nullGradients(design, beta.columns, tpp, monitor)?.ratios.filter(isPastLambda).length ?? null
  );
}

const ANSWERS: Record<DrawQuestion['of'], (draw: Draw, value: number) => number | null> = {
  irrepresentable,
  oraclePredictionError,
  theoremBound: theoremTwo,
  nullsPastLambda,
};

/** What a plot of the shrinkage noise shows. */
export function gradientsToDraw(draw: Draw, tpp: number): NullGradients | undefined {
  const all = nullGradients(draw.design, draw.beta.columns, tpp, draw.monitor);
  const first = (values: number[]): number[] => values.slice(0, MOST_GRADIENTS);
  return all && { columns: first(all.columns), ratios: first(all.ratios) };
}

export function drawMeasureName({ of, value }: { of: string; value?: number }): string {
  return value === undefined ? of : `${of}:${value}`;
}

export function drawMeasures(draw: Draw, questions: readonly DrawQuestion[]): Measures {
  return Object.fromEntries(
    questions.map(({ of, value }) => [
      drawMeasureName({ of, value }),
      ANSWERS[of](draw, value ?? NaN),
    ]),
  );
}
