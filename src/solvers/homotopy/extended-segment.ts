import type { Arena } from '../../numerics/arena';
import { combineColumns, crossProducts, l2Norm, scatter } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { Sketch } from '../../numerics/sketch';
import { kernels } from '../../numerics/wasm';
import type { DesignMatrix } from './design-matrix';
import { DRIFT, roundingRate } from '../tolerances';
import type { Segment, Move } from './tracker';
import type { WorkingSet } from './working-set';

/** The sketch serves while its error takes no more than this share of the room between 0 and λ. */
const SKETCH_SHARE = 0.06;

/** Exempts the zero columns, and gives the largest norm. */
function invertNorms(
  norms: Float64Array,
  inverses: Float64Array,
  exemptions: Float64Array,
): number {
  let largest = 0;
  for (let j = 0; j < norms.length; j++) {
    if (norms[j] > 0) {
      inverses[j] = 1 / norms[j];
      largest = Math.max(largest, norms[j]);
    } else {
      exemptions[j] = Infinity;
    }
  }
  return largest;
}

/**
 * One segment of the path, extended as a straight line, with every column's correlation along it.
 *
 * Further down, the true fit Xb has strayed from the line by some vector e, so by Cauchy–Schwarz a
 * true correlation is within ‖x_j‖‖e‖ of the line's. That certifies a column outside the working
 * set in O(1), where computing its correlation would take O(n).
 */
export class ExtendedSegment {
  /** Whether the outside columns' correlations come from X itself and not from its sketch. */
  isExact = true;
  /** Infinity for a column that needs no certificate, else 0. */
  readonly exemptions: Float64Array;
  /** By column: the distance to the boundary over ‖x_j‖, as of the last `measure`. */
  readonly margins: Float64Array;

  /** The segment where the line touches the path. The first line is b = 0, at any λ. */
  private touched = { lambda: 0, speed: 0, travelled: 0 };
  /** These four are by column. */
  private readonly correlations: Float64Array;
  private readonly slopes: Float64Array;
  private readonly values: Float64Array;
  private readonly direction: Float64Array;
  /** Columns that are active on the line and have left the path since, if only for a while. */
  private readonly departed = new Set<number>();
  /** Columns that have entered since. */
  private readonly arrived = new Set<number>();

  private readonly inverseNorms: Float64Array;
  private readonly largestNorm: number;
  private readonly listed: Int32Array;
  /** The residual where the line touches, and its rate of change. */
  private readonly residuals: Matrix;
  private residualNorms = [0, 0];
  private sketch?: Sketch;

  constructor(
    private readonly arena: Arena,
    private readonly design: DesignMatrix,
  ) {
    const { p, norms } = design;
    this.correlations = arena.copyOf(design.responseProducts);
    this.slopes = arena.vector(p);
    this.values = arena.vector(p);
    this.direction = arena.vector(p);
    this.inverseNorms = arena.vector(p);
    this.exemptions = arena.vector(p);
    this.margins = arena.dirtyVector(p);
    this.residuals = new Matrix(arena, design.x.rows, 2);
    this.listed = arena.indices(p);
    this.largestNorm = invertNorms(norms, this.inverseNorms, this.exemptions);
    for (const j of design.redundant) {
      this.exemptions[j] = Infinity;
    }
  }

  /** The columns that need a certificate. Valid until the next call. */
  outsiders(): Int32Array {
    const { exemptions, listed } = this;
    return listed.subarray(
      0,
      kernels.listZeros(exemptions.byteOffset, listed.length, listed.byteOffset),
    );
  }

  /** Moves the line to the current segment, in one pass over X or over its sketch. */
  touch(segment: Segment, step: Move, set: WorkingSet): void {
    const { correlations, slopes, design, residuals } = this;
    const { lambda, size, speed, travelled } = segment;
    const columns = segment.columns.subarray(0, size);
    const pair = [residuals.column(0), residuals.column(1)];
    design.residual({ columns, values: segment.values.subarray(0, size) }, pair[0]);
    combineColumns(design.x, columns, segment.direction.subarray(0, size), pair[1]);
    this.residualNorms = pair.map(l2Norm);
    this.touched = { lambda, speed, travelled };
    this.departed.clear();
    this.arrived.clear();

    this.isExact = !this.sketchServes(segment, step);
    if (this.isExact) {
      this.multiplyExactly();
    } else {
      this.sketch ??= new Sketch(this.arena, design.x, design.norms);
      this.sketch.multiply(residuals, this.residualNorms, correlations, slopes);
    }

    const members = set.columns.subarray(set.first, set.last);
    const theirs = set.correlations.subarray(set.first);
    scatter(1, theirs, members, correlations);
    scatter(1, set.slopes.subarray(set.first), members, slopes);
    scatter(0, theirs, members, this.values);
    scatter(0, theirs, members, this.direction);
    scatter(lambda, segment.rates, columns, correlations);
    scatter(1, segment.rates, columns, slopes);
    scatter(1, segment.values, columns, this.values);
    scatter(1, segment.direction, columns, this.direction);
  }

