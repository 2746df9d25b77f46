/** The Lasso's objective under one convention, at any coefficients. All on the sum scale. */
import type { Monitor } from '../../model/core/monitor';
import type { Fit, RegressionData, SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { dot, transposeTimes } from '../../numerics/linear';
import { momentsOf } from '../../numerics/moments';
import { duplicateGroups } from '../../solvers/duplicates';
import { coefficientsAt, type Knot, solvePath } from '../../solvers/path';
import { type FitSettings, prepareProblem, type Problem } from '../../solvers/problem';
import { SIGNIFICANT } from '../../solvers/tolerances';
import { l1Norm, lambdaAtNorm } from '../l1-norm';
import { entriesOf, type ForeignFit, type Rounding } from './rounding';

/** The penalised coefficients of a fit, with the best intercept and unpenalised ones for them. */
export interface Point {
  /** In the units of the problem as solved. */
  solved: SparseVector;
  norm: number;
  /** The residual sum of squares, or the deviance. */
  loss: number;
  /** How fast the fitted mean moves with the linear predictor, on average: 1 for squared error. */
  curvature: number;
}

/** The exact solutions that fits are compared with. */
export interface Solutions {
  /** The least λ whose solution is certified. */
  lowest: number;
  /** Columns that can stand in for each other, so that the solution is not unique. */
  groups: number[][];
  /** The solution at `lambda`, or at `lowest` if that is larger. */
  at(lambda: number): Point;
  /** The solution to compare a point with when its λ is only inferred; itself, if none is known. */
  nearest(point: Point, impliedLambda: number): Point;
  /** The λ at which to weigh the ℓ1 norms in that comparison: zero if they were made equal. */
  weightOfNorm(impliedLambda: number): number;
}

/** For squared error. `LogisticObjective` replaces what differs for a logistic model. */
export class Objective {
  readonly problem: Problem;
  /** ‖y‖ as solved. Never zero. */
  readonly responseNorm: number;
  /** That of the point last evaluated. */
  protected readonly residual: Float64Array;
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

  /** The loss with nothing selected. Never zero. */
  nullLoss(): number {
    return this.responseNorm ** 2;
  }

  /** What glmnet divides the response by before it fits. */
  glmnetScale(): number {
    const { y, weights } = this.data;
    return spreadAbout(y, this.settings.intercept ? momentsOf(y, weights).mean : 0, weights);
  }

  /** From coefficients in the original units. A solver's residue, such as 1e-18, counts as zero. */
  pointOf({ columns, values }: SparseVector): Point {
    const { design, scales } = this.problem;
    const solved = values.map((value, k) => value * scales[columns[k]]);
    const isSelected = (_: number, k: number): boolean =>
      Math.abs(solved[k]) * design.norms[columns[k]] > SIGNIFICANT * this.responseNorm;
    return this.evaluate({
      columns: columns.filter(isSelected),
      values: solved.filter(isSelected),
    });
  }

  /** A point in the original units. */
  fitOf(point: Point): Fit {
    return this.problem.unscale(point.solved);
  }

  /** Xᵀ times the residual. The next call overwrites it. */
  gradient(point: Point): Float64Array {
    this.evaluate(point.solved);
    transposeTimes(this.problem.design.x, this.residual, this.products);
    return this.products;
  }

  /** Half the loss less the dual objective at the residual times `shrink`, without the penalty. */
  lossGap(point: Point, shrink: number): number {
    return 0.5 * (1 - shrink) ** 2 * point.loss;
  }

  /** The exact path, until it has passed each point's ℓ1 norm and each λ. */
  solve(points: Point[], lambdas: number[], monitor: Monitor): Solutions {
    const norm = points.reduce((most, point) => Math.max(most, point.norm), 0);
    const least = lambdas.reduce((found, lambda) => Math.min(found, lambda), Infinity);
    const stop = (knot: Knot): boolean =>
      knot.lambda <= least && l1Norm(knot.coefficients.values) > norm;
    const path = solvePath(this.problem.design, { stop, monitor });
    const lowest = path.end.lambda;
    const at = (lambda: number): Point =>
      this.evaluate(coefficientsAt(path, Math.max(lambda, lowest)));
    const groups = [...path.dependentGroups, ...this.copies()];
    const nearest = (point: Point): Point => at(lambdaAtNorm(path, point.norm));
    return { lowest, groups, at, nearest, weightOfNorm: () => 0 };
  }

  /**
   * The distance from the fit's linear predictor to the one with the best intercept and unpenalised
   * coefficients. What `rounding` can account for is taken off.
   */
  offset(fit: ForeignFit, point: Point, rounding: Rounding): number {
    const { n, x, weights } = this.data;
    const { design, means } = this.problem;
    const best = this.fitOf(point);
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
        allowance += rounding(value) * spreadAbout(column, means[j], weights);
      }
    }
    const centre = this.settings.intercept && !hasIntercept ? momentsOf(shift, weights).mean : 0;
    return Math.sqrt(n) * Math.max(0, spreadAbout(shift, centre, weights) - allowance);
  }

  protected evaluate(solved: SparseVector): Point {
    this.problem.design.residual(solved, this.residual);
    const loss = dot(this.residual, this.residual);
    return { solved, norm: l1Norm(solved.values), loss, curvature: 1 };
  }

  protected copies(): number[][] {
    const { redundant, x, norms } = this.problem.design;
    return redundant.length > 0 ? duplicateGroups(x, norms) : [];
  }
}

/** The root mean square of `values − centre`. */
export function spreadAbout(values: Float64Array, centre: number, weights?: Float64Array): number {
  const { mean, meanRest, sd } = momentsOf(values, weights);
  return Math.hypot(sd, mean - centre + meanRest);
}

/** Twice the objective of `point` above that of `exact`; without a λ, the loss alone. */
export function lossAbove(point: Point, exact: Point, lambda = 0): number {
  return Math.max(0, point.loss - exact.loss + 2 * lambda * (point.norm - exact.norm));
}
