/** The one Lasso fit that the adaptive and the thresholded Lasso start from. */
import type { SparseVector } from '../../model/core/regression';
import { assignFolds, crossValidate } from '../../solvers/cross-validation';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { dependenceNotice } from '../../solvers/lasso';
import { coefficientsAt, solvePath } from '../../solvers/path';
import { notApplicable } from '../method';

const FOLDS = 10;

export interface LassoFit {
  lambda: number;
  estimates: SparseVector;
}

/** At the λ of least cross-validated error, or as near to it as can be certified. */
export function validatedLasso(context: FitContext, design: DenseDesign): LassoFit {
  const { data, settings, random, monitor } = context;
  if (data.n < 3) {
    throw notApplicable('This method cross-validates the Lasso, which takes at least 3 rows.');
  }
  const folds = assignFolds(data.n, Math.min(FOLDS, data.n), random);
  const { lambdaMin, end } = crossValidate(data, settings, { folds, monitor });
  const fit = lassoDownTo(context, design, data.n * lambdaMin);
  if (end === 'cut-short' || end === 'precision' || fit.lambda > data.n * lambdaMin) {
    const message =
      'The cross-validated Lasso that this method starts from may have a smaller error further ' +
      'down, where no solution can be certified in double precision.';
    context.notices.push({ code: 'inner-validation-cut-short', message });
  }
  return fit;
}

export function lassoAt(context: FitContext, design: DenseDesign, lambda: number): LassoFit {
  const fit = lassoDownTo(context, design, lambda);
  if (fit.lambda > lambda) {
    throw notApplicable(
      'The columns are too nearly dependent to certify the Lasso fit that this method starts ' +
        'from. Use a larger λ, or exclude the near copies.',
    );
  }
  return fit;
}

/** If this fit is one of many that are as good, so is whatever is built on it. */
function lassoDownTo(context: FitContext, design: DenseDesign, wanted: number): LassoFit {
  const path = solvePath(design, { minLambda: wanted, monitor: context.monitor });
  if (path.dependentGroups.length > 0 && !context.isOneOfMany) {
    context.notices.push(dependenceNotice(path.dependentGroups, context.data.names));
  }
  const lambda = Math.max(wanted, path.end.lambda);
  return { lambda, estimates: coefficientsAt(path, lambda) };
}
