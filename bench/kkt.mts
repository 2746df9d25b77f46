/** A KKT check in plain loops, which shares no arithmetic with the solver. */
import type { Fit, RegressionData } from '../src/model/core/regression';
import { fitAt } from '../src/model/path/fit-at';
import type { DataPath } from '../src/solvers/data-path';
import type { FitSettings } from '../src/solvers/problem';

type Convention = Pick<FitSettings, 'intercept' | 'standardize' | 'penaltyFactors'>;

const SAMPLES = 12;

function centred(values: Float64Array): Float64Array {
  const shifted = values.map((value) => value - values[0]);
  const mean = shifted.reduce((sum, value) => sum + value, 0) / values.length;
  return shifted.map((value) => value - mean);
}

function inner(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

/** A function of a fit and its λ on the mean scale: the worst violation, over ‖x_j‖‖y‖/n. */
export function kktChecker(
  { n, p, x, y }: RegressionData,
  { intercept, standardize, penaltyFactors }: Convention,
): (fit: Fit, lambda: number) => number {
  const response = intercept ? centred(y) : y;
  const columns = Array.from({ length: p }, (_, j) => {
    const raw = x.subarray(j * n, (j + 1) * n);
    const about = centred(raw);
    const values = intercept ? about : raw;
    const scale = standardize ? Math.sqrt(inner(about, about) / n) : 1;
    const unit = (Math.sqrt(inner(values, values)) * Math.sqrt(inner(response, response))) / n;
    return { values, unit: scale > 0 ? unit : 0, weight: scale * (penaltyFactors?.[j] ?? 1) };
  });

  return ({ coefficients }, lambda) => {
    const residual = response.slice();
    const signs = new Float64Array(p);
    coefficients.columns.forEach((j, k) => {
      signs[j] = Math.sign(coefficients.values[k]);
      for (let i = 0; i < n; i++) {
        residual[i] -= coefficients.values[k] * columns[j].values[i];
      }
    });
    return columns.reduce((worst, { values, unit, weight }, j) => {
      const gradient = inner(values, residual) / n;
      const bound = lambda * weight;
      const excess = signs[j] ? Math.abs(gradient - signs[j] * bound) : Math.abs(gradient) - bound;
      return unit > 0 ? Math.max(worst, excess / unit) : worst;
    }, 0);
  };
}

/** Checks a path at knots spread along it and at its end, and says what it found. */
export function certify(data: RegressionData, convention: Convention, path: DataPath): string {
  const violation = kktChecker(data, convention);
  const every = Math.ceil(path.steps.length / SAMPLES);
  const points = path.points.filter((_, k) => k % every === 0 || k === path.steps.length);
  const worst = Math.max(
    ...points.map(({ position }) => violation(fitAt(path, position), position)),
  );
  if (!(worst <= 1e-9) || path.end.reason === 'uncertified') {
    throw new Error(`A path is not exact: violation ${worst}, ${path.end.reason}.`);
  }
  return `${path.steps.length} knots, KKT ${worst.toExponential(0)}`;
}
