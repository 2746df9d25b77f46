import type { Fit, SparseVector } from '../model/core/regression';
import type { Arena } from '../numerics/arena';
import { axpy, dot, transposeTimes } from '../numerics/linear';
import { kernels } from '../numerics/wasm';
import type { DenseDesign } from '../solvers/design';
import { largestLambda } from '../solvers/homotopy/homotopy';
import type { Problem } from '../solvers/problem';
import { EXACT, SIGNIFICANT } from '../solvers/tolerances';
import { type GridSolver, gridOptions, gridSteps, type ShrunkenFit } from './shared/grid';
import { defineMethod } from './method';
import type { FitContext } from '../solvers/estimator';
import { candidateColumns } from './shared/context';

const MAX_ITERATIONS = 3000;
const DAMPED_STEP = 0.5;

export const amp = defineMethod({
  label: 'AMP',
  summary: 'Approximate message passing, which reaches the Lasso on independent columns.',
  shape: 'grid',
  options: gridOptions,

  steps(context, options) {
    const failure =
      'The path ends early, at the last λ where AMP converged. It needs nearly independent columns ' +
      'and well under n of them selected; the method lasso solves the same problem on any design.';
    return gridSteps(context, options, new AmpSolver(context), failure);
  },
});

/**
 * Donoho, Maleki and Montanari's iteration, for columns of unit norm:
 *
 *     b ← soft(b + Xᵀz, θ)      z ← y − Xb + ωz      θ ← λ + ωθ      with ω = ‖b‖₀/n.
 *
 * Onsager's term ωz makes b + Xᵀz the truth plus Gaussian noise, whose level state evolution
 * predicts. At a fixed point z = (y − Xb)/(1 − ω) and θ = λ/(1 − ω): the Lasso's KKT conditions.
 */
export class MessagePassing {
  coefficients: SparseVector = { columns: new Int32Array(), values: new Float64Array() };
  threshold = 0;
  onsager = 0;
  readonly z: Float64Array;
  /** y − Xb */
  readonly residual: Float64Array;
  private readonly candidates: number[];
  private readonly dense: Float64Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
  ) {
    this.z = arena.copyOf(design.y);
    this.residual = arena.copyOf(design.y);
    this.candidates = candidateColumns(design);
    this.dense = new Float64Array(design.p);
    this.products = arena.vector(design.p);
  }

  /** Starts as if these coefficients were the fixed point at this λ. */
  startFrom(coefficients: SparseVector, lambda: number): void {
    this.dense.fill(0);
    coefficients.columns.forEach((j, k) => (this.dense[j] = coefficients.values[k]));
    this.adopt(coefficients);
    this.z.fill(0);
    axpy(1 / (1 - this.onsager), this.residual, this.z);
    this.threshold = lambda / (1 - this.onsager);
  }

  /** One O(np) round; a `step` below 1 damps it. Returns the largest change of any ‖x_j‖·b_j. */
  iterate(lambda: number, step = 1): number {
    const { design, dense, products, z } = this;
    transposeTimes(design.x, z, products);
    const columns: number[] = [];
    let change = 0;
    for (const j of this.candidates) {
      const norm = design.norms[j];
      const noisy = norm * dense[j] + (step * products[j]) / norm;
      const size = Math.abs(noisy) - (step * this.threshold) / norm;
      const value = size > SIGNIFICANT * design.responseNorm ? Math.sign(noisy) * size : 0;
      change = Math.max(change, Math.abs(value - norm * dense[j]));
      dense[j] = value / norm;
      if (value !== 0) {
        columns.push(j);
      }
    }
    this.adopt({
      columns: Int32Array.from(columns),
      values: Float64Array.from(columns.map((j) => dense[j])),
    });
    kernels.shiftAndScale(z.byteOffset, z.length, 0, 0, this.onsager);
    axpy(1, this.residual, z);
    this.threshold = lambda + this.onsager * this.threshold;
    return change;
  }

  /** The worst breach of the Lasso's KKT conditions, over ‖x_j‖. */
  violation(lambda: number): number {
    const { design, dense, products } = this;
    transposeTimes(design.x, this.residual, products);
    return this.candidates.reduce((worst, j) => {
      const sign = Math.sign(dense[j]);
      const breach = Math.abs(products[j] - sign * lambda) - (sign === 0 ? lambda : 0);
      return Math.max(worst, breach / design.norms[j]);
    }, 0);
  }

  private adopt(coefficients: SparseVector): void {
    this.coefficients = coefficients;
    this.onsager = coefficients.columns.length / this.z.length;
    this.design.residual(coefficients, this.residual);
  }
}

class AmpSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  private readonly problem: Problem;
  private readonly passing: MessagePassing;
  private step = 1;

  constructor(private readonly context: FitContext) {
    this.problem = context.prepare();
    this.design = this.problem.design;
    this.lambdaMax = largestLambda(this.design);
    this.passing = new MessagePassing(context.arena, this.design);
    this.residual = this.passing.residual;
  }

  solve(lambda: number): boolean {
    const start = this.passing.coefficients;
    if (this.converges(start, lambda)) {
      return true;
    }
    if (this.step === DAMPED_STEP) {
      return false;
    }
    this.step = DAMPED_STEP;
    const message =
      'Plain AMP did not settle at some λ, so from there on it was damped to half steps. ' +
      'Its fixed points are still the Lasso’s.';
    this.context.notices.push({ code: 'amp-damped', message });
    return this.converges(start, lambda);
  }

  support(): Int32Array {
    return this.passing.coefficients.columns;
  }

  shrunkenFit(): ShrunkenFit {
    return { dimension: this.support().length, threshold: 1 };
  }

  fit(): Fit {
    return this.problem.toFit(this.passing.coefficients);
  }

  private converges(start: SparseVector, lambda: number): boolean {
    const { passing } = this;
    const { responseNorm } = this.design;
    const tolerance = (EXACT / 2) * responseNorm;
    passing.startFrom(start, lambda);
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      this.context.monitor();
      const change = passing.iterate(lambda, this.step);
      if (change <= tolerance && passing.violation(lambda) <= tolerance) {
        return true;
      }
      if (!(dot(passing.residual, passing.residual) <= 1e6 * responseNorm ** 2)) {
        break;
      }
    }
    return false;
  }
}
