import type { KktAnswer } from '../../checks/kkt/check';
import { describeConvention } from '../../checks/kkt/convention';
import { APPROXIMATE_EXCESS } from '../../checks/kkt/judge';
import type { DesignData } from '../../data/dataset';
import { gradientFigure } from '../../figures/check-columns';
import { excessFigure } from '../../figures/check-summaries';
import type { FitDetail, JudgedFit, Shortfall, Verdict } from '../../model/check-results';
import { countOf, formatCount, formatNumber, listOf } from '../../model/format';
import { type Report, type ReportTable, reportTable } from '../../model/report';

const TONES = { optimal: 'good', approximate: 'warning', 'not-optimal': 'bad' } as const;

function inWords(verdict: Verdict): string {
  return verdict.replace('-', ' ');
}

/** Gradients that point nowhere also give λ = 0, but such a fit is not least squares. */
function isLeastSquares({ lambda, verdict }: JudgedFit): boolean {
  return lambda === 0 && verdict !== 'not-optimal';
}

function describeLambda(fit: JudgedFit): string {
  const { lambda, inferred, nonzero } = fit;
  const isInferred = inferred.includes('lambda');
  const origin = isInferred ? 'inferred' : 'stated';
  if (isLeastSquares(fit)) {
    return `λ = 0 (least squares, ${origin})`;
  }
  const relation = isInferred && nonzero === 0 ? '≥' : '=';
  return `λ ${relation} ${formatNumber(lambda)} (mean scale, ${origin})`;
}

function fitHeadline(fit: JudgedFit): string {
  const at = describeLambda(fit);
  const missing = fit.wronglyExcluded.length > 0 && fit.lambda > 0;
  const sentences: Record<Shortfall, string> = {
    loose:
      `Approximate: this fit is close to the Lasso solution at ${at}, as from a loose solver, ` +
      'grid interpolation or rounded digits.',
    rounded: `Approximate: but for its rounded digits, this fit is the Lasso solution at ${at}.`,
    refit:
      `Not optimal: this is a least-squares refit on ${countOf(fit.nonzero, 'column')}, ` +
      'not a Lasso solution.',
    far:
      'Not optimal: this fit is not near any Lasso solution' +
      (missing ? `; at ${at} the exact one adds ${listOf(fit.wronglyExcluded, 3)}.` : '.'),
    'other-lambda': `Not optimal at ${at}: this fit is a Lasso solution, but for another λ.`,
    offset: 'Not optimal: the intercept or an unpenalised coefficient does not suit the others.',
  };
  return fit.shortfall ? sentences[fit.shortfall] : `Optimal: this is a Lasso solution at ${at}.`;
}

function pathHeadline(fits: JudgedFit[]): string {
  const count = (verdict: Verdict): number => fits.filter((fit) => fit.verdict === verdict).length;
  const all = countOf(fits.length, 'fit');
  const wrong = count('not-optimal');
  if (wrong > 0) {
    const stated = fits[0].inferred.includes('lambda') ? '' : ' at the stated λ';
    const predicate = wrong === 1 ? 'is not near a' : 'are not near a';
    return `Not optimal: ${formatCount(wrong)} of the ${all} ${predicate} Lasso solution${stated}.`;
  }
  return count('approximate') === 0
    ? `Optimal: all ${all} are Lasso solutions.`
    : `Approximate: all ${all} are close to Lasso solutions (${formatCount(count('optimal'))} ` +
        `optimal, ${formatCount(count('approximate'))} approximate).`;
}

