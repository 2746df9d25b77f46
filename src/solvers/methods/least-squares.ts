import { countOf } from '../../model/format';
import type { MethodOptions } from '../../model/methods';
import type { SparseVector } from '../../model/regression';
import type { DenseDesign } from '../design';
import { lassoKnots } from '../homotopy';
import { notApplicable, type Steps } from './method';
import { orderedSteps } from './ordering';
import { Refit } from './refit';
import { candidateColumns, noteUnusedFactors, type Task } from './task';

export function leastSquares(task: Task, { first }: MethodOptions<'least-squares'>): Steps {
  const problem = task.prepare();
  const { design } = problem;
  if (first === undefined) {
    noteUnusedFactors(task);
  }
  const columns =
    first === undefined ? candidateColumns(design) : firstToEnter(task, design, first);
  const result = leastSquaresEstimates(task, design, columns);
  if ('obstacle' in result) {
    const suggestion = Math.ceil(Math.min(design.maxRank, columns.length) / 2);
    throw notApplicable(
      `The method does not apply: ${result.obstacle}. Its option "first" fits only the first ` +
        `variables to enter the Lasso: try first = ${suggestion}.`,
    );
  }
  return orderedSteps(task, problem, result);
}

/** The estimates, or why they are not unique. O(nk² + k³) for k columns. */
export function leastSquaresEstimates(
  task: Task,
  design: DenseDesign,
  columns: readonly number[],
): SparseVector | { obstacle: string } {
  if (columns.length > design.maxRank) {
    const rows = countOf(task.data.n, 'row');
    return { obstacle: `${rows} cannot determine ${countOf(columns.length, 'slope')}` };
  }
  const refit = new Refit(task, design, columns.length);
  const dependent = refit.select(columns);
  if (dependent !== undefined) {
    const name = task.data.names[dependent];
    return { obstacle: `${name} is a linear combination of other columns, or very nearly` };
  }
  return refit.solve().estimates;
}

/** A column that leaves again still counts. A path that ends sooner gives fewer. */
function firstToEnter({ arena, monitor }: Task, design: DenseDesign, count: number): number[] {
  const seen = new Set<number>();
  for (const { entered } of lassoKnots(design, arena, { monitor })) {
    entered.forEach((j) => seen.add(j));
    if (seen.size >= count) {
      break;
    }
  }
  return [...seen].slice(0, count);
}
