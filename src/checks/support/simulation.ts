/** Simulated responses y = Xβ + σε on a user's own design, for the checks on a support. */
import { BORDERLINE, type SignDirection } from '../irrepresentable/theta';
import { l1Norm } from '../l1-norm';
import { type ColumnSpan, columnsOutside } from './span';
import type { Estimate, LassoErrors } from '../../model/checks/check-results';
import type { Monitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import { axpy, combineColumns, dot, transposeTimes } from '../../numerics/linear';
import { momentsOf } from '../../numerics/moments';
import { Random } from '../../numerics/random';
import { DenseDesign } from '../../solvers/design';
import { coefficientsAt, solvePath } from '../../solvers/path';
import { LambdaInterval } from './lambda-interval';

/**
 * The noise is not centred, nor cleared of the unpenalised columns. It need not be: the columns as
 * solved are orthogonal to those, and the Lasso sees y only through Xᵀy.
 */
interface Simulation {
  design: DenseDesign;
  support: ColumnSpan;
  /** Parallel to the support, in the design's units. */
  beta: Float64Array;
  sigma: number;
  replicates: number;
  seed: number;
}

function drawNoise({ seed, sigma }: Simulation, replicate: number, out: Float64Array): void {
  new Random(seed, 'noise', replicate).fillNormal(out, sigma);
}

/**
 * The share of responses whose path passes through the true signs. No path is solved. The only
 * candidate at λ is b_S = β̂_S − λv, with β̂_S least squares on the support, and its gradient is
 * λθ_j + x_jᵀr/n, with r that fit's residual. So each KKT condition is linear in λ, and one product
 * with X gives every λ that recovers the signs.
 */
export function signRecovery(
  simulation: Simulation,
  { v, theta }: SignDirection,
  monitor: Monitor,
): { share: number; se: number } {
  const { design, support, beta, sigma, replicates } = simulation;
  const n = design.x.rows;
  const others = columnsOutside(support);
  return withArena((arena) => {
    const residual = arena.vector(n);
    const products = arena.vector(design.p);
    let recovered = 0;
    for (let replicate = 0; replicate < replicates; replicate++) {
      monitor(replicate / replicates);
      drawNoise(simulation, replicate, residual);
      const error = support.regress(residual);
      axpy(-1, support.combine(error), residual);
      transposeTimes(design.x, residual, products);

      const lambdas = new LambdaInterval();
      beta.forEach((value, k) => {
        const sign = Math.sign(value);
        lambdas.require(sign * v[k], sign * (value + error[k]));
      });
      for (const j of others) {
        // A column in the span of the support has no noise in its gradient but rounding error.
        const spanned = Math.abs(products[j]) <= BORDERLINE * sigma * design.norms[j];
        const noise = spanned ? 0 : products[j] / n;
        lambdas.require(theta[j] - 1 - BORDERLINE, -noise);
        lambdas.require(-theta[j] - 1 - BORDERLINE, noise);
      }
      recovered += lambdas.empty ? 0 : 1;
    }
    const share = recovered / replicates;
    return { share, se: Math.sqrt((share * (1 - share)) / replicates) };
  });
}

function estimate(values: number[]): Estimate {
  const { mean, sd } = momentsOf(Float64Array.from(values));
  return { mean, se: sd / Math.sqrt(values.length - 1) };
}

/** Undefined when the exact path cannot be certified down to `lambda`. */
function errorsOf(
  simulation: Simulation,
  replicate: number,
  lambda: number,
  monitor: Monitor,
): { prediction: number; l1: number } | undefined {
  const { design, support, beta } = simulation;
  const n = design.x.rows;
  return withArena((arena) => {
    const y = arena.vector(n);
    drawNoise(simulation, replicate, y);
    axpy(1, support.combine(beta), y);
    const noisy = new DenseDesign(arena, design.x, y, { maxRank: design.maxRank });
    const path = solvePath(noisy, { minLambda: n * lambda, monitor });
    if (path.end.reason === 'uncertified') {
      return undefined;
    }
    const { columns, values } = coefficientsAt(path, n * lambda);
    const errors = new Map(support.columns.map((j, k) => [j, -beta[k]]));
    columns.forEach((j, k) => errors.set(j, values[k] + (errors.get(j) ?? 0)));

    const difference = Float64Array.from(errors.values());
    const fitted = arena.vector(n);
    combineColumns(design.x, [...errors.keys()], difference, fitted);
    return { prediction: dot(fitted, fitted) / n, l1: l1Norm(difference) };
  });
}

/** The errors of the exact Lasso at `lambda` (mean scale); undefined if it cannot be certified. */
export function lassoErrors(
  simulation: Simulation,
  { lambda, bound }: { lambda: number; bound: number | null },
  monitor: Monitor,
): LassoErrors | undefined {
  const { replicates } = simulation;
  const drawn = [];
  for (let replicate = 0; replicate < replicates; replicate++) {
    const progress = (): void => monitor(replicate / replicates);
    progress();
    const errors = errorsOf(simulation, replicate, lambda, progress);
    if (!errors) {
      return undefined;
    }
    drawn.push(errors);
  }
  const combined = drawn.map(({ prediction, l1 }) => prediction + lambda * l1);
  return {
    prediction: estimate(drawn.map(({ prediction }) => prediction)),
    l1: estimate(drawn.map(({ l1 }) => l1)),
    combined: estimate(combined),
    withinBound:
      bound === null ? null : combined.filter((value) => value <= bound).length / replicates,
  };
}
