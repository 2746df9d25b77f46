/** All that one `path` command found. */
import type { Solved } from '../../../jobs/path/solve';
import type { MethodSpec } from '../../../methods/spec';
import { formatNumber } from '../../../model/core/format';
import type { FdrCurve, Predictions, Validation } from '../../../model/path/path';

export interface PathRun extends Solved {
  method: MethodSpec;
  validation?: Validation;
  fdr?: { curve: FdrCurve; asked: FdrCurve; sentence: string };
  /** Parallel to `labelledFits`. */
  predictions?: Predictions;
}

export function askedFits({ fits }: PathRun): Solved['marked'] {
  return fits.map((fit) => ({ label: `λ = ${formatNumber(fit.position, 6)}`, fit }));
}

export function validatedFits({ validation }: PathRun): Solved['marked'] {
  return validation
    ? [
        { label: 'λ_min', fit: validation.fitMin },
        { label: 'λ_1se', fit: validation.fit1se },
      ]
    : [];
}

/** The fits that were asked for, or that a rule chose. */
export function labelledFits(run: PathRun): Solved['marked'] {
  return [...askedFits(run), ...validatedFits(run), ...run.marked];
}
