import type { Arena } from '../../numerics/arena';
import { axpy, combineColumns, dot, listedDots } from '../../numerics/linear';
import { kernels } from '../../numerics/wasm';
import type { Likelihood } from './likelihood';
import { Preconditioner } from './preconditioner';

const MAX_HALVINGS = 60;
/** Steps for which a stale Hessian waits for `reweighAt`, before it is renewed on the spot. */
const OVERDUE = 8;

/**
 * With the signs of the active coefficients fixed the objective is smooth. This minimises it by
 * conjugate gradients, preconditioned by a recent Hessian, so a step costs O(nk) and gains about as
 * much as Newton's, which costs O(nk²). A coefficient that reaches zero leaves.
 */
export class Descent {
  /** The first `size` entries of these describe the active columns. */
  readonly columns: Int32Array;
  readonly values: Float64Array;
  /** Zero for an unpenalised column. */
  readonly signs: Float64Array;
  size = 0;
  /** By column. */
  readonly isActive: Uint8Array;
  private readonly hessian: Preconditioner;
  /** Minus the objective's gradient. */
  private readonly pulls: Float64Array;
  private readonly newton: Float64Array;
  private readonly direction: Float64Array;
  private readonly lastPulls: Float64Array;
  /** Of the last step; zero when the next starts afresh. */
  private lastGain = 0;
  private stepsSinceReweighing = 0;
  /** X · direction */
  private readonly change: Float64Array;

  constructor(
    arena: Arena,
    private readonly model: Likelihood,
  ) {
    const { columns, rows } = model.x;
    this.columns = arena.indices(columns);
    this.values = arena.dirtyVector(columns);
    this.signs = arena.dirtyVector(columns);
    this.isActive = new Uint8Array(columns);
    this.hessian = new Preconditioner(arena, model.x);
    this.pulls = arena.dirtyVector(columns);
    this.newton = arena.dirtyVector(columns);
    this.direction = arena.dirtyVector(columns);
    this.lastPulls = arena.dirtyVector(columns);
    this.change = arena.vector(rows);
  }

  get active(): Int32Array {
    return this.columns.subarray(0, this.size);
  }

  /** A new Hessian costs about k/10 steps, so this spends a quarter of the time on them. */
  get isStale(): boolean {
    return this.stepsSinceReweighing > this.size / 3;
  }

  admit(newcomers: readonly number[], signOf: (column: number) => number): void {
    for (const j of newcomers) {
      this.isActive[j] = 1;
      this.columns[this.size] = j;
      this.values[this.size] = 0;
      this.signs[this.size++] = signOf(j);
    }
    this.hessian.extend(this.active);
    this.lastGain = 0;
  }

  /** Call it after setting `values`. Those that have lost their sign leave. */
  restart(): void {
    const { values, signs } = this;
    this.dropWhere((k) => signs[k] !== 0 && signs[k] * values[k] <= 0);
    this.model.moveTo(this.active, values.subarray(0, this.size));
    this.lastGain = 0;
  }

  /** Takes the Hessian at other values of the active coefficients. Call `restart` afterwards. */
  reweighAt(values: Float64Array): void {
    this.model.moveTo(this.active, values);
    this.reweigh();
  }

  /** Takes the gradient for `step`, from one position on. Returns its largest entry over ‖x_j‖. */
  measure(lambda: number, from = 0): number {
    const { model, columns, signs, pulls, size } = this;
    listedDots(model.x, columns.subarray(from, size), model.residual, pulls.subarray(from));
    let worst = 0;
    for (let k = 0; k < size; k++) {
      pulls[k] -= k < from ? 0 : lambda * signs[k];
      worst = Math.max(worst, Math.abs(pulls[k]) / model.norms[columns[k]]);
    }
    return worst;
  }

  step(lambda: number): void {
    const { values, signs, direction } = this;
    if (++this.stepsSinceReweighing > this.size / 3 + OVERDUE) {
      this.reweigh();
    }
    this.aim();
    let room = Infinity;
    for (let k = 0; k < this.size; k++) {
      room = signs[k] * direction[k] < 0 ? Math.min(room, -values[k] / direction[k]) : room;
    }
    const length = this.search(lambda, room);
    if (length === room) {
      this.dropWhere((k) => signs[k] * direction[k] < 0 && -values[k] / direction[k] <= room);
    }
    kernels.axpy(length, direction.byteOffset, values.byteOffset, this.size);
  }

  private reweigh(): void {
    this.hessian.reweigh(this.model.variances, this.active);
    this.stepsSinceReweighing = 0;
    this.lastGain = 0;
  }

  /** Sets Polak and Ribière's direction. A newcomer that would set off with the wrong sign leaves. */
  private aim(): void {
    const { values, signs, pulls, newton, direction, lastPulls } = this;
    do {
      this.hessian.solve(pulls, newton);
    } while (this.dropWhere((k) => values[k] === 0 && signs[k] * newton[k] < 0));

    const { size, lastGain } = this;
    const gain = this.inner(pulls, newton);
    const momentum = lastGain > 0 ? (gain - this.inner(lastPulls, newton)) / lastGain : 0;
    if (momentum > 0 && gain + momentum * this.inner(pulls, direction) > gain / 10) {
      kernels.axpy(momentum, direction.byteOffset, newton.byteOffset, size);
    }
    direction.set(newton.subarray(0, size));
    lastPulls.set(pulls.subarray(0, size));
    this.lastGain = gain;
  }

  /**
   * Moves the model by Newton's step along the line, halved while it overshoots. That is judged by
   * the slope, which keeps its digits where differences of the objective lose them.
   */
  private search(lambda: number, room: number): number {
    const { model, change, direction } = this;
    const slope = this.inner(this.pulls, direction);
    if (!(slope > 0)) {
      return 0;
    }
    combineColumns(model.x, this.active, direction.subarray(0, this.size), change);
    const penaltySlope = lambda * this.inner(this.signs, direction);
    let length = Math.min(slope / model.curvature(change), room);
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

  private inner(a: Float64Array, b: Float64Array): number {
    return kernels.dot(a.byteOffset, b.byteOffset, this.size);
  }

  /** True if any left. */
  private dropWhere(leaves: (position: number) => boolean): boolean {
    const before = this.size;
    for (let k = before - 1; k >= 0; k--) {
      if (leaves(k)) {
        this.isActive[this.columns[k]] = 0;
        this.hessian.remove(k);
        for (const array of [this.columns, this.values, this.signs, this.pulls, this.direction]) {
          array.copyWithin(k, k + 1, this.size);
        }
        this.size--;
        this.lastGain = 0;
      }
    }
    return this.size < before;
  }
}
