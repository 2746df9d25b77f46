/** What a path shows, in sentences, for the terminal and the Path tab alike. */
import { countOf, formatCount, formatNumber, formatPercent, listOf } from './format';
import type { EndReason } from './method-path';
import type { Discoveries, NamedFit, PathOutline, Validation } from './path';

const FIRST_NAMED = 3;

const ENDINGS: Record<EndReason, string> = {
  complete: '',
  'min-lambda': '',
  'max-size': ', the largest size',
  uncertified: ', below which no solution can be certified',
  'not-converged': ', below which the method did not converge',
};

export function pathHeadline(outline: PathOutline): string {
  const entrants = [...new Set(outline.steps.flatMap(({ entered }) => entered))];
  if (entrants.length === 0) {
    return `${outline.label}: no variable enters the path.`;
  }
  if (outline.discoveries) {
    return `${outline.label} ${discoveryClause(outline.discoveries)}.`;
  }
  const first = `${outline.label} selects ${listOf(entrants.slice(0, FIRST_NAMED))}`;
  if (entrants.length <= FIRST_NAMED) {
    return `${first}${entrants.length < outline.p ? ', and no other variable' : ''}.`;
  }
  const share = entrants.length === outline.p ? 'all' : `${formatCount(entrants.length)} of`;
  return `${first} first, and ${share} ${countOf(outline.p, 'variable')} somewhere on its path.`;
}

function discoveryClause(discoveries: Discoveries): string {
  const { signals, signalsBeforeFirstFalse, fdpAtFullPower, maxTpp } = discoveries;
  const k = signals.length;
  const all = k === 1 ? 'the true variable' : `all ${formatCount(k)} true variables`;
  const outOf = (count: number): string =>
    `${formatCount(count)} of ${countOf(k, 'true variable')}`;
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

/** How long the path is, and where it ends. */
export function pathExtent({ shape, steps, lambdaMax, end }: PathOutline): string {
  const ending = ENDINGS[end.reason];
  if (lambdaMax === 0) {
    return 'No penalised variable is correlated with the residual, so the path is a single point.';
  }
  if (shape === 'sizes') {
    return `Models of up to ${countOf(steps.at(-1)?.size ?? 0, 'variable')}${ending}.`;
  }
  const exits = steps.reduce((sum, { left }) => sum + left.length, 0);
  const length =
    shape === 'knots'
      ? `Exact path with ${countOf(steps.length, 'knot')} and ${exits > 0 ? countOf(exits, 'exit') : 'no exits'}`
      : `Solved at ${countOf(steps.length, 'value')} of λ`;
  const range = `from λ = ${formatNumber(lambdaMax ?? 0)} to ${formatNumber(end.lambda ?? 0)}`;
  return `${length}, ${range} (mean scale)${ending}.`;
}

export function validationHeadline({ cv, fitMin, fit1se }: Validation): string {
  const keeps = (fit: NamedFit): string => countOf(fit.coefficients.length, 'variable');
  const lowest = cv.lambdas[cv.lambdas.length - 1];
  const atEdge = cv.lambdaMin === lowest && cv.lambdaMin < cv.lambdas[0];
  return (
    `Over ${formatCount(cv.folds)} folds the error is least at λ_min = ${formatNumber(cv.lambdaMin)} ` +
    `(${keeps(fitMin)}${atEdge ? '; the smallest λ tried' : ''}), and within one standard error ` +
    `of that at λ_1se = ${formatNumber(cv.lambda1se)} (${keeps(fit1se)}).` +
    (cv.cutShort
      ? ` A fold could not be fitted below λ = ${formatNumber(lowest)}, so none lower was compared.`
      : '')
  );
}
