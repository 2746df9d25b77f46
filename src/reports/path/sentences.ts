/** What a path shows, in sentences, for the terminal and the Path tab alike. */
import {
  countOf,
  formatCount,
  formatNumber,
  formatPercent,
  listOf,
  quoted,
} from '../../model/core/format';
import type { EndReason, PathFacts, PathScore, Prediction } from '../../model/path/path';
import { unitOf } from '../../model/path/selected';

const FIRST_NAMED = 3;

const ENDINGS: Record<EndReason, string> = {
  complete: '',
  unfinished: '',
  'min-lambda': '',
  saturated: ', where nothing is left to enter or to fit',
  'max-size': ', the largest size',
  budget: ', where the budget ended the search',
  uncertified: ', below which no solution can be certified',
  'not-converged': ', below which the method did not converge',
};

export function pathHeadline(outline: PathFacts): string {
  const entrants = [...new Set(outline.steps.flatMap(({ entered }) => entered))];
  const unit = unitOf(outline);
  const count = outline.groups?.length ?? outline.p;
  if (outline.end.reason === 'unfinished') {
    return `Only the start of the path: ${outline.label} ${startClause(outline, entrants)}.`;
  }
  if (entrants.length === 0) {
    return `${outline.label}: no ${unit} enters the path.`;
  }
  if (outline.discoveries) {
    return `${outline.label} ${discoveryClause(outline.discoveries, unit)}.`;
  }
  const limit = outline.end.reason === 'complete' ? '' : ' as far as its path goes';
  const first = `${outline.label} selects ${listOf(entrants.slice(0, FIRST_NAMED))}`;
  if (entrants.length <= FIRST_NAMED) {
    return `${first}${entrants.length < count ? `, and no other ${unit}${limit}` : ''}.`;
  }
  const share = entrants.length === count ? 'all' : `${formatCount(entrants.length)} of`;
  return `${first} first, and ${share} ${countOf(count, unit)} somewhere on its path.`;
}

/** Says only what the rest of the path cannot undo. */
function startClause(outline: PathFacts, entrants: string[]): string {
  const { signals = [], signalsBeforeFirstFalse = null } = outline.discoveries ?? {};
  const all = countOf(signals.length, `true ${unitOf(outline)}`);
  return signalsBeforeFirstFalse === null
    ? `selects ${listOf(entrants.slice(0, FIRST_NAMED))} first`
    : `finds ${formatCount(signalsBeforeFirstFalse)} of ${all} before its first false one`;
}

/** How much there is of an unfinished path. Undefined for a whole one. */
export function partialPath({ shape, steps, end }: PathFacts): string | undefined {
  if (end.reason !== 'unfinished') {
    return undefined;
  }
  const length =
    shape === 'knots' ? countOf(steps.length, 'knot') : `${countOf(steps.length, 'value')} of λ`;
  return shape === 'sizes'
    ? `Unfinished path: models of up to ${countOf(steps.at(-1)?.size ?? 0, 'variable')}.`
    : `Unfinished path: the first ${length}, down to λ = ${formatNumber(end.lambda ?? 0)} (mean scale).`;
}

function discoveryClause(discoveries: PathScore, unit: string): string {
  const { signals, signalsBeforeFirstFalse, fdpAtFullPower, maxTpp } = discoveries;
  const k = signals.length;
  const all = k === 1 ? `the true ${unit}` : `all ${formatCount(k)} true ${unit}s`;
  const outOf = (count: number): string => `${formatCount(count)} of ${countOf(k, `true ${unit}`)}`;
  const most = Math.round(maxTpp * k);

  if (signalsBeforeFirstFalse === null) {
    return `finds ${outOf(most)} and no false one, as far as the path goes`;
  }
  if (fdpAtFullPower === 0 && signalsBeforeFirstFalse === k) {
    return `finds ${all} before any false one`;
  }
  const later =
    fdpAtFullPower === null
      ? `never more than ${formatCount(most)} at once on this path`
      : `${k === 1 ? 'it' : 'all of them'} at an FDP of ${formatPercent(fdpAtFullPower)}`;
  return `finds ${outOf(signalsBeforeFirstFalse)} before its first false one, and ${later}`;
}

export function pathExtent(facts: PathFacts): string {
  return partialPath(facts) ?? wholeExtent(facts);
}

function wholeExtent({ shape, steps, lambdaMax, end }: PathFacts): string {
  const ending = end.setByUser ? ', the floor that you set' : ENDINGS[end.reason];
  if (lambdaMax === 0) {
    return 'Every penalised coefficient is zero at every λ, so the path is a single point.';
  }
  if (shape === 'sizes') {
    return `Models of up to ${countOf(steps.at(-1)?.size ?? 0, 'variable')}${ending}.${proofSentence(steps)}`;
  }
  const exits = steps.reduce((sum, { left }) => sum + left.length, 0);
  const length =
    shape === 'knots'
      ? `Exact path with ${countOf(steps.length, 'knot')} and ${exits > 0 ? countOf(exits, 'exit') : 'no exits'}`
      : `Solved at ${countOf(steps.length, 'value')} of λ`;
  const range = `from λ = ${formatNumber(lambdaMax ?? 0)} to ${formatNumber(end.lambda ?? 0)}`;
  return `${length}, ${range} (mean scale)${ending}.`;
}

/** Which of best subset's sizes are proved best, as runs: "Sizes 1 to 9 and 24 to 40". */
function proofSentence(steps: PathFacts['steps']): string {
  const models = steps.filter(({ size }) => size > 0);
  const sizes = models.filter(({ proved }) => proved).map(({ size }) => size);
  if (sizes.length === 0) {
    return '';
  }
  if (sizes.length === models.length) {
    return ' Each is proved the best of its size.';
  }
  const firsts = sizes.filter((size, k) => sizes[k - 1] !== size - 1);
  const lasts = sizes.filter((size, k) => sizes[k + 1] !== size + 1);
  const runs = firsts.map((first, k) =>
    first === lasts[k] ? `${first}` : `${first} to ${lasts[k]}`,
  );
  return ` Only ${sizes.length === 1 ? `size ${runs[0]} is` : `sizes ${listOf(runs)} are`} proved best.`;
}

/** One fit's predictions, in words that follow the fit's name. */
export function describePrediction(
  { values, heldOut }: Prediction,
  probabilityOf?: string,
): string {
  const count = countOf(values.filter((value) => value !== null).length, 'row');
  const what =
    probabilityOf === undefined
      ? count
      : `the probability of ${quoted(probabilityOf)} for ${count}`;
  if (!heldOut) {
    return `predicts ${what}.`;
  }
  const { 'squared-error': squared, deviance, misclassification, auc } = heldOut;
  const scores = [
    squared !== undefined && `the mean squared error is ${formatNumber(squared)}`,
    deviance !== undefined && `the mean deviance is ${formatNumber(deviance)}`,
    misclassification !== undefined && `${formatPercent(misclassification)} are misclassified`,
    auc !== undefined && `the AUC is ${formatNumber(auc, 3)}`,
  ].filter((score) => score !== false);
  const weighted = heldOut.weighted ? ', each by its weight' : '';
  return `predicts ${what}. On the ${countOf(heldOut.rows, 'row')} with a response${weighted}, ${listOf(scores)}.`;
}
