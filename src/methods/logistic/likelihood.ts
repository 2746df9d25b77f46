import type { Fit } from '../../model/core/regression';
import { combineColumns, l2Norm } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { centreAndScale, momentsAt } from '../../numerics/moments';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';
import { unscaled } from '../../solvers/problem';
import { notApplicable } from '../method';
import type { FitContext } from '../../solvers/estimator';
import { candidateColumns } from '../shared/context';

/**
 * The logistic model at one linear predictor. Least squares can project the intercept and the
 * unpenalised columns out; here they stay in, the intercept as column p. With weights, each row of `x`,
 * `predictor` and `residual` is multiplied by the root of its own, so their products are weighted.
 */
export class Likelihood {
  /** As least squares would solve it. Only its sizes and norms are kept. */
  readonly design: DenseDesign;
  readonly x: Matrix;
  readonly norms: Float64Array;
  readonly candidates: number[];
  readonly unpenalized: number[];
  readonly predictor: Float64Array;
  /** y − π */
  readonly residual: Float64Array;
  /** π(1 − π) */
  readonly variances: Float64Array;
  /** The root of each row's weight, negated where y = 0. */
  private readonly signedRoots: Float64Array;
  private readonly scales: Float64Array;
  private readonly means: Float64Array;

  constructor({ arena, data, settings, prepare }: FitContext) {
    const { n, p } = data;
    if (data.y.some((value) => value !== 0 && value !== 1)) {
      throw notApplicable(
        'The logistic Lasso needs a response of zeros and ones. Set "response" to "binary".',
      );
    }
    const { design, scales, means, weights, freeColumns } = prepare();
    this.design = design;
    this.candidates = candidateColumns(design);
    this.unpenalized = settings.intercept ? [p, ...freeColumns] : [...freeColumns];
    const roots = weights?.roots ?? new Float64Array(n).fill(1);
    this.signedRoots = arena.copyOf(roots.map((root, i) => (2 * data.y[i] - 1) * root));
    this.scales = scales;
    this.means = means;

    arena.free(design.x.data);
    this.x = new Matrix(arena, n, p + 1, 'dirty');
    this.norms = new Float64Array(p + 1).fill(Math.sqrt(n));
    this.x.column(p).set(roots);
    for (const j of [...freeColumns, ...this.candidates]) {
      const column = this.x.column(j);
      column.set(data.x.subarray(j * n, (j + 1) * n));
      centreAndScale(
        column.byteOffset,
        n,
        settings.intercept ? momentsAt(column.byteOffset, n, weights) : undefined,
        scales[j],
        weights,
      );
      this.norms[j] = l2Norm(column);
    }
    this.predictor = arena.vector(n);
    this.residual = arena.vector(n);
    this.variances = arena.vector(n);
  }

  moveTo(columns: Int32Array, values: Float64Array): void {
    combineColumns(this.x, columns, values, this.predictor);
    this.update();
  }

  /** Brings the residual and variances in line with the predictor. */
  update(): void {
    kernels.logisticResiduals(
      this.predictor.byteOffset,
      this.signedRoots.byteOffset,
      this.x.rows,
      this.residual.byteOffset,
      this.variances.byteOffset,
    );
  }

  /** The loss's second derivative along a change of the predictor. */
  curvature(change: Float64Array): number {
    const { variances } = this;
    return kernels.weightedSumAbout(
      change.byteOffset,
      variances.byteOffset,
      change.length,
      0,
      true,
    );
  }

  /** x_jᵀ(y − π) */
  correlation(column: number): number {
    return kernels.dot(this.x.pointer(column), this.residual.byteOffset, this.x.rows);
  }

  /** The fit that selects `support`, from coefficients by column as they were solved. */
  toFit(support: Int32Array, solved: Float64Array): Fit {
    const { scales, means } = this;
    const columns = support.slice().sort();
    const values = new Float64Array(columns.length);
    for (let k = 0; k < columns.length; k++) {
      values[k] = solved[columns[k]];
    }
    return unscaled({ columns, values }, scales, means, solved[scales.length], true);
  }
}
