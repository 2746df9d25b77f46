import type { Arena } from '../../numerics/arena';
import { axpy, combineColumns, dot } from '../../numerics/linear';
import type { Likelihood } from './likelihood';
import { Preconditioner } from './preconditioner';

const MAX_HALVINGS = 60;

function inner(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) {
    sum += a[k] * b[k];
  }
  return sum;
}

/**
 * With the signs of the active coefficients fixed the objective is smooth. This minimises it by
 * conjugate gradients, preconditioned by a recent Hessian, so a step costs O(nk) and gains about as
 * much as Newton's, which costs O(nk²). A coefficient that reaches zero leaves.
 */
export class Descent {
  readonly values: number[] = [];
  /** Zero for an unpenalised column. */
  readonly signs: number[] = [];
  /** By column. */
  readonly isActive: Uint8Array;
  private readonly hessian: Preconditioner;
  /** Minus the objective's gradient. */
  private pulls: number[] = [];
  private last?: { pulls: number[]; direction: Float64Array; gain: number };
  private stepsSinceReweighing = 0;
  /** X · direction */
  private readonly change: Float64Array;

  constructor(
    arena: Arena,
    private readonly model: Likelihood,
  ) {
    this.isActive = new Uint8Array(model.x.columns);
    this.hessian = new Preconditioner(arena, model.x);
    this.change = arena.vector(model.x.rows);
  }

  get columns(): readonly number[] {
    return this.hessian.columns;
  }

  admit(newcomers: readonly number[], signOf: (column: number) => number): void {
    this.hessian.append(newcomers);
    for (const j of newcomers) {
      this.isActive[j] = 1;
      this.values.push(0);
      this.signs.push(signOf(j));
    }
    this.last = undefined;
  }

  /** Jumps to other values. Those that lose their sign leave. */
  restartAt(valueOf: (column: number, value: number) => number): void {
    const { values, signs, columns } = this;
    columns.forEach((j, k) => (values[k] = valueOf(j, values[k])));
    this.dropWhere((k) => signs[k] !== 0 && signs[k] * values[k] <= 0);
    this.model.moveTo(columns, values);
    this.last = undefined;
  }

  /** Takes the gradient for `step`. Returns its largest entry over ‖x_j‖. */
  measure(lambda: number): number {
    const { model, columns, signs } = this;
    this.pulls = columns.map((j, k) => model.correlation(j) - lambda * signs[k]);
    return this.pulls.reduce(
      (worst, pull, k) => Math.max(worst, Math.abs(pull) / model.norms[columns[k]]),
      0,
    );
  }

  step(lambda: number): void {
    const { values, signs } = this;
    // A new Hessian costs about k/10 steps, so this spends a quarter of the time on them.
    if (++this.stepsSinceReweighing > 6 + values.length / 3) {
      this.hessian.reweigh(this.model.variances);
      this.stepsSinceReweighing = 0;
      this.last = undefined;
    }
    const direction = this.direction();
    const rooms = values.map((value, k) =>
      signs[k] * direction[k] < 0 ? -value / direction[k] : Infinity,
    );
    const room = rooms.reduce((least, each) => Math.min(least, each), Infinity);
    const length = this.search(direction, lambda, room);
    direction.forEach((rate, k) => (values[k] += length * rate));
    this.dropWhere((k) => rooms[k] <= length);
  }

  /** Polak and Ribière's direction. A newcomer that would set off with the wrong sign leaves. */
  private direction(): Float64Array {
    const { values, signs } = this;
    let newton: Float64Array;
    do {
      newton = this.hessian.solve(this.pulls);
    } while (this.dropWhere((k) => values[k] === 0 && signs[k] * newton[k] < 0));

    const { pulls, last } = this;
    const gain = inner(pulls, newton);
    let direction = newton;
    if (last) {
      const momentum = (gain - inner(last.pulls, newton)) / last.gain;
      if (momentum > 0 && gain + momentum * inner(pulls, last.direction) > gain / 10) {
        direction = newton.map((rate, k) => rate + momentum * last.direction[k]);
      }
    }
    this.last = { pulls, direction, gain };
    return direction;
  }

  /**
   * Moves the model by Newton's step along the line, halved while it overshoots. That is judged by
   * the slope, which keeps its digits where differences of the objective lose them.
   */
  private search(direction: Float64Array, lambda: number, room: number): number {
    const { model, change } = this;
    const slope = inner(this.pulls, direction);
    if (!(slope > 0)) {
      return 0;
    }
    combineColumns(model.x, this.columns, direction, change);
    let curvature = 0;
    for (let i = 0; i < change.length; i++) {
      curvature += model.variances[i] * change[i] * change[i];
    }
    const penaltySlope = lambda * inner(this.signs, direction);
    let length = Math.min(slope / curvature, room);
    axpy(length, change, model.predictor);
    model.update();
    for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
      if (dot(change, model.residual) - penaltySlope > -slope / 2) {
        break;
      }
      length /= 2;
      axpy(-length, change, model.predictor);
      model.update();
    }
    return length;
  }

  /** True if any left. */
  private dropWhere(leaves: (position: number) => boolean): boolean {
    const before = this.values.length;
    for (let k = before - 1; k >= 0; k--) {
      if (leaves(k)) {
        this.isActive[this.columns[k]] = 0;
        this.hessian.remove(k);
        [this.values, this.signs, this.pulls].forEach((list) => list.splice(k, 1));
        this.last = undefined;
      }
    }
    return this.values.length < before;
  }
}
