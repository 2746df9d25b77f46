import { HEURISTIC, type MethodOptions } from '../../model/methods';
import type { SparseVector } from '../../model/regression';
import type { DenseDesign } from '../design';
import { EXACT } from '../tolerances';
import type { Steps } from './method';
import { Refit } from './refit';
import { proveBest } from './subsets/branch-and-bound';
import { searchBySwaps } from './subsets/swaps';
import { candidateColumns, noteUnusedFactors, type Task } from './task';

/** The most columns for which the search is exact. */
const EXACT_COLUMNS = 40;
/** Sets of more than n columns prune nothing, so past both of these, large sizes must be asked for. */
const ENUMERABLE = 25;
const MOST_EXCESS = 5;
const DEFAULT_MAX_SIZE = 500;

interface Model {
  estimates: SparseVector;
  rss: number;
}

/** For each size, the subset of least residual sum of squares. Every ℓ0-penalised fit is among them. */
export function* l0(task: Task, options: MethodOptions<'l0'>): Steps {
  const { design, toFit, n } = task.prepare();
  noteUnusedFactors(task);
  const candidates = candidateColumns(design);
  const isSmall = candidates.length <= EXACT_COLUMNS;
  const possible = Math.min(candidates.length, design.maxRank);
  const hasEverySize =
    isSmall && candidates.length <= Math.max(design.maxRank + MOST_EXCESS, ENUMERABLE);
  const wanted = options.maxSize ?? (hasEverySize ? possible : Math.min(n >> 1, DEFAULT_MAX_SIZE));
  const maxSize = Math.min(wanted, possible);

  let models = fitAll(task, design, searchBySwaps(task, design, candidates, maxSize));
  if (isSmall) {
    const known = models.map(({ estimates, rss }) => ({ columns: [...estimates.columns], rss }));
    models = fitAll(task, design, proveBest(task, design, candidates, known));
  } else {
    const message =
      `With more than ${EXACT_COLUMNS} variables the subsets come from a heuristic, ` +
      'forward selection with swaps, and need not be the best.';
    task.notices.push({ code: HEURISTIC, message });
  }
  const isCut = models.length > maxSize && maxSize < possible && models[maxSize].rss > 0;
  markCriteria(task, models, candidates.length, options.sigma ?? task.sigma, isCut);

  for (const { estimates } of models) {
    yield { lambda: null, support: estimates.columns, fit: () => toFit(estimates) };
  }
  return { lambda: null, reason: isCut ? 'max-size' : 'complete' };
}

/** Stops at the first subset that fits exactly, whose RSS is then zero. */
function fitAll(task: Task, design: DenseDesign, subsets: number[][]): Model[] {
  const refit = new Refit(task, design, subsets.length);
  const models: Model[] = [];
  for (const subset of subsets) {
    refit.select(subset);
    const { estimates, rss } = refit.solve();
    if (rss <= (EXACT * design.responseNorm) ** 2) {
      return [...models, { estimates, rss: 0 }];
    }
    models.push({ estimates, rss });
  }
  return models;
}

/** Each criterion minimises RSS + price·σ²·size, or n·log RSS + price·size where σ is unknown. */
function markCriteria(
  task: Task,
  models: Model[],
  p: number,
  sigma: number | undefined,
  isCut: boolean,
): void {
  const { n } = task.data;
  const prices = { AIC: 2, BIC: Math.log(n), RIC: 2 * Math.log(Math.max(p, 1)) };
  const largest = models.length - 1;
  const isSaturated = sigma === undefined && p >= n - 1;
  let atLargest = false;
  for (const [label, price] of Object.entries(prices)) {
    const scores = models.map(({ rss }, size) =>
      sigma === undefined ? n * Math.log(rss) + price * size : rss + price * sigma ** 2 * size,
    );
    const size = scores.indexOf(Math.min(...scores));
    task.marks.push({ label, support: models[size].estimates.columns });
    atLargest ||= size === largest;
  }
  if (isSaturated) {
    const message =
      'With as many variables as rows, large subsets fit the noise, and AIC, BIC and RIC favour ' +
      'them. Give the noise level as the option "sigma" for marks that mean something.';
    task.notices.push({ code: 'criteria-saturated', message });
  } else if (atLargest && isCut) {
    const message =
      'A criterion chose the largest subset searched, and may prefer a larger one. ' +
      'Raise the option "maxSize" to see.';
    task.notices.push({ code: 'criterion-at-limit', message });
  }
}
