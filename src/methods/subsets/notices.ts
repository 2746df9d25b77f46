/** What best subset has to say of its search and of its criteria. */
import { countOf, formatCount, formatNumber, listOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { RULES } from '../../model/path/rules';
import { HEURISTIC, PARTLY_PROVED } from '../method';
import { type BestSubsets, EXACT_COLUMNS } from './best-subsets';
import type { Choice } from './criteria';
import type { NoiseLevel } from './noise-level';

const RAISE_BUDGET = 'Raise the option "budget"';

function named(choices: Choice[]): string {
  return listOf(choices.map(({ rule }) => RULES[rule].label));
}

function makeNoChoice(choices: Choice[]): string {
  return `${named(choices)} ${choices.length === 1 ? 'makes' : 'make'} no choice`;
}

/** Of the sizes that are not proved, and of those that the budget left unsearched. */
export function searchNotices(subsets: BestSubsets, isOneOfMany: boolean): Notice[] {
  const { models, candidates, ending, largest } = subsets;
  const notices: Notice[] = [];
  const firstUnproved = models.findIndex(({ proved }) => !proved);
  if (firstUnproved >= 0 && candidates.length > EXACT_COLUMNS) {
    const message =
      `With more than ${EXACT_COLUMNS} variables the subsets come from a heuristic, ` +
      'forward selection with swaps, and need not be the best.';
    notices.push({ code: HEURISTIC, message });
  } else if (firstUnproved >= 0) {
    const extent = isOneOfMany
      ? `Subsets of up to ${countOf(firstUnproved - 1, 'variable')} are proved best in every ` +
        'replicate. Larger ones may be only the best found.'
      : 'At the other sizes, a better subset may exist.';
    const message = `The budget ran out before every size was proved. ${extent} ${RAISE_BUDGET} to prove more.`;
    notices.push({ code: PARTLY_PROVED, message, ...(isOneOfMany && { reach: firstUnproved }) });
  }

  if (ending === 'budget') {
    const where = `${isOneOfMany ? 'as early as' : 'at'} size ${formatCount(largest)}`;
    const message =
      `The budget ended the search ${where}, and AIC, BIC and RIC saw no larger subset. ` +
      `${RAISE_BUDGET} to go further.`;
    notices.push({ code: 'budget-spent', message, ...(isOneOfMany && { reach: largest }) });
  }
  return notices;
}

export function estimatedNoise({ variance, size }: NoiseLevel, isOneOfMany: boolean): Notice {
  const source = isOneOfMany
    ? 'the smallest subset'
    : `the residuals of ${size === 0 ? 'the empty model' : `the best subset of size ${formatCount(size)}`},`;
  const estimate = isOneOfMany ? 'σ' : `σ = ${formatNumber(Math.sqrt(variance))}`;
  const message =
    `With fewer than two rows for each variable, AIC, BIC and RIC take ${estimate} from ${source} ` +
    `${isOneOfMany ? 'that' : 'which'} no larger subset beats by more than chance. ` +
    'If you know the noise level, give it as the option "sigma".';
  return { code: 'sigma-estimated', message };
}

export function fittedNoise(choices: Choice[]): Notice {
  const message =
    `${makeNoChoice(choices)}: with so many variables for so few rows, the penalty would let ` +
    'in enough false ones to fit over half of the noise.';
  return { code: 'criteria-saturated', message };
}

export function cutOffByBudget(choices: Choice[]): Notice {
  const message =
    `${makeNoChoice(choices)}: the score was still falling where the budget ended the search. ` +
    `${RAISE_BUDGET} to see its minimum.`;
  return { code: 'criterion-cut-off', message };
}

export const AT_MAX_SIZE: Notice = {
  code: 'criterion-at-limit',
  message:
    'A criterion chose the largest subset searched, and may prefer a larger one. ' +
    'Raise the option "maxSize" to see.',
};
