/** Any method's path in one shape. The Lasso's is the homotopy's own, with nothing copied. */
import type { Dataset } from '../../data/dataset';
import type { MethodPath, MethodStep } from '../../model/method-path';
import { METHODS } from '../../model/methods';
import type { Monitor } from '../../model/monitor';
import type { MethodChoice } from '../../model/path';
import type { Fit } from '../../model/regression';
import { fitAt, fitPath } from '../../solvers/data-path';

/** On a path of knots, each step's fit lists every column that is nonzero just below it. */
export type Trace = Omit<MethodPath, 'method'>;

export interface TraceRequest extends MethodChoice {
  /** Where to give the fit. */
  lambdas?: number[];
  /** How many threads the Lasso's path may use. */
  cores?: number;
}

export async function traceMethod(
  { data, settings }: Dataset,
  { method, minRatio, seed, lambdas = [], cores }: TraceRequest,
  monitor: Monitor,
): Promise<Trace> {
  if (method.name !== 'lasso') {
    const { fitMethod } = await import('../../solvers/methods/data-method');
    const path = fitMethod(method, data, settings, { lambdas, minRatio, seed, monitor });
    return path.shape === 'knots' ? { ...path, steps: listingEntrants(path) } : path;
  }

  const minLambda = lambdas.reduce((least, asked) => Math.min(least, asked), Infinity);
  const path = fitPath(data, settings, { minRatio: minRatio ?? 0, minLambda, monitor, cores });
  const { lambda, reason } = path.end;
  return {
    label: METHODS.lasso.label,
    shape: 'knots',
    lambdaMax: path.lambdaMax,
    steps: path.knots.map((fit) => ({
      lambda: fit.lambda,
      entered: fit.entered,
      left: fit.left,
      fit,
    })),
    end: { lambda, reason: reason === 'stopped' ? 'min-lambda' : reason, fit: path.end },
    fits: lambdas.map((asked) => ({ lambda: asked, ...fitAt(path, asked) })),
    marks: [],
    notices: path.notices,
  };
}

function listingEntrants({ steps, end }: MethodPath): MethodStep[] {
  return steps.map((step, t) => ({ ...step, fit: padded(step.fit, (steps[t + 1] ?? end).fit) }));
}

/** `fit`, with a zero for each column that only `next` has. */
function padded({ intercept, coefficients }: Fit, next: Fit): Fit {
  const columns = Int32Array.from(new Set([...coefficients.columns, ...next.coefficients.columns]));
  const values = new Float64Array(columns.length);
  values.set(coefficients.values);
  return { intercept, coefficients: { columns, values } };
}
