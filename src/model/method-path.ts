/** Any method's path on a user's data: λ on the mean scale, coefficients in the original units. */
import type { MethodSpec, PathShape } from './methods';
import type { Notice } from './notice';
import type { Fit } from './regression';

export type EndReason = 'complete' | 'min-lambda' | 'max-size' | 'uncertified' | 'not-converged';

export interface MethodStep {
  /** Null on a path of sizes. */
  lambda: number | null;
  /** Changes to the selected penalised columns. At a knot they hold just below its λ. */
  entered: number[];
  left: number[];
  fit: Fit;
}

export interface MethodValidation {
  measure: 'squared-error' | 'deviance';
  lambdas: number[];
  mean: number[];
  se: number[];
  lambdaMin: number;
  lambda1se: number;
}

export interface MethodPath {
  method: MethodSpec;
  label: string;
  shape: PathShape;
  lambdaMax: number | null;
  steps: MethodStep[];
  end: { lambda: number | null; reason: EndReason; fit: Fit };
  /** One for each λ asked for, in that order. */
  fits: ({ lambda: number } & Fit)[];
  /** The steps that criteria such as BIC choose. */
  marks: { label: string; step: number }[];
  notices: Notice[];
}
