/** Another tool's fits, set beside the exact path of one convention. All on the sum scale. */
import type { Monitor } from '../../model/monitor';
import type { RegressionData, SparseVector } from '../../model/regression';
import type { Arena } from '../../numerics/arena';
import { dot } from '../../numerics/linear';
import { coefficientsAt, type Knot, type LassoPath, solvePath } from '../../solvers/path';
import { type FitSettings, prepareProblem, type Problem } from '../../solvers/problem';
import { SIGNIFICANT } from '../../solvers/tolerances';
import { l1Norm, lambdaAtNorm, rssAtKnot } from '../l1-norm';
import { entriesOf, type ForeignFit, type Rounding } from './rounding';

/** The penalised coefficients of a fit, in the units of the problem as solved. */
export interface Point {
  solved: SparseVector;
  norm: number;
  /** With the best intercept and unpenalised coefficients. */
  rss: number;
}

export class Trial {
  readonly problem: Problem;
  /** ‖y‖ as solved, which every tolerance is relative to. Never zero. */
  readonly responseNorm: number;
  private readonly residual: Float64Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    readonly data: RegressionData,
    readonly settings: FitSettings,
  ) {
    this.problem = prepareProblem(arena, data, settings);
    this.responseNorm = this.problem.design.responseNorm || Math.abs(data.y[0]) || 1;
    this.residual = arena.vector(data.n);
    this.products = arena.vector(data.p);
  }

  /** From coefficients in the original units. A solver's residue, such as 1e-18, counts as zero. */
  pointOf({ columns, values }: SparseVector): Point {
    const { design, scales } = this.problem;
    const solved = values.map((value, k) => value * scales[columns[k]]);
    const isSelected = (_: number, k: number): boolean =>
      Math.abs(solved[k]) * design.norms[columns[k]] > SIGNIFICANT * this.responseNorm;
    return this.point({ columns: columns.filter(isSelected), values: solved.filter(isSelected) });
  }

  /** Xᵀ(y − Xb). The next call overwrites it. */
  gradient(point: Point): Float64Array {
    this.problem.design.correlations(point.solved, this.residual, this.products);
    return this.products;
  }

  /** The exact path, until it has passed the ℓ1 norm `norm` and `lambda`, or until `giveUp`. */
  path(
    { norm, lambda }: { norm: number; lambda: number },
    monitor: Monitor,
    giveUp?: (knot: Point) => boolean,
  ): LassoPath {
    const stop = (knot: Knot): boolean =>
      (knot.lambda <= lambda && l1Norm(knot.coefficients.values) > norm) ||
      (giveUp?.(this.knotPoint(knot)) ?? false);
    return solvePath(this.problem.design, { stop, monitor });
  }

  /** The exact solution at `lambda`; without one, that with the ℓ1 norm of `point`. */
  rival(path: LassoPath, point: Point, lambda?: number): Point {
    const at = Math.max(lambda ?? lambdaAtNorm(path, point.norm), path.end.lambda);
    return this.point(coefficientsAt(path, at));
  }

  /**
   * The squared distance from the fit's fitted values to those with the best intercept and
   * unpenalised coefficients, which adds to its RSS. What `rounding` can account for is taken off.
   */
  offset(fit: ForeignFit, point: Point, rounding: Rounding): number {
    const { n, x } = this.data;
    const { design, means } = this.problem;
    const best = this.problem.unscale(point.solved);
    const given = entriesOf(fit.coefficients);
    const wanted = entriesOf(best.coefficients);
    const hasIntercept = fit.intercept !== undefined;

    const shift = new Float64Array(n).fill((fit.intercept ?? 0) - best.intercept);
    let allowance = hasIntercept ? rounding(fit.intercept ?? 0) : 0;
    for (const j of new Set([...given.keys(), ...wanted.keys()])) {
      const value = given.get(j) ?? 0;
      allowance += hasIntercept ? rounding(value) * Math.abs(means[j]) : 0;
      if (design.norms[j] === 0) {
        const column = x.subarray(j * n, (j + 1) * n);
        const difference = value - (wanted.get(j) ?? 0);
        column.forEach((entry, i) => (shift[i] += difference * entry));
        allowance += rounding(value) * spreadAbout(column, means[j]);
      }
    }
    const centre = this.settings.intercept && !hasIntercept ? meanOf(shift) : 0;
    return n * Math.max(0, spreadAbout(shift, centre) - allowance) ** 2;
  }

  private point(solved: SparseVector): Point {
    this.problem.design.residual(solved, this.residual);
    return { solved, norm: l1Norm(solved.values), rss: dot(this.residual, this.residual) };
  }

  private knotPoint(knot: Knot): Point {
    const solved = knot.coefficients;
    return { solved, norm: l1Norm(solved.values), rss: rssAtKnot(this.problem.design, knot) };
  }
}

export function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The root mean square of `values − centre`. */
export function spreadAbout(values: Float64Array, centre: number): number {
  let sum = 0;
  for (const value of values) {
    sum += (value - centre) ** 2;
  }
  return Math.sqrt(sum / values.length);
}

/** Twice the objective of `point` above that of `rival`; without a λ, the RSS alone. */
export function lossAbove(point: Point, rival: Point, lambda = 0): number {
  return Math.max(0, point.rss - rival.rss + 2 * lambda * (point.norm - rival.norm));
}
