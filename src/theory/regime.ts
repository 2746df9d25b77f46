import { InputError } from '../model/core/errors';
import { deltaSchema, epsilonSchema, type Regime } from '../model/theory/theory';

/** Refuses a δ or an ε for which there is no theory, with the allowed range. */
export function checkRegime({ delta, epsilon }: Regime): void {
  const error = deltaSchema.safeParse(delta).error ?? epsilonSchema.safeParse(epsilon).error;
  if (error) {
    throw new InputError(`${error.issues[0].message} Here δ = ${delta} and ε = ${epsilon}.`, {
      code: 'regime-out-of-range',
    });
  }
}