  /** A member needs no certificate, but its part in ‖e‖ needs its exact place on the line. */
  noteAdmission(column: number): void {
    this.exemptions[column] = Infinity;
    if (!this.isExact) {
      const { x } = this.design;
      this.correlations[column] = kernels.dot(x.pointer(column), this.residuals.pointer(0), x.rows);
      this.slopes[column] = kernels.dot(x.pointer(column), this.residuals.pointer(1), x.rows);
    }
  }

  noteEntry(column: number): void {
    this.arrived.add(column);
  }

  noteExit(column: number): void {
    if (!this.arrived.delete(column)) {
      this.departed.add(column);
    }
  }

  /** Whether a sketched line is close enough to be of use at the end of the step. */
  sketchServes(segment: Segment, step: Move): boolean {
    return this.sketchError(segment, step) * this.largestNorm <= SKETCH_SHARE * step.lambda;
  }

  /** Fills `margins` for the end of a step, and returns the least. */
  measure(segment: Segment, step: Move): number {
    return kernels.boundaryMargins(
      this.correlations.byteOffset,
      this.slopes.byteOffset,
      this.inverseNorms.byteOffset,
      this.exemptions.byteOffset,
      this.design.p,
      step.lambda,
      this.along(segment, step),
      this.margins.byteOffset,
    );
  }

  /** |c_j| / ‖x_j‖ where the line reaches λ = 0. */
  sizeAtZero(j: number): number {
    const atZero = this.correlations[j] - this.touched.lambda * this.slopes[j];
    return Math.abs(atZero) * this.inverseNorms[j];
  }

  /** How far any of `margins` may be from the truth. */
  doubt(segment: Segment, step: Move, set: WorkingSet): number {
    return this.stray(segment, step, set) + (this.isExact ? 0 : this.sketchError(segment, step));
  }

  /**
   * An upper bound on ‖e‖ at the end of a step. With Δ for path minus line, ‖e‖² = ‖XΔb‖² = −Δb·Δc.
   * Only columns that have come or gone add to that: for the others Δb = 0, or Δc is rounding error.
   */
  private stray(segment: Segment, step: Move, set: WorkingSet): number {
    const { design, touched } = this;
    const along = this.along(segment, step);
    const drift = 2 * DRIFT * design.responseNorm;
    let squared = 0;
    const add = (j: number, value: number, correlation: number): void => {
      const change = value - (this.values[j] + along * this.direction[j]);
      squared -= change * (correlation - (this.correlations[j] - along * this.slopes[j]));
      squared += Math.abs(change) * design.norms[j] * drift;
    };

    for (let k = segment.size - this.arrived.size; k < segment.size; k++) {
      const value = segment.values[k] + step.length * segment.direction[k];
      add(segment.columns[k], value, segment.rates[k] * step.lambda);
    }
    for (const j of this.departed) {
      const slot = set.slots[j];
      if (slot >= set.first) {
        add(j, 0, set.correlations[slot] - step.length * set.slopes[slot]);
      }
    }
    const onPath = segment.travelled - touched.travelled + step.length * segment.speed;
    const spread = onPath + Math.abs(along) * touched.speed;
    return Math.sqrt(Math.max(squared, 0) + roundingRate(segment.size) * spread * spread);
  }

  private along(segment: Segment, step: Move): number {
    return this.touched.lambda - segment.lambda + step.length;
  }

  private sketchError(segment: Segment, step: Move): number {
    const [residual, change] = this.residualNorms;
    return Sketch.error(this.design.x.rows) * (residual + this.along(segment, step) * change);
  }

  private multiplyExactly(): void {
    const { arena, design } = this;
    const outside = this.outsiders();
    const count = outside.length;
    const products = arena.dirtyVector(2 * count);
    crossProducts(design.x, outside, [0, 1], products, count, this.residuals);
    scatter(1, products, outside, this.correlations);
    scatter(1, products.subarray(count), outside, this.slopes);
    arena.free(products);
  }
}
