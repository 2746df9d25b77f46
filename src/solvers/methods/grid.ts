import type { GridOptions } from '../../model/methods';
import type { Fit } from '../../model/regression';
import { notApplicable, type Steps } from './method';
import type { Task } from './task';

/** A solver that starts each λ from its solution at the last. */
export interface GridSolver {
  /** The least λ at which nothing is selected. */
  readonly lambdaMax: number;
  /** True once the solution at this λ is certified. */
  solve(lambda: number): boolean;
  support(): Int32Array;
  fit(): Fit;
  /** Where the solution depends on the start: returns a way back to the current one. */
  checkpoint?(): () => void;
}

/** The grid grows to no more than this many times its length. */
const MAX_EXTENSION = 3;

/** Solves down the grid, and at each λ asked for from the grid point above it. */
export function* gridSteps(
  task: Task,
  options: GridOptions,
  solver: GridSolver,
  failure = 'The path ends early, at the last λ where the method converged.',
): Steps {
  if (task.lambdas.includes(0) && solver.lambdaMax > 0 && !task.grid) {
    throw notApplicable('This method is solved on a grid in log λ. Ask for a λ above 0.');
  }
  const grid = task.grid ?? gridFor(task, options, solver.lambdaMax);
  const onGrid = new Set(grid);
  const lambdas = [...new Set([...grid, ...task.lambdas])].sort((a, b) => b - a);
  let reached = solver.lambdaMax;
  for (const [index, lambda] of lambdas.entries()) {
    task.monitor(index / lambdas.length);
    const aside = onGrid.has(lambda) ? undefined : true;
    const goBack = aside && solver.checkpoint?.();
    if (!solver.solve(lambda)) {
      task.notices.push({ code: 'not-converged', message: failure });
      return { lambda: reached, reason: 'not-converged' };
    }
    yield { lambda, support: solver.support(), fit: () => solver.fit(), aside };
    goBack?.();
    reached = aside ? reached : lambda;
  }
  return { lambda: reached, reason: reached > 0 ? 'min-lambda' : 'complete' };
}

/** Even in log λ, and continued at the same pace down to any smaller λ that was asked for. */
export function gridFor(
  { data, lambdas, ...task }: Pick<Task, 'data' | 'lambdas' | 'minRatio'>,
  { points, minRatio }: GridOptions,
  lambdaMax: number,
): number[] {
  if (lambdaMax === 0) {
    return [0];
  }
  const ratio = task.minRatio || (minRatio ?? (data.n > data.p ? 1e-3 : 1e-2));
  const at = (index: number): number => lambdaMax * ratio ** (index / (points - 1));
  const grid = Array.from({ length: points }, (_, index) => at(index));
  const lowest = Math.min(...lambdas);
  while (at(grid.length) > lowest && grid.length < MAX_EXTENSION * points) {
    grid.push(at(grid.length));
  }
  return grid;
}
