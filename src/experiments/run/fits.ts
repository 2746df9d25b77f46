/** One method's fits on one replicate, at the λ that cross-validation picks or that a measure states. */
import { InputError } from '../../model/core/errors';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import type { Fit, RegressionData, SparseVector } from '../../model/core/regression';
import type { Measures } from '../../model/experiment/result';
import { fitAt } from '../../model/path/fit-at';
import type { ValidationEnd } from '../../model/path/path';
import type { RuleName } from '../../model/path/rules';
import { Random } from '../../numerics/random';
import { assignFolds, crossValidate } from '../../solvers/cross-validation';
import { fitPath } from '../../solvers/data-path';
import type { Estimator } from '../../solvers/estimator';
import { TIE } from '../../solvers/tolerances';
import { fitErrors, type Truth } from '../measures/errors';
import { countsOf, measuresAt, type Place, QUANTITIES } from '../measures/quantities';
import { settingsAsDrawn, sumScaleEstimator } from '../methods/start';
import { responseForm } from '../sampling/designs';
import { unitsOf } from './path-counts';
import { columnNorm, countedGroups, type PreparedSetting } from './prepared-setting';

export interface FitRequest {
  prepared: PreparedSetting;
  /** The method's position in the setting. */
  index: number;
  replicate: number;
  data: RegressionData;
  beta: SparseVector;
  /** The noise level, where there is one. */
  sigma?: number;
  monitor: Monitor;
  notices: Notice[];
}

/** Where a fit is wanted. λ is on the mean scale, and is absent if it could not be chosen. */
interface Wanted {
  where: RuleName | Place;
  lambda?: number;
  /** The blend that cross-validation chose for a relaxed fit. */
  gamma?: number;
}

/** The code of the notice that cross-validation ended early. */
export const VALIDATION_CUT_SHORT = 'validation-cut-short';

/** The ends of cross-validation that come before its least error is known to be behind it. */
const EARLY_ENDS: Partial<Record<ValidationEnd, string>> = {
  'cut-short': 'where a fold’s solution could no longer be certified',
  precision: 'where no solution could be certified in double precision',
  floor: 'at the method’s "minRatio"',
};

const NO_FIT: Notice = {
  code: 'no-fit-at-lambda',
  message: 'The path ends above a λ at which it is measured, so it has no measures there.',
};

const UNKNOWN = Object.fromEntries(Object.keys(QUANTITIES).map((quantity) => [quantity, null]));

/** The folds depend on the seed and the replicate alone, so every method has the same. */
function crossValidated(request: FitRequest, estimator: Estimator): Wanted[] {
  const { prepared, replicate, data, monitor, notices } = request;
  const { seed, folds: count } = prepared.setting;
  const folds = assignFolds(data.n, count, new Random(seed, 'folds', replicate));
  try {
    const { lambdaMin, lambda1se, gammaMin, gamma1se, end } = crossValidate(
      data,
      settingsAsDrawn(prepared.groupOf),
      {
        folds,
        estimator,
        monitor,
      },
    );
    if (EARLY_ENDS[end]) {
      const message = `Cross-validation ended ${EARLY_ENDS[end]}. A smaller λ may have had a smaller error.`;
      notices.push({ code: VALIDATION_CUT_SHORT, message });
    }
    // The grid starts at λ_max, and rounding must not put that below the first knot.
    return [
      { where: 'cvMin', lambda: (1 + TIE) * lambdaMin, gamma: gammaMin },
      { where: 'cv1se', lambda: (1 + TIE) * lambda1se, gamma: gamma1se },
    ];
  } catch (error) {
    // One draw's folds may lack a class, or have too few rows for the method.
    if (!(error instanceof InputError)) {
      throw error;
    }
    const message = `It could not be cross-validated. ${error.message}`;
    notices.push({ code: 'not-cross-validated', message });
    return [{ where: 'cvMin' }, { where: 'cv1se' }];
  }
}

function stated({ prepared, index, sigma = 0 }: FitRequest): Wanted[] {
  const { n, p, requirements } = prepared;
  const units: Partial<Record<Place['at'], number>> = {
    Lambda: 1,
    ScaledLambda: sigma * columnNorm(prepared) * Math.sqrt(Math.log(p)),
  };
  return (requirements[index].places ?? []).flatMap((where) => {
    const unit = units[where.at];
    return unit === undefined ? [] : [{ where, lambda: (where.value * unit) / n }];
  });
}

function quantitiesOf(truth: Truth, fit: Fit, groupOf?: Int32Array): Measures {
  const signals = new Set(unitsOf(truth.beta.columns, groupOf));
  const { columns, values } = fit.coefficients;
  const support = unitsOf(
    columns.filter((_, at) => values[at] !== 0),
    groupOf,
  );
  const found = support.filter((j) => signals.has(j)).length;
  return { ...countsOf(found, support.length, signals.size), ...fitErrors(truth, fit) };
}

export function fitMeasures(request: FitRequest): Measures {
  const { prepared, index, replicate, data, beta, sigma, monitor, notices } = request;
  const { setting, requirements, table } = prepared;
  const method = setting.methods[index];
  const estimator = sumScaleEstimator(method, {
    n: data.n,
    sigma,
    newRandom: () => new Random(setting.seed, 'folds', replicate),
  });
  const wanted = [
    ...(requirements[index].crossValidation ? crossValidated(request, estimator) : []),
    ...stated(request),
  ];

  const lambdas = wanted.flatMap(({ lambda }) => lambda ?? []);
  // A path of knots need go no further than these. A grid is the method's own, as in its walk.
  const minRatio = estimator.shape === 'knots' ? 1 : undefined;
  const path = fitPath(data, settingsAsDrawn(prepared.groupOf), {
    estimator,
    lambdas,
    minRatio,
    monitor,
  });
  const { fits } = path;
  if (fits.length < lambdas.length) {
    notices.push(NO_FIT);
  }
  const form = responseForm(setting, method);
  const truth = { data, beta, form, penaltyFactors: table?.penaltyFactors };
  const measures = wanted.map(({ where, lambda, gamma }) => {
    const own = fits.find(({ position }) => position === lambda);
    const fit = own && gamma !== undefined ? fitAt(path, own.position, gamma) : own;
    return measuresAt(where, fit ? quantitiesOf(truth, fit, countedGroups(prepared)) : UNKNOWN);
  });
  return Object.assign({}, ...measures);
}
