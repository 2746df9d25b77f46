import type { Fit } from '../../model/core/regression';
import type { DenseDesign } from '../../solvers/design';
import { EXACT } from '../../solvers/tolerances';
import type { GridSolver } from '../shared/grid';
import { notApplicable } from '../method';
import { Screen } from '../shared/screen';
import type { FitContext } from '../../solvers/estimator';
import { Descent } from './descent';
import { Likelihood } from './likelihood';

const MAX_STEPS = 5000;
/** Log-odds this large without any penalised column mean that the maximum does not exist. */
const SEPARATED = 20;
/** In points of the grid: as far as the path is close to straight. */
const FARTHEST_WEIGHTS = 8;

/** A solved point of the path. */
interface Point {
  lambda: number;
  columns: Int32Array;
  /** By column, and zero but for those. */
  values: Float64Array;
}

/** An active-set method. Each solution is certified by the KKT conditions of every column. */
export class LogisticSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  /** The classes are then separated, and each is predicted all but surely. */
  readonly negligible = 1e-5;
  private readonly model: Likelihood;
  private readonly descent: Descent;
  private readonly screen: Screen;
  /** Of a correlation, over ‖x_j‖. */
  private readonly tolerance: number;
  /** The latest first. */
  private readonly recent: Point[] = [];
  /** In points of the grid. */
  private hessianAge = 0;

  constructor(private readonly context: FitContext) {
    const { arena, data } = context;
    const model = new Likelihood(context);
    this.model = model;
    this.design = model.design;
    this.residual = model.residual;
    // √n/2 is the norm of the residual at even odds.
    this.tolerance = (EXACT * Math.sqrt(data.n)) / 4;
    this.descent = new Descent(arena, model);
    this.screen = new Screen(arena, model.x, model.norms, model.candidates, this.tolerance);
    this.fitUnpenalized();
    this.lambdaMax = model.candidates.reduce((largest, j) => {
      const size = Math.abs(model.correlation(j));
      return size > this.tolerance * model.norms[j] ? Math.max(largest, size) : largest;
    }, 0);
  }

  solve(lambda: number): boolean {
    const { descent, tolerance } = this;
    this.extrapolate(lambda);
    let lookAt = Infinity;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      this.context.monitor();
      const worst = descent.measure(lambda);
      // Newcomers are sought at the start, after a digit's gain until none come, and at the end.
      if (worst <= lookAt) {
        const known = descent.size;
        if (this.admitViolators(lambda)) {
          lookAt = descent.measure(lambda, known) / 20;
        } else if (worst <= tolerance) {
          this.remember(lambda);
          return true;
        } else {
          lookAt = steps === 0 ? Math.max(tolerance, worst / 20) : tolerance;
        }
      }
      descent.step(lambda);
    }
    return false;
  }

  support(): Int32Array {
    const { active, signs, values } = this.descent;
    return active.filter((_, k) => signs[k] * values[k] > 0);
  }

  fit(): Fit {
    const { columns, values } = this.recent[0];
    const { p } = this.design;
    return this.model.toFit(
      columns.filter((j) => j < p && values[j] !== 0),
      values,
    );
  }

  private remember(lambda: number): void {
    const { descent, recent, model } = this;
    const oldest = recent.length === 2 ? recent.pop() : undefined;
    const values = oldest?.values ?? new Float64Array(model.x.columns);
    oldest?.columns.forEach((j) => (values[j] = 0));
    const columns = descent.active.slice();
    for (let k = 0; k < columns.length; k++) {
      values[columns[k]] = descent.values[k];
    }
    recent.unshift({ lambda, columns, values });
  }

  private fitUnpenalized(): void {
    const { descent, model } = this;
    descent.admit(model.unpenalized, () => 0);
    descent.restart();
    let steps = 0;
    while (descent.measure(0) > this.tolerance / 1000 && steps++ < MAX_STEPS) {
      this.context.monitor();
      descent.step(0);
    }
    const missed = model.residual.filter((miss) => Math.abs(miss) > Math.exp(-SEPARATED));
    if (missed.length < model.residual.length && this.keepsGrowing()) {
      throw notApplicable(
        'The logistic Lasso has no solution: the intercept and unpenalised columns alone predict ' +
          'some responses with certainty. It needs both values in the response, and in each fold, ' +
          'and a penalty on any column that separates them.',
      );
    }
  }

  /** At a true maximum Newton's step vanishes with the gradient. Under separation it does not. */
  private keepsGrowing(): boolean {
    const before = this.model.predictor.slice();
    for (let steps = 0; steps < 20; steps++) {
      this.descent.measure(0);
      this.descent.step(0);
    }
    return this.model.predictor.some((value, i) => !(Math.abs(value - before[i]) < 1e-3));
  }

  /** Starts from the line in log λ through the last two solutions, if this λ is near enough. */
  private extrapolate(lambda: number): void {
    const { descent } = this;
    const [last, before] = this.recent;
    const reach = before && Math.log(lambda / last.lambda) / Math.log(last.lambda / before.lambda);
    if (reach < 2) {
      this.hessianAge++;
      if (descent.isStale) {
        // Weights from halfway through the new Hessian's likely life stay nearest to the true ones.
        descent.reweighAt(this.ahead(Math.min(this.hessianAge / 2, FARTHEST_WEIGHTS)));
        this.hessianAge = 0;
      }
      descent.values.set(this.ahead(reach));
    }
    descent.restart();
  }

  /** The active coefficients, this many times their last move further on. */
  private ahead(reach: number): Float64Array {
    const { columns, values, size } = this.descent;
    const before = this.recent[1].values;
    const further = values.slice(0, size);
    for (let k = 0; k < size; k++) {
      further[k] += reach * (values[k] - before[columns[k]]);
    }
    return further;
  }

  private admitViolators(lambda: number): boolean {
    const { model, descent } = this;
    const newcomers = this.screen.violators(model.residual, lambda, descent.isActive, descent.size);
    if (newcomers.length > 0) {
      descent.admit(newcomers, (j) => Math.sign(model.correlation(j)));
    }
    return newcomers.length > 0;
  }
}
