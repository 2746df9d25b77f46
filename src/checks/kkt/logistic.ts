/** The logistic Lasso's objective: half the deviance plus λ‖b‖₁, for a response of zeros and ones. */
import { estimatorOf } from '../../methods/spec';
import type { Monitor } from '../../model/core/monitor';
import type { Fit, RegressionData, SparseVector } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { axpy, combineColumns, dot } from '../../numerics/linear';
import { fitPath } from '../../solvers/data-path';
import { deviance } from '../../solvers/family';
import type { FitSettings } from '../../solvers/problem';
import { l1Norm } from '../l1-norm';
import { Objective, type Point, type Solutions } from './objective';

const NOTHING: SparseVector = { columns: new Int32Array(), values: new Float64Array() };

/** Newton's method needs about six. Only a fit whose classes are separated takes them all. */
const MOST_STEPS = 100;
/** No step moves the log-odds of a row by more than this, so that it cannot overshoot. */
const LONGEST_STEP = 2;
const SETTLED = 1e-12;
/** Values of λ at which the exact solver warms up on its way down. */
const WARM_UPS = 10;

/** The column of ones, among the columns that carry no penalty. */
const INTERCEPT = -1;

export class LogisticObjective extends Objective {
  /** The intercept and the unpenalised columns, centred where there is an intercept. */
  private readonly free: { column: number; values: Float64Array }[];
  /** Their coefficients at the point last evaluated. */
  private readonly freeValues: Float64Array;
  /** The rows' weights, and their roots, by which `residual` is multiplied as the design is. */
  private readonly weights: Float64Array;
  private readonly roots: Float64Array;
  private readonly predictor: Float64Array;
  /** Each times its row's weight. */
  private readonly variances: Float64Array;
  private readonly scratch: Float64Array;

  constructor(arena: Arena, data: RegressionData, settings: FitSettings) {
    super(arena, data, settings);
    const { n, x } = data;
    const { means, freeColumns, weights } = this.problem;
    this.weights = weights?.values ?? new Float64Array(n).fill(1);
    this.roots = weights?.roots ?? this.weights;
    this.free = freeColumns.map((column) => {
      const raw = x.subarray(column * n, (column + 1) * n);
      return { column, values: arena.copyOf(raw.map((value) => value - means[column])) };
    });
    if (settings.intercept) {
      this.free.push({ column: INTERCEPT, values: arena.vector(n).fill(1) });
    }
    this.freeValues = new Float64Array(this.free.length);
    this.predictor = arena.vector(n);
    this.variances = arena.vector(n);
    this.scratch = arena.vector(n);
  }

  override nullLoss(): number {
    return this.evaluate(NOTHING).loss || 1;
  }

  override glmnetScale(): number {
    return 1;
  }

  override fitOf(point: Point): Fit {
    const { scales, means } = this.problem;
    const { columns, values } = point.solved;
    this.evaluate(point.solved);
    const entries = new Map(Array.from(columns, (j, k) => [j, values[k] / scales[j]]));
    this.free.forEach(({ column }, k) => entries.set(column, this.freeValues[k]));

    let intercept = entries.get(INTERCEPT) ?? 0;
    entries.delete(INTERCEPT);
    entries.forEach((value, j) => (intercept -= value * means[j]));
    const coefficients = {
      columns: Int32Array.from(entries.keys()),
      values: Float64Array.from(entries.values()),
    };
    return { intercept, coefficients };
  }

  /** The Kullback–Leibler divergence of the fitted probabilities from the dual point's. */
  override lossGap(point: Point, shrink: number): number {
    this.evaluate(point.solved);
    let gap = 0;
    this.data.y.forEach((response, i) => {
      const miss = shrink * Math.abs(this.residual[i] / this.roots[i]);
      const weight = this.weights[i];
      const [hit, missed] = [response, 1 - response].map((y) => deviance(y, this.predictor[i]) / 2);
      gap += miss > 0 ? weight * miss * (Math.log(miss) + missed) : 0;
      gap += miss < 1 ? weight * (1 - miss) * (Math.log1p(-miss) + hit) : 0;
    });
    return gap;
  }

