/** What an experiment can compare: every method with a path, every procedure, and the user's own. */
import * as z from 'zod';
import { METHODS as PATH_METHODS } from '../../methods';
import { labelOf, type MethodSpec as PathMethodSpec } from '../../methods/spec';
import type { Notice } from '../../model/core/notice';
import { procedureLabel, type ProcedureName } from '../../model/discoveries/procedures';
import { external, type ExternalOptions } from '../external/method';
import { PROCEDURE_METHODS, type ProcedureMethodOptions } from './procedures';

export const METHODS = { ...PATH_METHODS, ...PROCEDURE_METHODS, external };

export type MethodName = keyof typeof METHODS;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** A method with its options, defaults filled in. */
export type MethodSpec = (
  | PathMethodSpec
  | ({ name: ProcedureName } & ProcedureMethodOptions)
  | ({ name: 'external' } & ExternalOptions)
) & {
  /** Its name for a reader, which decides no number. */
  label?: string;
};

/** A method as a file gives it: by name alone, or with some of its options. */
type MethodInput = MethodName | (Partial<MethodSpec> & { name: MethodName });

const labelSchema = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .optional()
  .describe('Names the method in legends and tables, and to plots. $…$ is mathematics.');

const [firstSpec, ...otherSpecs] = METHOD_NAMES.map((name) =>
  z
    .strictObject({ name: z.literal(name), label: labelSchema, ...METHODS[name].options.shape })
    .describe(METHODS[name].summary),
);
const specSchema = z.discriminatedUnion('name', [firstSpec, ...otherSpecs]);

export const methodSchema = z
  .union([z.enum(METHOD_NAMES), specSchema])
  .transform((method) =>
    typeof method === 'string' ? specSchema.parse({ name: method }) : method,
  ) as z.ZodType as z.ZodType<MethodSpec, MethodInput>;

/**
 * With mathematics between dollar signs. An author's own label stands for the method's options,
 * except those that are `swept`, since one label then covers several runs.
 */
export function methodLabel(
  spec: MethodSpec,
  notices?: readonly Notice[],
  swept: readonly string[] = [],
): string {
  const { name, label, ...options } = spec;
  if (label !== undefined) {
    const varied = Object.entries(options).filter(([key]) => swept.includes(key));
    // Without defaults, every swept value is stated.
    const named = { ...METHODS[name], label, options: z.object() };
    return labelOf(named, Object.fromEntries(varied), notices);
  }
  if (!('fdr' in spec)) {
    return labelOf(METHODS[name], options, notices);
  }
  // A procedure's label already has these two in words.
  const others = { ...options, statistic: undefined, derandomize: undefined };
  return labelOf({ ...METHODS[name], label: procedureLabel(spec) }, others, notices);
}

/** What a file may call a method by, to pick it. */
export function namesFor({ name, label }: MethodSpec): string[] {
  return label === undefined ? [name] : [name, label];
}
