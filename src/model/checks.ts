import * as z from 'zod';

import type { DataSource, TruthOptions } from './data-options';

/** The cone constant that the proof of Theorem 2 needs. */
export const THEOREM_CONE = 4;
export const DEFAULT_A = 3;

export const kktOptionsSchema = z.object({
  coefficients: z
    .string()
    .describe('the fit, or the path of fits, to check, in the original units')
    .meta({ valueName: 'F' }),
  lambda: z
    .array(z.number().nonnegative())
    .optional()
    .describe('the λ of each fit (default: inferred)')
    .meta({ valueName: 'λ,…' }),
  lambdaFile: z
    .string()
    .optional()
    .describe('a file with the λ of each fit')
    .meta({ valueName: 'F' }),
  lambdaScale: z
    .enum(['mean', 'sum', 'lars'])
    .optional()
    .describe(
      'the scale of the given λ: mean (glmnet, scikit-learn; the default), sum (n times that) ' +
        'or lars (√n times that)',
    ),
  fit: z
    .int()
    .positive()
    .optional()
    .describe('the fit of a path to show in detail, counting from 1 (default: the worst)')
    .meta({ valueName: 'N' }),
});

const supportChecksSchema = z.object({
  atLambda: z
    .number()
    .positive()
    .optional()
    .describe('assume that the Lasso fit at this λ (mean scale) is the truth')
    .meta({ valueName: 'λ' }),
  sigma: z
    .number()
    .positive()
    .optional()
    .describe('the standard deviation of the noise; turns the simulation on')
    .meta({ valueName: 'S' }),
  replicates: z
    .int()
    .min(2)
    .max(1_000_000)
    .optional()
    .describe('the number of simulated responses')
    .meta({ valueName: 'N' }),
  seed: z
    .int()
    .nonnegative()
    .optional()
    .describe('the seed of the simulation (default: 1)')
    .meta({ valueName: 'S' }),
});

export const irrepresentableOptionsSchema = supportChecksSchema;

export const compatibilityOptionsSchema = supportChecksSchema.extend({
  cone: z
    .number()
    .nonnegative()
    .optional()
    .describe(`the L of the cone ‖b_N‖₁ ≤ L‖b_S‖₁ (default: ${THEOREM_CONE})`)
    .meta({ valueName: 'L' }),
  A: z
    .number()
    .positive()
    .optional()
    .describe(`Theorem 2 takes λ = Aσ√(log p / n) (default: ${DEFAULT_A})`)
    .meta({ valueName: 'A' }),
});

export type KktOptions = z.infer<typeof kktOptionsSchema>;
export type StatedScale = NonNullable<KktOptions['lambdaScale']>;
export type SupportOptions = TruthOptions & z.infer<typeof supportChecksSchema>;

export type KktRequest = KktOptions & { source: DataSource };
export type IrrepresentableRequest = SupportOptions & { source: DataSource };
export type CompatibilityRequest = IrrepresentableRequest &
  z.infer<typeof compatibilityOptionsSchema>;
