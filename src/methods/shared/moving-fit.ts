import type { Arena } from '../../numerics/arena';
import { listedDots } from '../../numerics/linear';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';
import { Members } from './members';

/** With more members than this for each row, a product with the Gram matrix costs more than with X. */
const GRAM_SHARE = 2;

/**
 * Members whose coefficients move many at a time, and which may far outnumber the rows. While they
 * are few, their Gram matrix keeps the correlations current. After that the residual is kept current
 * instead, and correlations are computed from it on request.
 */
export class MovingFit extends Members {
  /** As of the last `settle`, or current if there is no Gram matrix. */
  readonly residual: Float64Array;
  /** By slot: the change of the coefficients that the caller proposes. */
  readonly step: Float64Array;
  /** The Gram matrix, or else X, times the step that was aimed. */
  private readonly image: Float64Array;
  /** 0, 1, 2, …, for kernels that take a list. */
  private readonly slots: Int32Array;

  constructor(arena: Arena, design: DenseDesign) {
    super(arena, design);
    this.residual = arena.copyOf(design.y);
    this.step = arena.vector(design.p);
    this.image = arena.vector(Math.max(design.p, design.x.rows));
    this.slots = arena.indices(design.p);
    this.slots.forEach((_, slot) => (this.slots[slot] = slot));
  }

  get hasGram(): boolean {
    return this.size <= GRAM_SHARE * this.design.x.rows;
  }

  /** The multiplications that it takes to move one coefficient and learn its correlation. */
  get columnCost(): number {
    return Math.min(this.size, GRAM_SHARE * this.design.x.rows);
  }

  /** Call it only where the fit has not moved since `settle`. */
  override admit(newcomers: readonly number[]): void {
    super.admit(newcomers);
    this.correlate(this.size - newcomers.length, newcomers.length);
  }

  /** Lets go of the members at zero. The same holds as for `admit`. */
  prune(): void {
    const { columns, values } = this.coefficients();
    this.has.fill(0);
    this.values.fill(0).set(values);
    this.size = 0;
    this.admit([...columns]);
  }

  /** Takes the residual and correlations from the data, free of what running updates have gathered. */
  settle(): void {
    this.design.residual(this.coefficients(), this.residual);
    this.correlate(0, this.size);
  }

  /** Makes the correlations of some slots current. */
  refresh(from = 0, count = this.size): void {
    if (!this.hasGram) {
      this.correlate(from, count);
    }
  }

  /** Takes the `step` of some slots. */
  shift(from: number, count: number): void {
    this.addImage(from, count, -1, this.hasGram ? this.correlations : this.residual);
    for (let slot = from; slot < from + count; slot++) {
      this.values[slot] += this.step[slot];
    }
  }

  /** Prepares the whole `step`. A share t of it changes the loss by t²·curvature/2 − t·slope. */
  aim(): { slope: number; curvature: number } {
    const { step, image, size, residual } = this;
    kernels.clear(image.byteOffset, 8 * (this.hasGram ? size : residual.length));
    for (let from = 0, to = 0; from < size; from = ++to) {
      while (to < size && step[to] !== 0) {
        to++;
      }
      if (to > from) {
        this.addImage(from, to - from, 1, image);
      }
    }
    const [left, right, length] = this.hasGram
      ? [step, this.correlations, size]
      : [image, residual, residual.length];
    return {
      slope: kernels.dot(left.byteOffset, right.byteOffset, length),
      curvature: kernels.dot(left.byteOffset, image.byteOffset, length),
    };
  }

  /** Takes a share of the step that was aimed. */
  advance(share: number): void {
    const { values, step, size, residual } = this;
    const [state, length] = this.hasGram ? [this.correlations, size] : [residual, residual.length];
    kernels.axpy(-share, this.image.byteOffset, state.byteOffset, length);
    for (let slot = 0; slot < size; slot++) {
      values[slot] += share * step[slot];
    }
  }

  /** Moves to exactly these coefficients, and makes all correlations current. */
  moveTo(target: Float64Array): void {
    for (let slot = 0; slot < this.size; slot++) {
      this.step[slot] = target[slot] - this.values[slot];
    }
    this.aim();
    this.advance(1);
    this.values.set(target);
    this.refresh();
  }

  protected override extendGram(from: number): void {
    if (this.hasGram) {
      super.extendGram(from);
    }
  }

  private correlate(from: number, count: number): void {
    const columns = this.columns.subarray(from, from + count);
    listedDots(this.design.x, columns, this.residual, this.correlations.subarray(from));
  }

  private addImage(from: number, count: number, sign: number, out: Float64Array): void {
    const { hasGram } = this;
    const matrix = hasGram ? this.gram : this.design.x;
    kernels.addColumns(
      matrix.pointer(0),
      8 * matrix.stride,
      (hasGram ? this.slots : this.columns).byteOffset + 4 * from,
      this.step.byteOffset + 8 * from,
      count,
      hasGram ? this.size : matrix.rows,
      sign,
      out.byteOffset,
    );
  }
}

/** A solution that a path has passed. */
interface Passed {
  lambda: number;
  /** By column. */
  values: Float64Array;
  nonzeros: number;
}

/**
 * Along a grid, the polynomial in λ through the last solutions is a good start for the next. The
 * path has a kink where columns come or go, and there it falls back to a line.
 */
export class Trend {
  /** The latest first. */
  private readonly passed: Passed[] = [];

  /** `degree` is 1 for a path that is linear between its kinks. */
  constructor(
    private readonly fit: MovingFit,
    private readonly degree: number,
  ) {}

  /**
   * Sets the fit's `step` from its solution at `solved` towards that at `lambda`. Coefficients at
   * zero stay there. Call it once for each λ.
   */
  propose(solved: number, lambda: number): void {
    const { values, columns, step, size } = this.fit;
    const latest = this.record(solved);
    const kink = this.passed.findIndex(({ nonzeros }) => nonzeros !== latest.nonzeros);
    const points = this.passed.slice(0, kink < 0 ? undefined : Math.max(kink, 2));
    step.fill(0, 0, size);
    for (const point of points.slice(1)) {
      // Lagrange's weights, which sum to 1.
      const weight = points
        .filter((other) => other !== point)
        .reduce((all, other) => (all * (lambda - other.lambda)) / (point.lambda - other.lambda), 1);
      for (let slot = 0; slot < size; slot++) {
        if (values[slot] !== 0) {
          step[slot] += weight * (point.values[columns[slot]] - values[slot]);
        }
      }
    }
  }

  private record(lambda: number): Passed {
    const { passed } = this;
    const { values, columns, size, design } = this.fit;
    if (passed.length > 0 && passed[0].lambda <= lambda) {
      passed.length = 0;
    }
    const spare = passed.length > this.degree ? passed.pop()?.values.fill(0) : undefined;
    const latest = { lambda, values: spare ?? new Float64Array(design.p), nonzeros: 0 };
    for (let slot = 0; slot < size; slot++) {
      latest.values[columns[slot]] = values[slot];
      latest.nonzeros += Number(values[slot] !== 0);
    }
    passed.unshift(latest);
    return latest;
  }
}

/**
 * The strong rule (Tibshirani and others, 2012): a correlation seldom grows faster than λ falls, so
 * what passes this level now is likely to enter by `lambda`. A long jump counts as a short one.
 */
export function strongLevel(solved: number, lambda: number): number {
  return Math.max(2 * lambda - solved, 0.8 * solved);
}
