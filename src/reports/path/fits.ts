/** Fits along a path, by name and as a file. */
import type { Dataset } from '../../data/dataset';
import { toCsv } from '../../export/csv';
import { InputError } from '../../model/core/errors';
import { formatCount } from '../../model/core/format';
import { fitAt, type PathPoint, type PathShape } from '../../model/path/fit-at';
import type { NamedFit, PathPlace } from '../../model/path/path';
import {
  openPath,
  type PathVariable,
  type StoredPath,
  variableOf,
  withGamma,
} from '../../model/path/stored-path';
import { momentsOf } from '../../numerics/moments';
import type { NamedGroups } from './groups';
import { isPenalized } from './outline';

const MOST_CELLS = 20_000_000;

export function nameFit(
  { position, gamma, intercept, coefficients: { columns, values } }: PathPoint,
  shape: PathShape,
  describe: (column: number) => PathVariable,
): NamedFit {
  const coefficients = Array.from(columns, (column, k) => {
    const { name, deviation, penalized, group } = describe(column);
    return { name, value: values[k], standardized: values[k] * deviation, penalized, group };
  });
  return { lambda: shape === 'sizes' ? null : position, position, gamma, intercept, coefficients };
}

export function fitsAt({ path, positions }: { path: StoredPath; positions: number[] }): NamedFit[] {
  const fitted = openPath(path);
  return positions.map((position) =>
    nameFit(fitAt(fitted, position), path.shape, (column) => variableOf(path, column)),
  );
}

export function fitAtPlace({ path, place }: { path: StoredPath; place: PathPlace }): NamedFit {
  return fitsAt({ path: withGamma(path, place.gamma), positions: [place.position] })[0];
}

/** What heads a fit's column in a file. */
export function fitHeading({
  lambda,
  position,
  gamma,
}: Pick<NamedFit, 'lambda'> & PathPlace): string {
  const blend = gamma === undefined ? '' : ` gamma=${gamma}`;
  return lambda === null ? `size=${position}` : `lambda=${lambda}${blend}`;
}

interface CoefficientsRequest {
  variables: readonly string[];
  /** Some fits, or a path for all of its steps and its end. */
  fits: NamedFit[] | StoredPath;
}

/** Laid out as glmnet's: a row for the intercept and for each variable, and a column for each fit. */
export function coefficientsCsv({ variables, fits: given }: CoefficientsRequest): string {
  const count = Array.isArray(given) ? given.length : given.positions.length;
  if (count * variables.length > MOST_CELLS) {
    throw new InputError(
      `${formatCount(count)} fits of ${formatCount(variables.length)} variables are more than the ` +
        `${formatCount(MOST_CELLS)} numbers that a file of coefficients may hold. ` +
        'Save chosen values of λ, or end the path earlier.',
      { code: 'too-many-coefficients' },
    );
  }
  const fits = Array.isArray(given)
    ? given
    : fitsAt({ path: given, positions: [...new Set(given.positions)] });

  const zeros = fits.map(() => 0);
  const byName = new Map<string, number[]>();
  fits.forEach(({ coefficients }, index) => {
    for (const { name, value } of coefficients) {
      const row = byName.get(name) ?? [...zeros];
      row[index] = value;
      byName.set(name, row);
    }
  });

  function* rows(): Generator<(string | number)[]> {
    yield ['(Intercept)', ...fits.map(({ intercept }) => intercept)];
    for (const name of variables) {
      yield [name, ...(byName.get(name) ?? zeros)];
    }
  }
  return toCsv(['variable', ...fits.map(fitHeading)], rows());
}

/** Works out each column's standard deviation once, when it is first asked for. */
export function variableDescriber(
  dataset: Dataset,
  groups?: NamedGroups,
): (column: number) => PathVariable {
  const { n, x, weights, names } = dataset.data;
  const known: PathVariable[] = [];
  return (column) =>
    (known[column] ??= {
      name: names[column],
      deviation: momentsOf(x.subarray(column * n, (column + 1) * n), weights).sd,
      penalized: isPenalized(dataset, column),
      group: isPenalized(dataset, column) ? groups?.names[groups.groupOf[column]] : undefined,
    });
}
