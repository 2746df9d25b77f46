import * as z from 'zod';
import type { Notice } from '../../model/core/notice';
import type { FitContext } from '../../solvers/estimator';
import { defineMethod } from '../method';
import { noteUnusedFactors } from '../shared/context';
import { BestSubsets, EXACT_COLUMNS } from './best-subsets';
import { Budget } from './budget';
import { type Choice, type Choices, chooseSizes, type Regression } from './criteria';
import { AT_MAX_SIZE, cutOffByBudget, estimatedNoise, fittedNoise, searchNotices } from './notices';

/** Sets of more than n columns prune nothing, so past both of these, large sizes wait until needed. */
const ENUMERABLE = 25;
const MOST_EXCESS = 5;
const MOST_AT_FIRST = 500;
/** A least score this far along the sizes searched may be only a dip on the way down. */
const NEAR_THE_END = 0.9;

const WEIGHTED_CRITERIA = {
  code: 'weighted-criteria',
  message:
    'AIC, BIC and RIC take the weights as precisions: their n is the number of rows, not the sum of the weights.',
};

/** For each size, the subset of least residual sum of squares. Every ℓ0-penalised fit is among them. */
export const l0 = defineMethod({
  label: 'Best subset',
  summary:
    'The best subset of each size: proved up to 40 variables as far as a budget allows, a heuristic beyond.',
  shape: 'sizes',
  options: z.strictObject({
    maxSize: z
      .int()
      .min(1)
      .optional()
      .describe('The largest subset. Default: as large as the criteria or the experiment need.'),
    sigma: z
      .number()
      .positive()
      .optional()
      .describe(
        'The noise level for AIC, BIC and RIC. Default: the true one in an experiment; on data, an estimate.',
      ),
    budget: z
      .number()
      .positive()
      .max(1e6)
      .default(10)
      .describe(
        'The most work for one path or replicate, in rough seconds on one core. It is counted in operations, so results repeat.',
      ),
  }),

  *steps(context, { maxSize, sigma = context.sigma, budget }) {
    const { design, toFit, n, weights } = context.prepare();
    if (weights) {
      context.notices.push(WEIGHTED_CRITERIA);
    }
    noteUnusedFactors(context);
    const subsets = new BestSubsets(context, design, new Budget(budget, context.monitor));
    const { models, candidates } = subsets;
    const regression = { n, p: candidates.length, freedom: freedomOf(context, n), sigma };
    const choose = (): Choices =>
      chooseSizes(
        models.map(({ rss }) => rss),
        regression,
      );

    subsets.extendTo(maxSize ?? firstTarget(regression, subsets.possible));
    let chosen = choose();
    while (maxSize === undefined && subsets.extendTo(chosen.sizeNeeded)) {
      chosen = choose();
    }
    noteSearch(context, subsets);
    markChoices(context, subsets, chosen);

    const goesOn = (support: Int32Array): boolean =>
      maxSize === undefined && !context.isAnswered({ support, isAtNoise: true });
    for (let size = 0; size <= subsets.largest; size++) {
      const { estimates, proved } = models[size];
      yield { lambda: null, support: estimates.columns, proved, fit: () => toFit(estimates) };
      if (size === subsets.largest && goesOn(estimates.columns)) {
        subsets.extendTo(subsets.possible);
        noteSearch(context, subsets);
      }
    }
    return { lambda: null, reason: subsets.ending ?? 'max-size' };
  },
});

function freedomOf({ settings }: FitContext, n: number): number {
  const unpenalized = Array.from(settings.penaltyFactors ?? []).filter((factor) => factor === 0);
  return n - Number(settings.intercept) - unpenalized.length;
}

/** How far the search goes before anything asks for more. */
function firstTarget({ n, p }: Regression, possible: number): number {
  const hasEverySize = p <= EXACT_COLUMNS && p <= Math.max(possible + MOST_EXCESS, ENUMERABLE);
  return hasEverySize ? possible : Math.min(n >> 1, MOST_AT_FIRST);
}

/** Says nothing twice, however often the search is extended. */
function noteSearch({ notices, isOneOfMany = false }: FitContext, subsets: BestSubsets): void {
  const isNew = ({ code }: Notice): boolean => !notices.some((known) => known.code === code);
  notices.push(...searchNotices(subsets, isOneOfMany).filter(isNew));
}

/** Records each criterion's model, or says why it has none. */
function markChoices(
  { selections, notices, isOneOfMany = false }: FitContext,
  { models, largest, ending }: BestSubsets,
  { choices, noise, sizeNeeded }: Choices,
): void {
  const isUnfinished = ending !== 'complete' && sizeNeeded > largest;
  const isCutOff = ({ size }: Choice): boolean =>
    isUnfinished && ending === 'budget' && size >= NEAR_THE_END * largest;
  const overfit = choices.filter(({ fitsNoise }) => fitsNoise);
  const cutOff = choices.filter((choice) => !choice.fitsNoise && isCutOff(choice));
  const made = choices.filter((choice) => !choice.fitsNoise && !isCutOff(choice));
  const isAtLimit = ({ size }: Choice): boolean => isUnfinished && size === largest;
  // An experiment must know of an open choice too, or its mean would cover the other replicates.
  for (const choice of isOneOfMany ? [...made, ...cutOff] : made) {
    const isOpen = isCutOff(choice) || isAtLimit(choice);
    selections.push({
      rule: choice.rule,
      support: models[choice.size].estimates.columns,
      ...(isOpen && { cutBy: ending === 'budget' ? 'budget' : 'max-size' }),
    });
  }

  if (noise) {
    notices.push(estimatedNoise(noise, isOneOfMany));
  }
  if (overfit.length > 0) {
    notices.push(fittedNoise(overfit));
  }
  if (cutOff.length > 0) {
    notices.push(cutOffByBudget(cutOff));
  }
  if (made.some(isAtLimit)) {
    notices.push(AT_MAX_SIZE);
  }
}
