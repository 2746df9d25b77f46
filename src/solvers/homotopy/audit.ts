import { kernels } from '../../numerics/wasm';
import type { ActiveSet } from './active-set';
import { DRIFT, EXACT, roundingRate } from '../tolerances';
import type { Design, Move, CorrelationTracker } from './tracker';

/**
 * Keeps rounding error from passing for a path. The homotopy's running sums err in proportion to how
 * far the coefficients have moved, which is far only among nearly dependent columns. Whenever a
 * generous estimate of that error nears the tolerance, and at the end of every path, the KKT
 * conditions are checked from the data.
 */
export class Audit {
  private drift = 0;

  constructor(
    private readonly design: Design,
    private readonly tracker: CorrelationTracker,
    private readonly active: ActiveSet,
  ) {}

  /** Whether the solution at the end of the step is exact. */
  passes(step: Move, isLast: boolean): boolean {
    const { size, speed } = this.active;
    const moved = (step.length * speed) / this.design.responseNorm;
    this.drift += roundingRate(size) * moved + 16 * Number.EPSILON;
    if (this.drift <= DRIFT && !isLast) {
      return true;
    }
    this.drift = this.violation(step);
    return this.drift <= EXACT / 2;
  }

  /** The largest KKT violation over ‖x_j‖‖y‖, plus what rounding may hide of it. */
  private violation(step: Move): number {
    const { p, norms, responseNorm, productError = 2 * Number.EPSILON } = this.design;
    const { signs } = this.active;
    const coefficients = this.active.coefficients(step.length);
    const correlations = this.tracker.recompute(coefficients);
    let worst = kernels.largestExcess(correlations.byteOffset, norms.byteOffset, p, step.lambda);
    let bulk = 0;
    coefficients.columns.forEach((j, k) => {
      worst = Math.max(worst, Math.abs(correlations[j] - signs[k] * step.lambda) / norms[j]);
      bulk += Math.abs(coefficients.values[k]) * norms[j];
    });
    return (worst + productError * bulk) / responseNorm;
  }
}
