import type { KktAnswer } from '../../checks/kkt/check';
import { describeConvention } from '../../checks/kkt/convention';
import type { DesignData } from '../../data/dataset';
import { gradientFigure } from '../../figures/checks/columns';
import { excessFigure } from '../../figures/checks/summaries';
import {
  describeVerdict,
  type FitDetail,
  type JudgedFit,
  type KktResult,
} from '../../model/checks/check-results';
import { countOf, formatNumber, listOf } from '../../model/core/format';
import { type Report, type ReportTable, reportTable } from '../../model/core/report';
import {
  describeGap,
  describeLambda,
  elasticNetCalls,
  isLeastSquares,
  kktHeadline,
} from './kkt-headline';

const TONES = { optimal: 'good', approximate: 'warning', 'not-optimal': 'bad' } as const;

const OBJECTIVES = {
  gaussian: 'the Lasso with squared error, ‖y − m − Xb‖²/(2n) + λ‖b‖₁',
  binomial: 'the logistic Lasso, deviance/(2n) + λ‖b‖₁',
};

/** Only a response of two values leaves the model open. */
function modelFacts({ modelled }: KktResult, { family, inferred }: JudgedFit): Report['facts'] {
  const isInferred = inferred.includes('family');
  const model =
    family === 'binomial' ? `logistic, for the log-odds of ${modelled}` : 'squared error';
  return isInferred || family === 'binomial'
    ? [['Model', `${model} (${isInferred ? 'inferred' : 'as given'})`]]
    : [];
}

function elasticNetFacts({ n }: KktAnswer, { elasticNet, family }: JudgedFit): Report['facts'] {
  if (!elasticNet) {
    return [];
  }
  const { l1, l2 } = elasticNet;
  const { glmnet, scikitLearn } = elasticNetCalls(elasticNet, family, n);
  return [
    ['Its own penalty', `${formatNumber(l1, 3)}·‖b‖₁ + ${formatNumber(l2, 3)}·‖b‖²/2`],
    ['That is, in glmnet', glmnet],
    ['That is, in scikit-learn', scikitLearn],
  ];
}

function facts(answer: KktAnswer): Report['facts'] {
  const { result, convention, detail } = answer;
  const fit = result.fits[detail.index];
  const guessed = fit.inferred.filter((key) => key === 'standardize' || key === 'intercept');
  const which = guessed.length === 1 ? `${guessed[0].replace('standardize', 'scaling')} ` : '';
  const origin = guessed.length === 0 ? 'as given' : `${which}inferred`;
  const shown: Report['facts'] = [
    ['Fit shown', `number ${detail.index + 1} ("${fit.label}"), ${describeVerdict(fit)}`],
  ];
  return [
    ...modelFacts(result, fit),
    ['Convention', `${describeConvention(convention)} (${origin})`],
    ...(result.fits.length > 1 ? shown : []),
    ['Penalty', describeLambda(fit)],
    ...elasticNetFacts(answer, fit),
    ['Selected', countOf(fit.nonzero, 'column')],
    ['Largest violation', formatNumber(fit.maxViolation, 3)],
    ['Duality gap', formatNumber(fit.dualityGap, 3)],
    [
      'Objective',
      fit.objectiveGap === null ? 'its minimum is not known' : describeGap(fit.objectiveGap),
    ],
    ['Excess loss', `${formatNumber(fit.excess, 3)} of the loss with nothing selected`],
    ['The exact solution adds', listOf(fit.wronglyExcluded, 12) || 'nothing'],
    ['The exact solution removes', listOf(fit.wronglyIncluded, 12) || 'nothing'],
  ];
}

function columnTable(detail: FitDetail, fit: JudgedFit): ReportTable {
  const { names, coefficients, exact, gradients, violations } = detail;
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
  const doubt = (k: number): number =>
    fits[k].verdict === 'not-optimal' ? 2 : Number(fits[k].undecided);
  return reportTable(
    {
      id: 'fits',
      title: 'Fits',
      columns: ['Fit', 'Verdict', penalty, 'Selected', 'Violation', 'Excess', 'Adds', 'Removes'],
    },
    [...fits.keys()].sort((a, b) => doubt(b) - doubt(a)),
    (k) => {
      const { lambda, nonzero, maxViolation, excess } = fits[k];
      const changes = [fits[k].wronglyExcluded.length, fits[k].wronglyIncluded.length];
      const words = `${describeVerdict(fits[k])}${isLeastSquares(fits[k]) ? ' (least squares)' : ''}`;
      return [k + 1, words, lambda, nonzero, maxViolation, excess, ...changes];
    },
  );
}

export function kktReport(answer: KktAnswer, { report }: DesignData): Report {
  const { result, detail } = answer;
  const { fits } = result;
  const fit = fits[detail.index];
  const gradients = gradientFigure(detail, fit.lambda);
  const isPath = fits.length > 1;
  const weighting =
    report.weights === null
      ? 'no weights on the rows'
      : `the rows weighted by ${report.weights} and n the sum of the weights`;
  return {
    title: 'KKT optimality',
    subject: report.description,
    tone: TONES[result.verdict],
    headline: kktHeadline(answer),
    notices: result.notices,
    facts: facts(answer),
    figures: isPath
      ? [{ ...gradients, title: `Fit ${detail.index + 1}` }, excessFigure(fits)]
      : [gradients],
    tables: [...(isPath ? [fitTable(fits)] : []), columnTable(detail, fit)],
    footnote:
      `The fit is held to ${OBJECTIVES[fit.family]}, with ${weighting}. Gradients are ` +
      'on the columns as solved, and coefficients in the original units.',
  };
}
