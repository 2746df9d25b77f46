/** A KKT verdict in a sentence or two. It says what was measured, and never guesses at a cause. */
import type { KktAnswer } from '../../checks/kkt/check';
import { describeVerdict, type ElasticNet, type JudgedFit } from '../../model/checks/check-results';
import { capitalised, countOf, formatCount, formatNumber, listOf } from '../../model/core/format';

const MOST_NAMED = 3;

const MODELS = { gaussian: 'Lasso', binomial: 'logistic Lasso' };

const IN_DOUBT =
  "within a solver's usual tolerance, but too far from exact to tell its penalty from another";

/** Gradients that point nowhere also give λ = 0, as does a logistic fit without a penalty. */
export function isLeastSquares({ lambda, verdict, family }: JudgedFit): boolean {
  return lambda === 0 && verdict === 'optimal' && family === 'gaussian';
}

export function describeLambda(fit: JudgedFit): string {
  const { lambda, inferred, nonzero } = fit;
  const isInferred = inferred.includes('lambda');
  const origin = isInferred ? 'inferred' : 'stated';
  if (isLeastSquares(fit)) {
    return `λ = 0 (least squares, ${origin})`;
  }
  const relation = isInferred && nonzero === 0 ? '≥' : '=';
  return `λ ${relation} ${formatNumber(lambda)} (mean scale, ${origin})`;
}

export function describeGap(gap: number): string {
  if (gap >= 9) {
    return gap > 1e6
      ? 'over a million times its minimum'
      : `${formatNumber(1 + gap, 2)} times its minimum`;
  }
  return `${gap < 1e-6 ? 'under 0.0001' : formatNumber(100 * gap, 2)}% above its minimum`;
}

/** The arguments that give this penalty in each tool. */
export function elasticNetCalls(
  { l1, glmnet, scikitLearn }: ElasticNet,
  family: JudgedFit['family'],
  n: number,
): { glmnet: string; scikitLearn: string } {
  const digits = (value: number): string => formatNumber(value, 3);
  const { alpha, l1Ratio } = scikitLearn;
  const linear =
    l1 === 0
      ? `Ridge(alpha=${digits(n * alpha)})`
      : `ElasticNet(alpha=${digits(alpha)}, l1_ratio=${digits(l1Ratio)})`;
  const logistic = `LogisticRegression(C=${digits(1 / (n * alpha))}, l1_ratio=${digits(l1Ratio)})`;
  return {
    glmnet: `alpha = ${digits(glmnet.alpha)}, lambda = ${digits(glmnet.lambda)}`,
    scikitLearn: family === 'binomial' ? logistic : linear,
  };
}

/** The mixing on the scale of the tool whose λ was stated, or else whose default convention it has. */
function describeMixing({ lambda, inferred, standardize }: JudgedFit, net: ElasticNet): string {
  if (net.l1 === 0) {
    return 'ridge regression';
  }
  const [fromGlmnet, fromScikit] = [net.glmnet.lambda, net.scikitLearn.alpha].map(
    (own) => !inferred.includes('lambda') && Math.abs(own / lambda - 1) < 0.1,
  );
  const isGlmnet = fromGlmnet === fromScikit ? standardize : fromGlmnet;
  const mixing = isGlmnet
    ? `glmnet's alpha = ${formatNumber(net.glmnet.alpha, 2)}`
    : `scikit-learn's l1_ratio = ${formatNumber(net.scikitLearn.l1Ratio, 2)}`;
  return `an elastic net with ${mixing}`;
}

/** How the fit differs from the exact solution at its λ. */
function differences(fit: JudgedFit, model: string): string {
  const { wronglyExcluded, wronglyIncluded, objectiveGap, lambda, verdict } = fit;
  if (lambda === 0 && verdict === 'not-optimal' && fit.inferred.includes('lambda')) {
    return 'its gradients point to no λ above 0.';
  }
  if (objectiveGap === null) {
    return `at ${describeLambda(fit)} there is no exact ${model} to compare it with.`;
  }
  const changes = [
    wronglyExcluded.length > 0 && `adds ${listOf(wronglyExcluded, MOST_NAMED)}`,
    wronglyIncluded.length > 0 && `removes ${listOf(wronglyIncluded, MOST_NAMED)}`,
  ].filter(Boolean);
  const selection = changes.join(', and ') || 'selects the same variables';
  return `at ${describeLambda(fit)} the exact ${model} ${selection}. The fit's objective is ${describeGap(objectiveGap)}.`;
}

/** What the gradients show a fit to be, where they show it. */
function finding(fit: JudgedFit, model: string): string | undefined {
  if (fit.elasticNet) {
    return `this fit meets the conditions of ${describeMixing(fit, fit.elasticNet)}`;
  }
  if (fit.undecided) {
    return `this fit is ${IN_DOUBT}`;
  }
  switch (fit.shortfall) {
    case 'refit':
      return `this is an unpenalised refit on ${countOf(fit.nonzero, 'column')}, not a ${model} solution`;
    case 'other-lambda':
      return `its gradients point to λ = ${formatNumber(fit.impliedLambda)}, not to the stated λ`;
    case 'offset':
      return 'the intercept or an unpenalised coefficient does not suit the others';
    case 'rounded':
      return 'this fit passes only once the rounding of its digits is allowed for';
    default:
      return undefined;
  }
}

