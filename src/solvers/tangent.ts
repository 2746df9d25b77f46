import type { Arena } from '../numerics/arena';
import { combineColumns, crossProducts } from '../numerics/linear';
import { Matrix } from '../numerics/matrix';
import { kernels } from '../numerics/wasm';
import type { DenseDesign } from './design';
import { DRIFT } from './tolerances';
import type { Segment, Step } from './watch';
import type { WorkingSet } from './working-set';

/**
 * One segment of the path, extended as a straight line, with every column's correlation along it.
 *
 * Further down, the true fit Xb has strayed from the line by some vector e, so by Cauchy–Schwarz a
 * true correlation is within ‖x_j‖‖e‖ of the line's. That certifies a column outside the working
 * set in O(1), where computing its correlation would take O(n).
 */
export class Tangent {
  /** Where the line touches the path. Any λ will do for the first line, which is b = 0. */
  private lambda = 0;
  /** These four are by column. */
  private readonly correlations: Float64Array;
  private readonly slopes: Float64Array;
  private readonly values: Float64Array;
  private readonly direction: Float64Array;
  private readonly inverseNorms: Float64Array;
  /** Infinity for a column that needs no certificate, else 0. */
  readonly exemptions: Float64Array;
  /** By column: the distance to the boundary over ‖x_j‖, as of the last `measure`. */
  readonly margins: Float64Array;
  private readonly residuals: Matrix;
  private readonly outside: Int32Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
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
    this.outside = arena.indices(p);
    this.products = arena.dirtyVector(2 * p);
    for (let j = 0; j < p; j++) {
      if (norms[j] > 0) {
        this.inverseNorms[j] = 1 / norms[j];
      } else {
        this.exemptions[j] = Infinity;
      }
    }
    for (const j of design.redundant) {
      this.exemptions[j] = Infinity;
    }
  }

  /** Moves the line to the current segment, in one pass over the columns outside `set`. */
  touch(segment: Segment, set: WorkingSet): void {
    const { correlations, slopes, design, outside, products, residuals } = this;
    const columns = segment.columns.subarray(0, segment.size);
    design.residual(
      { columns, values: segment.values.subarray(0, segment.size) },
      residuals.column(0),
    );
    combineColumns(
      design.x,
      columns,
      segment.direction.subarray(0, segment.size),
      residuals.column(1),
    );

    let count = 0;
    for (let j = 0; j < design.p; j++) {
      if (this.exemptions[j] === 0) {
        outside[count++] = j;
      }
    }
    crossProducts(design.x, outside.subarray(0, count), [0, 1], products, count, residuals);
    for (let k = 0; k < count; k++) {
      correlations[outside[k]] = products[k];
      slopes[outside[k]] = products[count + k];
    }

    this.lambda = segment.lambda;
    for (let slot = set.first; slot < set.last; slot++) {
      const j = set.columns[slot];
      correlations[j] = set.correlations[slot];
      slopes[j] = set.slopes[slot];
      this.values[j] = 0;
      this.direction[j] = 0;
    }
    for (let k = 0; k < segment.size; k++) {
      const j = columns[k];
      correlations[j] = segment.rates[k] * segment.lambda;
      slopes[j] = segment.rates[k];
      this.values[j] = segment.values[k];
      this.direction[j] = segment.direction[k];
    }
  }

  /** Fills `margins` for the end of a step, and returns the least. */
  measure(segment: Segment, step: Step): number {
    return kernels.boundaryMargins(
      this.correlations.byteOffset,
      this.slopes.byteOffset,
      this.inverseNorms.byteOffset,
      this.exemptions.byteOffset,
      this.design.p,
      step.lambda,
      this.lambda - segment.lambda + step.length,
      this.margins.byteOffset,
    );
  }

  /** |c_j| / ‖x_j‖ where the line reaches λ = 0. */
  sizeAtZero(j: number): number {
    return Math.abs(this.correlations[j] - this.lambda * this.slopes[j]) * this.inverseNorms[j];
  }

  /**
   * An upper bound on ‖e‖ at the end of a step. With Δ for path minus line, ‖e‖² = ‖XΔb‖² = −Δb·Δc,
   * and Δb is zero outside the working set.
   */
  stray(segment: Segment, step: Step, set: WorkingSet): number {
    const { correlations, slopes, values, direction, design } = this;
    const along = this.lambda - segment.lambda + step.length;
    let squared = 0;
    let spread = 0;
    for (let k = 0; k < segment.size; k++) {
      const j = segment.columns[k];
      const value = segment.values[k] + step.length * segment.direction[k];
      const change = value - (values[j] + along * direction[j]);
      squared -= change * (segment.rates[k] * step.lambda - (correlations[j] - along * slopes[j]));
      spread += Math.abs(change) * design.norms[j];
    }
    for (let slot = set.first; slot < set.last; slot++) {
      const j = set.columns[slot];
      const change = -(values[j] + along * direction[j]);
      const correlation = set.correlations[slot] - step.length * set.slopes[slot];
      squared -= change * (correlation - (correlations[j] - along * slopes[j]));
      spread += Math.abs(change) * design.norms[j];
    }
    return Math.sqrt(Math.max(squared, 0) + 2 * DRIFT * design.responseNorm * spread);
  }
}
