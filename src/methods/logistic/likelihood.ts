import type { Fit, SparseVector } from '../../model/core/regression';
import { combineColumns, l2Norm } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { centreAndScale, momentsAt } from '../../numerics/moments';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';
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
  private readonly y: Float64Array;
  private readonly roots: Float64Array;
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
    this.y = data.y;
    this.roots = weights?.roots ?? new Float64Array(n).fill(1);
    this.scales = scales;
    this.means = means;

    arena.free(design.x.data);
    this.x = new Matrix(arena, n, p + 1, 'dirty');
    this.norms = new Float64Array(p + 1).fill(Math.sqrt(n));
    this.x.column(p).set(this.roots);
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

  moveTo(columns: readonly number[], values: readonly number[]): void {
    combineColumns(this.x, columns, values, this.predictor);
    this.update();
  }

  /** Brings the residual and variances in line with the predictor, accurately in both tails. */
  update(): void {
    const { y, roots, predictor, residual, variances } = this;
    for (let i = 0; i < y.length; i++) {
      const odds = Math.exp(-Math.abs(predictor[i] / roots[i]));
      const likelier = 1 / (1 + odds);
      const rarer = odds * likelier;
      const miss = predictor[i] > 0 === (y[i] === 1) ? rarer : likelier;
      residual[i] = (2 * y[i] - 1) * miss * roots[i];
      variances[i] = rarer * likelier;
    }
  }

  /** x_jᵀ(y − π) */
  correlation(column: number): number {
    return kernels.dot(this.x.pointer(column), this.residual.byteOffset, this.x.rows);
  }

  toFit({ columns, values }: SparseVector): Fit {
    const { scales, means } = this;
    const solved = new Map(Array.from(columns, (j, k) => [j, values[k]]));
    const kept = columns.filter((j, k) => j < scales.length && values[k] !== 0).sort();
    const original = Float64Array.from(kept, (j) => (solved.get(j) ?? 0) / scales[j]);
    const shift = original.reduce((sum, value, k) => sum + value * means[kept[k]], 0);
    return {
      intercept: (solved.get(scales.length) ?? 0) - shift,
      coefficients: { columns: kept, values: original },
    };
  }
}