function fitHeadline(fit: JudgedFit, model: string): string {
  if (fit.verdict === 'optimal') {
    return `Optimal: this is a ${model} solution at ${describeLambda(fit)}.`;
  }
  const verdict = capitalised(describeVerdict(fit));
  const found = finding(fit, model);
  const facts = differences(fit, model);
  return found ? `${verdict}: ${found}. ${capitalised(facts)}` : `${verdict}: ${facts}`;
}

/** In how many fits, and most often in which variables, the selections are not the exact ones. */
function pathDifferences(fits: JudgedFit[]): string {
  const differing = fits
    .map(({ wronglyExcluded, wronglyIncluded }) => [...wronglyExcluded, ...wronglyIncluded])
    .filter((names) => names.length > 0);
  if (differing.length === 0) {
    const which = fits.some(({ objectiveGap }) => objectiveGap === null)
      ? 'All that can be compared'
      : 'All';
    return `${which} select the same variables as the exact solutions.`;
  }
  const counts = new Map<string, number>();
  differing.flat().forEach((name) => counts.set(name, (counts.get(name) ?? 0) + 1));
  const names = [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  return `The selection is not the exact one in ${countOf(differing.length, 'fit')}; it differs in ${listOf(names, MOST_NAMED)}.`;
}

/** The fit with the median mixing speaks for a path, if most of its failures are elastic nets. */
function pathMixing(wrong: JudgedFit[]): string {
  const nets = wrong
    .flatMap((fit) => (fit.elasticNet ? [{ fit, net: fit.elasticNet }] : []))
    .sort((a, b) => a.net.glmnet.alpha - b.net.glmnet.alpha);
  if (nets.length < wrong.length / 3) {
    return '';
  }
  const { fit, net } = nets[nets.length >> 1];
  const verb = nets.length === 1 ? 'meets' : 'meet';
  return `; ${formatCount(nets.length)} ${verb} the conditions of ${describeMixing(fit, net)}`;
}

export function isMostlyUndecided(fits: JudgedFit[]): boolean {
  return 2 * fits.filter(({ undecided }) => undecided).length >= fits.length;
}

/** A solver's tolerance does not shrink with λ, so the fits in doubt are mostly the last ones. */
function undecidedPath(fits: JudgedFit[], open: JudgedFit[], model: string): string {
  const all = countOf(fits.length, 'fit');
  const passing = fits.length - open.length;
  if (passing === 0) {
    return `Undecided: each of the ${all} is ${IN_DOUBT}.`;
  }
  const largest = formatNumber(open.reduce((most, { lambda }) => Math.max(most, lambda), 0));
  const rest =
    open.length === 1
      ? `The other, at λ = ${largest}, is`
      : `Each of the others, at λ ≤ ${largest}, is`;
  const verb = passing === 1 ? `passes as a ${model} fit` : `pass as ${model} fits`;
  return (
    `${isMostlyUndecided(fits) ? 'Undecided' : 'Approximate'}: ${formatCount(passing)} of the ${all} ${verb}. ` +
    `${rest} ${IN_DOUBT}.`
  );
}

function pathHeadline(fits: JudgedFit[], model: string): string {
  const all = countOf(fits.length, 'fit');
  const wrong = fits.filter(({ verdict }) => verdict === 'not-optimal');
  if (wrong.length > 0) {
    const stated = fits[0].inferred.includes('lambda') ? '' : ' at the stated λ';
    const predicate =
      wrong.length === 1 ? `is not a ${model} solution` : `are not ${model} solutions`;
    const count = `${formatCount(wrong.length)} of the ${all}`;
    return `Not optimal: ${count} ${predicate}${stated}${pathMixing(wrong)}. ${pathDifferences(fits)}`;
  }
  if (fits.every(({ verdict }) => verdict === 'optimal')) {
    return `Optimal: all ${all} are ${model} solutions.`;
  }
  const open = fits.filter(({ undecided }) => undecided);
  if (open.length > 0) {
    return `${undecidedPath(fits, open, model)} ${pathDifferences(fits)}`;
  }
  const gap = fits.reduce((most, { objectiveGap }) => Math.max(most, objectiveGap ?? 0), 0);
  return (
    `Approximate: all ${all} pass as ${model} fits, the worst with an objective ` +
    `${describeGap(gap)}. ${pathDifferences(fits)}`
  );
}

export function kktHeadline({ result: { fits, verdict } }: KktAnswer): string {
  const model = MODELS[fits[0].family];
  const headline = fits.length > 1 ? pathHeadline(fits, model) : fitHeadline(fits[0], model);
  const isOpen = verdict !== 'not-optimal' && isMostlyUndecided(fits);
  return isOpen ? `${headline} To decide, refit with a smaller thresh or tol.` : headline;
}
