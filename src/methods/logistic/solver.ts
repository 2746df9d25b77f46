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

/** A solved point of the path, with its values by column. */
interface Point {
  lambda: number;
  values: Map<number, number>;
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
  private recent: Point[] = [];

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
      // Newcomers are sought again whenever the active columns have gained a few digits.
      if (worst <= lookAt) {
        if (this.admitViolators(lambda)) {
          lookAt = descent.measure(lambda) / 20;
        } else if (worst <= tolerance) {
          const values = new Map(descent.columns.map((j, k) => [j, descent.values[k]]));
          this.recent = [{ lambda, values }, ...this.recent.slice(0, 1)];
          return true;
        } else {
          lookAt = Math.max(tolerance, worst / (steps === 0 ? 20 : 1000));
        }
      }
      descent.step(lambda);
    }
    return false;
  }

  support(): Int32Array {
    const { columns, signs, values } = this.descent;
    return Int32Array.from(columns.filter((_, k) => signs[k] * values[k] > 0));
  }

  fit(): Fit {
    const { columns, values } = this.descent;
    return this.model.toFit({
      columns: Int32Array.from(columns),
      values: Float64Array.from(values),
    });
  }

  private fitUnpenalized(): void {
    const { descent, model } = this;
    descent.admit(model.unpenalized, () => 0);
    descent.restartAt(() => 0);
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
    const [last, before] = this.recent;
    const reach = before && Math.log(lambda / last.lambda) / Math.log(last.lambda / before.lambda);
    this.descent.restartAt((j, value) =>
      reach < 2 ? value + reach * (value - (before.values.get(j) ?? 0)) : value,
    );
  }

  private admitViolators(lambda: number): boolean {
    const { model, descent } = this;
    const { isActive, columns } = descent;
    const newcomers = this.screen.violators(model.residual, lambda, isActive, columns.length);
    if (newcomers.length > 0) {
      descent.admit(newcomers, (j) => Math.sign(model.correlation(j)));
    }
    return newcomers.length > 0;
  }
}
