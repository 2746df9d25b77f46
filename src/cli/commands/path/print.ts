import type { Solved } from '../../../jobs/path/solve';
import { countOf, formatNumber, formatPercent, listOf } from '../../../model/core/format';
import type { NamedFit, PathOutline } from '../../../model/path/path';
import { describePrediction } from '../../../reports/path/sentences';
import { textTable } from '../../text';
import { askedFits, labelledFits, type PathRun, validatedFits } from './run';

const MOST_STEPS_PRINTED = 50;
const MOST_ROWS_PRINTED = 10;

export function pathJson(run: PathRun): object {
  const { outline, validation, fdr, predictions } = run;
  const labels = labelledFits(run).map(({ label }) => label);
  const { n, p, shape, lambdaMax, steps, end, discoveries } = outline;
  return {
    read: run.report,
    n,
    p,
    variables: run.variables,
    groups: outline.groups,
    method: { ...run.method, label: outline.label, shape },
    lambdaScale: 'mean',
    lambdaMax,
    knots: steps,
    end,
    marks: run.marked.map(({ label, fit }) => ({ label, size: fit.position, ...fitJson(fit) })),
    discoveries,
    fits: run.fits.map(fitJson),
    cv: validation && {
      ...validation.cv,
      fitMin: fitJson(validation.fitMin),
      fit1se: fitJson(validation.fit1se),
    },
    fdr: run.fits.length > 0 ? fdr?.asked : fdr?.curve,
    predictions: predictions?.fits.map(({ lambda, gamma, values, heldOut }, k) => ({
      label: labels[k],
      lambda,
      gamma,
      values,
      heldOut,
    })),
  };
}

function fitJson({ lambda, gamma, intercept, coefficients }: NamedFit): object {
  const entries = coefficients.map(({ name, value }) => [name, value]);
  return { lambda, gamma, intercept, coefficients: Object.fromEntries(entries) };
}

export function pathText(run: PathRun): string {
  const { outline, variables, marked, validation } = run;
  const marks = outline.marks.map(
    ({ label, size }) => `${label} chooses ${countOf(size, 'variable')}.`,
  );
  const short = marked.filter(({ fit }) => marks.length > 0 || fit.position <= MOST_STEPS_PRINTED);
  return [
    run.report.description,
    [outline.headline, outline.extent, ...marks].join('\n'),
    stepsTable(outline),
    fitsTable(variables, [...askedFits(run), ...short]),
    validation?.headline,
    fitsTable(variables, validatedFits(run)),
    fdrText(run),
    predictionsText(run),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function fdrText({ fdr }: PathRun): string | undefined {
  const asked = fdr?.asked.lambdas.map(
    (lambda, k) =>
      `At λ = ${formatNumber(lambda, 6)} the estimated FDR is ${formatPercent(fdr.asked.estimate[k])}.`,
  );
  return fdr && [...(asked ?? []), fdr.sentence].join('\n');
}

function predictionsText(run: PathRun): string {
  const { fits = [], probabilityOf, rowLabels } = run.predictions ?? {};
  if (fits.length === 0) {
    return '';
  }
  const labels = labelledFits(run).map(({ label }) => label);
  const sentences = fits.map(
    (fit, k) => `The fit for ${labels[k]} ${describePrediction(fit, probabilityOf)}`,
  );
  const rows = fits[0].values
    .slice(0, MOST_ROWS_PRINTED)
    .map((_, row) => [
      rowLabels?.[row] ?? row + 1,
      ...fits.map(({ values }) => values[row] ?? '.'),
    ]);
  const rest = fits[0].values.length - rows.length;
  const more =
    rest > 0 ? `\n… and ${countOf(rest, 'more row')}, which --predictions-out saves.` : '';
  return `${sentences.join('\n')}\n\n${textTable(['row', ...labels], rows)}${more}`;
}

function stepsTable({ steps, shape, groups, discoveries }: PathOutline): string {
  const changes = steps.filter(({ entered, left }) => entered.length + left.length > 0);
  if (changes.length === 0) {
    return '';
  }
  const headers = [
    ...(shape === 'sizes' ? [] : ['λ']),
    groups ? 'groups' : 'selected',
    ...(discoveries ? ['TPP', 'FDP'] : []),
    'change',
  ];
  const rows = changes
    .slice(0, MOST_STEPS_PRINTED)
    .map(({ lambda, size, entered, left, tpp = 0, fdp = 0 }) => [
      ...(lambda === null ? [] : [lambda]),
      size,
      ...(discoveries ? [tpp, fdp].map((share) => formatPercent(share).padStart(5)) : []),
      [change('+', entered), change('-', left)].filter(Boolean).join('  '),
    ]);
  const rest = changes.length - rows.length;
  const more = rest > 0 ? `\n… and ${countOf(rest, 'more step')}, which --json lists.` : '';
  return textTable(headers, rows) + more;
}

function change(sign: string, names: string[]): string {
  return names.length > 0 ? `${sign} ${listOf(names)}` : '';
}

/** The variables that any of the fits uses, with a column for each fit. */
function fitsTable(variables: readonly string[], labelled: Solved['marked']): string {
  const fits = labelled.map(({ fit }) => fit);
  if (fits.length === 0) {
    return '';
  }
  const columns = fits.map(
    (fit) => new Map(fit.coefficients.map(({ name, value }) => [name, value])),
  );
  const rows = variables
    .filter((name) => columns.some((column) => column.has(name)))
    .map((name) => [name, ...columns.map((column) => column.get(name) ?? '.')]);
  return textTable(
    ['coefficient', ...labelled.map(({ label }) => label)],
    [['(Intercept)', ...fits.map(({ intercept }) => intercept)], ...rows],
  );
}