  /** There is no exact path, so it solves at each λ. */
  override solve(_points: Point[], lambdas: number[], monitor: Monitor): Solutions {
    const { n } = this.data;
    const start = this.evaluate(NOTHING);
    const lambdaMax = this.gradient(start).reduce((most, c) => Math.max(most, Math.abs(c)), 0);
    const wanted = lambdas.filter((lambda) => lambda > 0 && lambda < lambdaMax);
    const known = new Map([[lambdaMax, start]]);

    if (wanted.length > 0) {
      const path = fitPath(this.data, this.settings, {
        estimator: estimatorOf({ name: 'logistic-lasso', points: WARM_UPS }),
        lambdas: wanted.map((lambda) => lambda / n),
        minRatio: wanted.reduce((least, lambda) => Math.min(least, lambda)) / lambdaMax,
        monitor,
      });
      const fits = new Map(path.fits.map((fit) => [fit.position, fit.coefficients]));
      for (const lambda of wanted) {
        const coefficients = fits.get(lambda / n);
        if (coefficients) {
          known.set(lambda, this.pointOf(coefficients));
        }
      }
    }
    const lowest = [...known.keys()].reduce((least, lambda) => Math.min(least, lambda));
    const at = (lambda: number): Point => known.get(Math.max(lambda, lowest)) ?? start;
    return {
      lowest,
      groups: this.copies(),
      at,
      nearest: (point, implied) => known.get(implied) ?? point,
      weightOfNorm: (implied) => implied,
    };
  }

  /** Finds the best intercept and unpenalised coefficients by Newton's method. */
  protected override evaluate(solved: SparseVector): Point {
    const { predictor, scratch, weights } = this;
    this.freeValues.fill(0);
    this.predict(solved);
    this.updateResidual();
    for (let step = 0; step < MOST_STEPS && this.free.length > 0; step++) {
      const direction = this.newtonDirection();
      scratch.fill(0);
      this.free.forEach(({ values }, k) => axpy(direction[k], values, scratch));
      const length = scratch.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
      if (!(length > SETTLED && length < Infinity)) {
        break;
      }
      const share = Math.min(1, LONGEST_STEP / length);
      direction.forEach((value, k) => (this.freeValues[k] += share * value));
      axpy(share, scratch, predictor);
      this.updateResidual();
    }
    const loss = this.data.y.reduce((sum, y, i) => sum + weights[i] * deviance(y, predictor[i]), 0);
    const curvature = this.variances.reduce((sum, value) => sum + value) / this.data.n;
    return { solved, norm: l1Norm(solved.values), loss, curvature };
  }

  /** From the columns as given, since those as solved have lost their unpenalised part. */
  private predict({ columns, values }: SparseVector): void {
    const { n, x } = this.data;
    const { design, scales, means } = this.problem;
    if (this.free.every(({ column }) => column === INTERCEPT)) {
      combineColumns(design.x, columns, values, this.predictor);
      return this.roots.forEach((root, i) => (this.predictor[i] /= root));
    }
    this.predictor.fill(0);
    columns.forEach((j, k) => {
      for (let i = 0; i < n; i++) {
        this.predictor[i] += ((x[j * n + i] - means[j]) * values[k]) / scales[j];
      }
    });
  }

  private updateResidual(): void {
    this.data.y.forEach((response, i) => {
      const sign = 2 * response - 1;
      const miss = 1 / (1 + Math.exp(sign * this.predictor[i]));
      this.residual[i] = this.roots[i] * sign * miss;
      this.variances[i] = this.weights[i] * miss * (1 - miss);
    });
  }

  private newtonDirection(): Float64Array {
    const { free, scratch, variances, residual, roots } = this;
    return withArena((arena) => {
      const hessian = new Cholesky(arena);
      free.forEach(({ values }, k) => {
        scratch.set(values.map((value, i) => value * variances[i]));
        const products = free.slice(0, k + 1).map((other) => dot(other.values, scratch));
        hessian.append(products, products[k]);
      });
      const direction = arena.vector(free.length);
      scratch.set(residual.map((value, i) => value * roots[i]));
      const gradient = free.map(({ values }) => dot(values, scratch));
      hessian.solve(gradient, direction);
      return direction.slice();
    });
  }
}