function facts({ result, convention, detail }: KktAnswer): Report['facts'] {
  const fit = result.fits[detail.index];
  const guessed = fit.inferred.filter((key) => key !== 'lambda');
  const which = guessed.length === 1 ? `${guessed[0].replace('standardize', 'scaling')} ` : '';
  const origin = guessed.length === 0 ? 'as given' : `${which}inferred`;
  const shown: Report['facts'] = [
    ['Fit shown', `number ${detail.index + 1} ("${fit.label}"), ${inWords(fit.verdict)}`],
  ];
  return [
    ['Convention', `${describeConvention(convention)} (${origin})`],
    ...(result.fits.length > 1 ? shown : []),
    ['Penalty', describeLambda(fit)],
    ['Selected', countOf(fit.nonzero, 'column')],
    ['Largest violation', formatNumber(fit.maxViolation, 3)],
    ['Duality gap', formatNumber(fit.dualityGap, 3)],
    ['Excess loss', `${formatNumber(fit.excess, 3)} of ‖y‖² (threshold ${APPROXIMATE_EXCESS})`],
    ['The exact solution adds', listOf(fit.wronglyExcluded, 12) || 'nothing'],
    ['The exact solution removes', listOf(fit.wronglyIncluded, 12) || 'nothing'],
  ];
}

function columnTable(detail: FitDetail, fit: JudgedFit, names: readonly string[]): ReportTable {
  const { coefficients, exact, gradients, violations } = detail;
  const changes = new Map([
    ...fit.wronglyExcluded.map((name) => [name, 'added'] as const),
    ...fit.wronglyIncluded.map((name) => [name, 'removed'] as const),
  ]);
  return reportTable(
    {
      id: 'columns',
      title: 'Columns, the worst violations first',
      columns: ['Column', 'Violation', 'Gradient', 'Coefficient', 'Exact', 'Change'],
    },
    [...names.keys()].sort(
      (a, b) => violations[b] - violations[a] || Math.abs(gradients[b]) - Math.abs(gradients[a]),
    ),
    (j) => [
      names[j],
      violations[j],
      gradients[j],
      coefficients[j],
      exact[j],
      changes.get(names[j]) ?? '',
    ],
  );
}

function fitTable(fits: JudgedFit[]): ReportTable {
  const penalty = `λ (mean scale, ${fits[0].inferred.includes('lambda') ? 'inferred' : 'stated'})`;
  const wrong = (k: number): number => Number(fits[k].verdict === 'not-optimal');
  return reportTable(
    {
      id: 'fits',
      title: 'Fits',
      columns: ['Fit', 'Verdict', penalty, 'Selected', 'Violation', 'Excess', 'Adds', 'Removes'],
    },
    [...fits.keys()].sort((a, b) => wrong(b) - wrong(a)),
    (k) => {
      const { verdict, lambda, nonzero, maxViolation, excess } = fits[k];
      const changes = [fits[k].wronglyExcluded.length, fits[k].wronglyIncluded.length];
      const words = `${inWords(verdict)}${isLeastSquares(fits[k]) ? ' (least squares)' : ''}`;
      return [k + 1, words, lambda, nonzero, maxViolation, excess, ...changes];
    },
  );
}

export function kktReport(answer: KktAnswer, { data: { names }, report }: DesignData): Report {
  const { result, detail } = answer;
  const { fits } = result;
  const fit = fits[detail.index];
  const gradients = gradientFigure(detail, fit.lambda, names);
  const isPath = fits.length > 1;
  return {
    title: 'KKT optimality',
    subject: report.description,
    tone: TONES[result.verdict],
    headline: isPath ? pathHeadline(fits) : fitHeadline(fit),
    notices: result.notices,
    facts: facts(answer),
    figures: isPath
      ? [{ ...gradients, title: `Fit ${detail.index + 1}` }, excessFigure(fits, APPROXIMATE_EXCESS)]
      : [gradients],
    tables: [...(isPath ? [fitTable(fits)] : []), columnTable(detail, fit, names)],
    footnote:
      'This check is for the Lasso with squared error, ‖y − m − Xb‖²/(2n) + λ‖b‖₁, so a logistic, ' +
      'weighted or elastic-net fit need not pass it. Gradients are on the columns as solved, and ' +
      'coefficients in the original units.',
  };
}
