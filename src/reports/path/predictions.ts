/** Predictions for new rows, how good they are where the response is known, and their file. */
import type { Dataset } from '../../data/dataset';
import type { NewRows } from '../../data/side-files/new-rows';
import { toCsv } from '../../export/csv';
import { listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { Fit } from '../../model/core/regression';
import type { HeldOutErrors, NamedFit, Predictions } from '../../model/path/path';
import { MEASURES, measuresOf } from '../../solvers/cross-validation/measures';
import { FAMILIES, type FamilyName } from '../../solvers/family';
import { mapPredictors } from '../../solvers/predict';
import { weightsOf } from '../../solvers/rows';
import { fitHeading } from './fits';

export function predictionsOf(
  training: Dataset,
  rows: NewRows,
  family: FamilyName,
  fits: readonly NamedFit[],
): Predictions {
  const { names, p } = training.data;
  const n = rows.rows.length;
  const solved = fits.map(({ intercept, coefficients }): Fit => ({
    intercept,
    coefficients: {
      columns: Int32Array.from(coefficients, ({ name }) =>
        training.variables.require(name, 'the fit'),
      ),
      values: Float64Array.from(coefficients, ({ value }) => value),
    },
  }));
  const { code, mean } = FAMILIES[family];
  const known = Int32Array.from(rows.rows.keys()).filter(
    (i) => !Number.isNaN(rows.y?.[i] ?? NaN) && rows.weights?.[i] !== 0,
  );
  const weights = weightsOf(rows, known);
  const observed = code({
    ...training.data,
    y: Float64Array.from(known, (i) => rows.y?.[i] ?? NaN),
  }).y;

  const all = Int32Array.from(rows.rows.keys());
  const results = mapPredictors({ n, p, x: rows.x }, all, solved, (predictors) => {
    const values = new Array<number | null>(rows.count).fill(null);
    rows.rows.forEach((row, i) => (values[row] = mean(predictors[i])));
    const held = Float64Array.from(known, (i) => predictors[i]);
    const heldOut = known.length > 0 ? errorsOf(family, observed, held, weights) : undefined;
    return { values, heldOut };
  });

  const used = new Set(solved.flatMap(({ coefficients }) => [...coefficients.columns]));
  const distant = [...used].filter((j) => strays(training, rows, j)).map((j) => names[j]);
  const { labels } = rows;
  return {
    rowLabels: labels
      ? Array.from({ length: rows.count }, (_, row) => labels.text(row))
      : undefined,
    probabilityOf: family === 'binomial' ? training.data.binary?.labels[1] : undefined,
    fits: results.map((result, k) => ({
      lambda: fits[k].lambda,
      position: fits[k].position,
      gamma: fits[k].gamma,
      ...result,
    })),
    notices: [...rows.notices, ...distantNotices(distant)],
  };
}

/** The AUC is left out unless both classes are there. */
function errorsOf(
  family: FamilyName,
  observed: Float64Array,
  predictors: Float64Array,
  weights?: Float64Array,
): HeldOutErrors {
  const errors = measuresOf(family).flatMap((name) => {
    const { error, ranksRows } = MEASURES[name];
    const value = error(observed, predictors, weights);
    return Number.isNaN(value) ? [] : [[name, ranksRows ? 1 - value : value]];
  });
  return { rows: observed.length, weighted: weights && true, ...Object.fromEntries(errors) };
}

/** Whether a column leaves its range in training by more than ten times that range. */
function strays({ data }: Dataset, { x, rows }: NewRows, j: number): boolean {
  const trained = data.x.subarray(j * data.n, (j + 1) * data.n);
  const low = trained.reduce((a, b) => Math.min(a, b));
  const high = trained.reduce((a, b) => Math.max(a, b));
  const room = 10 * (high - low);
  return x
    .subarray(j * rows.length, (j + 1) * rows.length)
    .some((value) => value < low - room || value > high + room);
}

function distantNotices(names: string[]): Notice[] {
  const message =
    `The new rows have values of ${listOf(names.map(quoted))} far outside the training data's. ` +
    'Look for other units, or for a code that means missing.';
  return names.length > 0 ? [{ code: 'far-from-training', message }] : [];
}

/** A row for each new row, and a column for each fit. */
export function predictionsCsv({ rowLabels, fits }: Predictions): string {
  const rows = fits[0].values.map((_, row) => [
    rowLabels?.[row] ?? row + 1,
    ...fits.map(({ values }) => values[row]),
  ]);
  return toCsv(['row', ...fits.map(fitHeading)], rows);
}
