/** All that one `path` command found. */
import type { Solved } from '../../../jobs/path/solve';
import type { MethodSpec } from '../../../methods/spec';
import { formatNumber } from '../../../model/core/format';
import type { FdrCurve, Predictions, Validation } from '../../../model/path/path';
import { withGamma } from '../../../model/path/stored-path';
import { fitsAt } from '../../../reports/path/fits';
import { blendOf } from '../../../reports/path/validation';

export interface PathRun extends Solved {
  method: MethodSpec;
  validation?: Validation;
  fdr?: { curve: FdrCurve; asked: FdrCurve; sentence: string };
  /** Parallel to `labelledFits`. */
  predictions?: Predictions;
}

/** Once cross-validated, a relaxed path is drawn and read at the γ of λ_1se, as in glmnet. */
export function atValidatedGamma(run: PathRun): PathRun {
  const gamma = run.validation?.cv.gamma1se;
  if (gamma === undefined || !run.stored) {
    return run;
  }
  const stored = withGamma(run.stored, gamma);
  const positions = run.fits.map(({ position }) => position);
  return { ...run, stored, fits: fitsAt({ path: stored, positions }) };
}

export function askedFits({ fits }: PathRun): Solved['marked'] {
  return fits.map((fit) => ({ label: `λ = ${formatNumber(fit.position, 6)}${blendOf(fit)}`, fit }));
}

export function validatedFits({ validation }: PathRun): Solved['marked'] {
  return validation
    ? [
        { label: `λ_min${blendOf(validation.fitMin)}`, fit: validation.fitMin },
        { label: `λ_1se${blendOf(validation.fit1se)}`, fit: validation.fit1se },
      ]
    : [];
}

/** The fits that were asked for, or that a rule chose. */
export function labelledFits(run: PathRun): Solved['marked'] {
  return [...askedFits(run), ...validatedFits(run), ...run.marked];
}
