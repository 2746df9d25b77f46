/** What changes with λ beside the coefficients: held-out error, the model's size, and its FDR. */
import { capitalised, formatNumber } from '../../model/core/format';
import type { Axis, Colour, Figure, Panel, Series } from '../../model/figure/figure';
import type { CrossValidation, FdrCurve, PathOutline, Validation } from '../../model/path/path';
import { unitOf } from '../../model/path/selected';
import { sizeAt } from '../../reports/path/outline';
import { blendOf, MEASURE_WORDS } from '../../reports/path/validation';
import { LAMBDA_AXIS } from './coefficients';
import { validationRules } from './marks';

/** A change of less than this share of a standard error is not worth a plot's room. */
const LEVEL = 0.1;

interface Curves {
  outline: PathOutline;
  validation?: Validation;
  fdr?: FdrCurve;
}

/** A panel for each curve that is given, and one for the sizes, all over the same λ. */
export function curvesFigure({ outline, validation, fdr }: Curves): Figure {
  const cv = validation?.cv;
  const lambdas = cv?.lambdas ?? fdr?.lambdas ?? [];
  const panel = (y: Axis, series: Series[]): Panel => ({
    x: { ...LAMBDA_AXIS, min: (cv && blendFloor(cv)) ?? lambdas.at(-1), max: lambdas[0] },
    y,
    series,
    rules: validationRules(validation),
  });
  const line = (
    y: Axis & { label: string },
    x: number[],
    values: number[],
    colour: Colour,
  ): Panel => panel(y, [{ kind: 'line', name: y.label, colour, x, y: values }]);

  const sizes = lambdas.map((lambda) => sizeAt(outline, lambda));
  const panels = [
    cv && panel(errorAxis(cv), cv.byGamma ? blendSeries(cv, cv.byGamma) : errorSeries(cv)),
    fdr && line({ label: 'Estimated FDR', min: 0 }, fdr.lambdas, fdr.estimate, 1),
    {
      ...line(
        { label: `${capitalised(unitOf(outline))}s selected`, min: 0, integer: true },
        lambdas,
        sizes,
        cv?.byGamma ? 'muted' : 2,
      ),
      isContext: true,
    },
  ];
  const sentences = [
    cv && describeErrors(cv),
    outline.weights !== undefined && `The rows are weighted by ${outline.weights}.`,
    fdr && 'The false discovery rate is estimated as by Luo, Fithian and Lei (2024).',
    `The last panel counts the ${unitOf(outline)}s of the ${outline.label} fit to all the rows.`,
  ];
  return {
    id: cv ? 'cv' : 'fdr',
    description: sentences.filter(Boolean).join(' '),
    panels: panels.filter((each) => each !== undefined),
  };
}

/** Errors that span orders of magnitude would hide their minimum on a linear axis, as would
 * far less of a span the differences between blends. */
function errorAxis({ measure, mean, se, byGamma = [] }: CrossValidation): Axis {
  const lowest = Math.min(...mean.map((error, k) => error - se[k]));
  const all = mean.concat(...byGamma.map((curve) => curve.mean));
  const isSteep = lowest > 0 && Math.max(...all) > (byGamma.length > 1 ? 5 : 50) * Math.min(...all);
  return { label: MEASURE_WORDS[measure].axis, scale: isSteep ? 'log' : 'linear' };
}

function errorSeries({ measure, lambdas, mean, se }: CrossValidation): Series[] {
  return [
    {
      kind: 'band',
      name: 'One standard error',
      legend: [{ math: '\\pm' }, ' one standard error'],
      colour: 0,
      x: lambdas,
      low: mean.map((error, k) => error - se[k]),
      high: mean.map((error, k) => error + se[k]),
    },
    { kind: 'line', name: MEASURE_WORDS[measure].axis, colour: 0, x: lambdas, y: mean },
  ];
}

/** The λ below which the blends no longer differ or change. Their lines need the room above it. */
function blendFloor({ lambdas, lambdaMin, se, byGamma }: CrossValidation): number | undefined {
  if (!byGamma) {
    return undefined;
  }
  const last = lambdas.length - 1;
  const isLevel = (k: number): boolean =>
    byGamma.every(({ mean }) => Math.abs(mean[k] - mean[last]) <= LEVEL * se[last]);
  const changing = lambdas.findLast((_, k) => !isLevel(k)) ?? 0;
  return Math.max(Math.min(changing, lambdaMin) / 3, lambdas[last]);
}

/** A line for each γ. Only the best is bold, and has its band. */
function blendSeries(
  cv: CrossValidation,
  curves: NonNullable<CrossValidation['byGamma']>,
): Series[] {
  const [band] = errorSeries(cv);
  const best = curves.findIndex(({ gamma }) => gamma === cv.gammaMin);
  const lines = curves.map(({ gamma, mean }, index): Series => {
    const value = formatNumber(gamma);
    const end = gamma === 0 ? [' (refit)'] : gamma === 1 ? [' (Lasso)'] : [];
    return {
      kind: 'line',
      name: `gamma = ${value}`,
      legend: [{ math: `\\gamma = ${value}` }, ...end],
      colour: index,
      weight: index === best ? 'bold' : 'normal',
      x: cv.lambdas,
      y: mean,
    };
  });
  return [{ ...band, colour: best }, ...lines];
}

function describeErrors(cv: CrossValidation): string {
  const { measure, folds, lambdaMin, lambda1se } = cv;
  const [bestBlend, simplestBlend] = [cv.gammaMin, cv.gamma1se].map((gamma) => blendOf({ gamma }));
  const lines = cv.byGamma ? 'a line for each γ and, about the best, ' : '';
  return (
    `${MEASURE_WORDS[measure].axis} of ${folds}-fold cross-validation against λ (mean scale), with ` +
    `${lines}a band of one standard error. It is best at λ = ${formatNumber(lambdaMin)}${bestBlend}, and within one ` +
    `standard error of that up to λ = ${formatNumber(lambda1se)}${simplestBlend}.`
  );
}
