import * as z from 'zod';
import { type GridOptions, gridPoint, lambdaGrid } from '../../solvers/lambda-grid';
import type { Fit } from '../../model/core/regression';
import { l2Norm } from '../../numerics/linear';
import { type DenseDesign, leastNorm } from '../../solvers/design';
import { EXACT } from '../../solvers/tolerances';
import { notApplicable } from '../method';
import { candidateColumns } from './context';
import type { Ending, FitContext, Steps } from '../../solvers/estimator';

export const gridOptions = z.strictObject({
  points: z
    .int()
    .min(2)
    .max(10_000)
    .default(100)
    .describe('How many values of λ to solve at, evenly spaced in log λ.'),
  minRatio: z
    .number()
    .gt(0)
    .lt(1)
    .optional()
    .describe(
      'The last λ as a share of the first. Default: 0.001 if n > p, else 0.01, and on from there as far as is needed.',
    ),
});

/** A solver that starts each λ from its solution at the last. */
export interface GridSolver {
  /** The least λ at which nothing is selected. */
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  /** Of the last solution. */
  readonly residual: Float64Array;
  /** A residual below this share of the response leaves nothing to fit. Default: rounding. */
  readonly negligible?: number;
  /** True once the solution at this λ is certified. */
  solve(lambda: number): boolean;
  support(): Int32Array;
  fit(): Fit;
  /** For a method that can select more columns than the design's rank: whether all are in. */
  isFull?(): boolean;
  /** For a least-squares method whose penalty shrinks even the strongest signals. */
  shrunkenFit?(): ShrunkenFit;
  /** Where the solution depends on the start: returns a way back to the current one. */
  checkpoint?(): () => void;
}

export interface ShrunkenFit {
  /** The degrees of freedom that it uses, which for groups or clusters are fewer than its columns. */
  dimension: number;
  /** The correlation at which a further column would enter, over λ. */
  threshold: number;
}

interface Solved {
  lambda: number;
  residual: Float64Array;
}

/** On the way to a λ that was asked for, a grid grows to no more than this many times its length. */
const MAX_EXTENSION = 5;

/** Solves down the grid, and at each λ asked for from the grid point above it. */
export function* gridSteps(
  context: FitContext,
  options: GridOptions,
  solver: GridSolver,
  failure = 'The path ends early, at the last λ where the method converged.',
): Steps {
  if (context.lambdas.includes(0) && solver.lambdaMax > 0 && !context.isOneOfMany) {
    throw notApplicable('This method is solved on a grid in log λ. Ask for a λ above 0.');
  }
  const isFold = context.isOneOfMany && context.lambdas.length > 0;
  const stops = isFold ? sharedStops(context) : ownStops(context, options, solver);
  let reached = solver.lambdaMax;
  let next = stops.next();
  for (; !next.done; next = stops.next()) {
    const { lambda, aside } = next.value;
    const goBack = aside && solver.checkpoint?.();
    if (!solver.solve(lambda)) {
      context.notices.push({ code: 'not-converged', message: failure });
      return { lambda: reached, reason: 'not-converged' };
    }
    yield { lambda, support: solver.support(), fit: () => solver.fit(), aside };
    goBack?.();
    reached = aside ? reached : lambda;
  }
  return { lambda: reached, reason: reached > 0 ? next.value : 'complete' };
}

/** The falling λ at which to solve. Each is chosen once the one before it is solved. */
type Stops = Generator<{ lambda: number; aside?: true }, Ending['reason']>;

/** All folds take the grid of the whole data. */
function* sharedStops({ lambdas, monitor }: FitContext): Stops {
  for (const [index, lambda] of lambdas.entries()) {
    monitor(index / lambdas.length);
    yield { lambda };
  }
  return 'min-lambda';
}

/** The method's own grid. It goes on at the same pace while the caller's question is open. */
function* ownStops(context: FitContext, options: GridOptions, solver: GridSolver): Stops {
  const grid = lambdaGrid(solver.lambdaMax, context.data, context.minRatio, options);
  const hasFloor = Boolean(context.minRatio || options.minRatio);
  const asked = [...new Set(context.lambdas)].sort((a, b) => a - b);
  const asides = (above: number): { lambda: number; aside: true }[] => {
    const due = asked.splice(asked.findLastIndex((lambda) => lambda <= above) + 1).reverse();
    return due.map((lambda) => ({ lambda, aside: true }));
  };

  let reason: Ending['reason'] | undefined;
  let previous: Solved | undefined;
  for (let index = 0; ; index++) {
    const lambda = gridPoint(grid, index);
    const isOnTheWay = lambda > asked[0] && index < MAX_EXTENSION * grid.points;
    if (reason && !isOnTheWay) {
      yield* asides(-1);
      return reason;
    }
    context.monitor(Math.min(index / grid.points, 1));
    yield* asides(lambda);
    if (asked.at(-1) === lambda) {
      asked.pop();
    }
    yield { lambda };
    if (index + 1 >= grid.points) {
      reason ??= hasFloor ? 'min-lambda' : reasonToEnd(context, solver, lambda, previous);
    }
    if (solver.shrunkenFit && index + 2 >= grid.points) {
      previous = { lambda, residual: solver.residual.slice() };
    }
  }
}

/**
 * What the model would leave without its shrinkage: the residual, carried on in a line to λ = 0.
 * Strong signals fill the residual itself with their shrinkage, and that would pass for noise.
 */
function unshrunkenNorm(now: Solved, previous: Solved): number {
  const steps = now.lambda / (previous.lambda - now.lambda);
  const ahead = now.residual.map((value, i) => value + steps * (value - previous.residual[i]));
  return Math.sqrt(ahead.reduce((sum, value) => sum + value ** 2, 0));
}

function reasonToEnd(
  context: FitContext,
  solver: GridSolver,
  lambda: number,
  previous?: Solved,
): Ending['reason'] | undefined {
  const { design, residual, negligible = EXACT } = solver;
  const support = solver.support();
  const candidates = candidateColumns(design).length;
  const mostSelected = Math.min(candidates, design.maxRank);
  const norm = leastNorm(design);
  const residualNorm = l2Norm(residual);
  const isSaturated =
    (solver.isFull?.() ?? support.length >= mostSelected) ||
    residualNorm <= negligible * design.responseNorm ||
    lambda <= 10 * EXACT * norm * design.responseNorm;

  // The z-score of a column that entered here. A large model flatters the residual, and so z.
  const { dimension = support.length, threshold = 1 } = solver.shrunkenFit?.() ?? {};
  const [room, noiseNorm] = previous
    ? [design.maxRank, unshrunkenNorm({ lambda, residual }, previous)]
    : [residual.length, residualNorm];
  const freedom = Math.max(room - dimension, 0);
  const z = (threshold * lambda * Math.sqrt(freedom)) / (norm * noiseNorm);
  const noise = dimension < mostSelected / 4 ? 1 : 1 + Math.sqrt(2 * Math.log(candidates));
  if (context.isAnswered({ support, isAtNoise: isSaturated || z <= noise })) {
    return 'min-lambda';
  }
  return isSaturated ? 'saturated' : undefined;
}
