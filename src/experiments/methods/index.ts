/** What an experiment can compare: every method with a path, and every procedure. */
import * as z from 'zod';
import { METHODS as PATH_METHODS } from '../../methods';
import { labelOf, type MethodSpec as PathMethodSpec } from '../../methods/spec';
import type { Notice } from '../../model/core/notice';
import { procedureLabel, type ProcedureName } from '../../model/discoveries/procedures';
import { PROCEDURE_METHODS, type ProcedureMethodOptions } from './procedures';

export const METHODS = { ...PATH_METHODS, ...PROCEDURE_METHODS };

export type MethodName = keyof typeof METHODS;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** A method with its options, defaults filled in. */
export type MethodSpec = PathMethodSpec | ({ name: ProcedureName } & ProcedureMethodOptions);

/** A method as a file gives it: by name alone, or with some of its options. */
type MethodInput = MethodName | (Partial<MethodSpec> & { name: MethodName });

const [firstSpec, ...otherSpecs] = METHOD_NAMES.map((name) =>
  z
    .strictObject({ name: z.literal(name), ...METHODS[name].options.shape })
    .describe(METHODS[name].summary),
);
const specSchema = z.discriminatedUnion('name', [firstSpec, ...otherSpecs]);

export const methodSchema = z
  .union([z.enum(METHOD_NAMES), specSchema])
  .transform((method) =>
    typeof method === 'string' ? specSchema.parse({ name: method }) : method,
  ) as z.ZodType as z.ZodType<MethodSpec, MethodInput>;

export function methodLabel(spec: MethodSpec, notices?: readonly Notice[]): string {
  const { name, ...options } = spec;
  if (!('fdr' in spec)) {
    return labelOf(METHODS[name], options, notices);
  }
  // A procedure's label already has these two in words.
  const others = { ...options, statistic: undefined, derandomize: undefined };
  return labelOf({ ...METHODS[name], label: procedureLabel(spec) }, others, notices);
}
