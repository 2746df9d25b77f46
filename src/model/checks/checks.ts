import * as z from 'zod';

import { DEFAULT_A, THEOREM_CONE } from './check-results';
import { type CommandChoices, type DataSource, truthOptionsSchema } from '../data/data-options';

export const kktOptionsSchema = z.object({
  coefficients: z
    .string()
    .describe('The fit, or the path of fits, to check, in the original units')
    .meta({ valueName: 'F' }),
  lambda: z
    .array(z.number().nonnegative())
    .optional()
    .describe('The λ of each fit (default: inferred)')
    .meta({ valueName: 'λ,…' }),
  lambdaFile: z
    .string()
    .optional()
    .describe('A file with the λ of each fit')
    .meta({ valueName: 'F' }),
  lambdaScale: z
    .enum(['mean', 'sum', 'lars'])
    .optional()
    .describe(
      'The scale of the given λ: mean (glmnet, scikit-learn; the default), sum (n times that) ' +
        'or lars (√n times that)',
    ),
  family: z
    .enum(['gaussian', 'binomial'])
    .optional()
    .describe('The model of the fit: squared error, or logistic (default: inferred)'),
  fit: z
    .int()
    .positive()
    .optional()
    .describe('The fit of a path to show in detail, counting from 1 (default: the worst)')
    .meta({ valueName: 'N' }),
});

export const irrepresentableOptionsSchema = truthOptionsSchema.extend({
  signs: truthOptionsSchema.shape.signs.describe(
    'The signs of the variables of the support (default: the worst case over all signs)',
  ),
  atLambda: z
    .number()
    .positive()
    .optional()
    .describe('Assume that the Lasso fit at this λ (mean scale) is the truth')
    .meta({ valueName: 'λ' }),
  sigma: z
    .number()
    .nonnegative()
    .max(1e70)
    .optional()
    .describe('The standard deviation of the noise, which turns the simulation on')
    .meta({ valueName: 'S' }),
  replicates: z
    .int()
    .min(2)
    .max(1_000_000)
    .optional()
    .describe('The number of simulated responses')
    .meta({ valueName: 'N' }),
  seed: z
    .int()
    .nonnegative()
    .optional()
    .describe('The seed of the simulation (default: 1)')
    .meta({ valueName: 'S' }),
});

export const compatibilityOptionsSchema = irrepresentableOptionsSchema.extend({
  cone: z
    .number()
    .nonnegative()
    .optional()
    .describe(`The L of the cone ‖b_N‖₁ ≤ L‖b_S‖₁ (default: ${THEOREM_CONE})`)
    .meta({ valueName: 'L' }),
  A: z
    .number()
    .positive()
    .max(1e6)
    .optional()
    .describe(`Theorem 2 takes λ = Aσ√(log p / n) (default: ${DEFAULT_A})`)
    .meta({ valueName: 'A' }),
});

export type KktOptions = z.infer<typeof kktOptionsSchema>;
type SupportOptions = z.infer<typeof irrepresentableOptionsSchema>;
export type CompatibilityOptions = z.infer<typeof compatibilityOptionsSchema>;
export type StatedScale = NonNullable<KktOptions['lambdaScale']>;

export type KktRequest = KktOptions & { source: DataSource };
export type IrrepresentableRequest = SupportOptions & { source: DataSource };
export type CompatibilityRequest = CompatibilityOptions & { source: DataSource };

export interface CheckRequests {
  kkt: KktRequest;
  irrepresentable: IrrepresentableRequest;
  compatibility: CompatibilityRequest;
}

export type CheckId = keyof CheckRequests;

/** The files that a check reads besides the data's. */
export function filesOfCheck(request: Partial<KktRequest & IrrepresentableRequest>): string[] {
  const { coefficients, lambdaFile, truth } = request;
  return [coefficients, lambdaFile, truth].filter((file) => file !== undefined);
}

/** The terminal command that makes the same check. */
export function commandOfCheck(id: CheckId, request: CheckRequests[CheckId]): CommandChoices {
  const { source, lambda, ...own } = { lambda: undefined, ...request };
  const { path, ...reading } = source;
  return {
    name: id,
    path,
    options: { ...reading, ...own, groups: undefined, lambda: lambda?.map(String) },
  };
}
