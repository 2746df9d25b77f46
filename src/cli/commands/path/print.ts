import type { Solved } from '../../../jobs/path/solve';
import { countOf, formatNumber, formatPercent, listOf } from '../../../model/format';
import type { MethodSpec } from '../../../model/methods';
import type { NamedFit, PathOutline, Validation } from '../../../model/path';
import { pathExtent, pathHeadline, validationHeadline } from '../../../model/path-text';
import { textTable } from '../../text';

const MOST_STEPS_PRINTED = 50;

export interface PathRun extends Solved {
  method: MethodSpec;
  validation?: Validation;
}

export function pathJson({ outline, validation, ...run }: PathRun): object {
  const { n, p, shape, lambdaMax, steps, end, discoveries } = outline;
  return {
    read: run.report,
    n,
    p,
    variables: run.variables,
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
  };
}

function fitJson({ lambda, intercept, coefficients }: NamedFit): object {
  const entries = coefficients.map(({ name, value }) => [name, value]);
  return { lambda, intercept, coefficients: Object.fromEntries(entries) };
}

export function pathText(run: PathRun, written: { path: string; changed: boolean }[]): string {
  const { outline, variables, fits, marked, validation } = run;
  const marks = outline.marks.map(
    ({ label, size }) => `${label} chooses ${countOf(size, 'variable')}.`,
  );
  const asked = fits.map((fit) => ({ label: `λ = ${formatNumber(fit.position, 6)}`, fit }));
  const short = marked.filter(({ fit }) => marks.length > 0 || fit.position <= MOST_STEPS_PRINTED);
  return [
    run.report.description,
    [pathHeadline(outline), pathExtent(outline), ...marks].join('\n'),
    stepsTable(outline),
    fitsTable(variables, [...asked, ...short]),
    validation && validationHeadline(validation),
    validation &&
      fitsTable(variables, [
        { label: 'λ_min', fit: validation.fitMin },
        { label: 'λ_1se', fit: validation.fit1se },
      ]),
    written
      .map(({ path, changed }) => (changed ? `Wrote ${path}` : `${path} is up to date`))
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function stepsTable({ steps, shape, discoveries }: PathOutline): string {
  const changes = steps.filter(({ entered, left }) => entered.length + left.length > 0);
  if (changes.length === 0) {
    return '';
  }
  const headers = [
    ...(shape === 'sizes' ? [] : ['λ']),
    'selected',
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
