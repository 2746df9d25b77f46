/** The procedures that control the FDR, as methods: a ranking of the variables, and a list. */
import * as z from 'zod';
import { type PreparedProcedure, prepareProcedure, runProcedure } from '../../discoveries/run';
import { type Method, notApplicable } from '../../methods/method';
import { InputError } from '../../model/core/errors';
import { rankAt } from '../../model/discoveries/filters';
import {
  DEFAULT_FDR,
  PROCEDURE_NAMES,
  type ProcedureName,
  type ProcedureOptions,
  procedureOptionsSchema,
  PROCEDURES,
  type ProcedureSpec,
} from '../../model/discoveries/procedures';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { rankedSteps } from './ranked';

export interface ProcedureMethodOptions extends ProcedureOptions {
  fdr: number;
}

const levelSchema = z
  .number()
  .gt(0)
  .lt(1)
  .default(DEFAULT_FDR)
  .describe('The false discovery rate to aim at.');

/** What depends on X alone is done once for a design that every replicate shares. */
const preparedFor = new WeakMap<object, Map<string, PreparedProcedure>>();

function prepare(context: FitContext, spec: ProcedureSpec): PreparedProcedure {
  const { data, settings, monitor } = context;
  const { x } = context.solvable().design as DenseDesign;
  const known = preparedFor.get(x) ?? new Map<string, PreparedProcedure>();
  const key = JSON.stringify([spec, new Set(data.y).size === 2]);
  try {
    const prepared = known.get(key) ?? prepareProcedure(spec, data, settings, () => monitor());
    preparedFor.set(x, known.set(key, prepared));
    return prepared;
  } catch (error) {
    throw error instanceof InputError ? notApplicable(error.message) : error;
  }
}

function procedureMethod(name: ProcedureName): Method {
  const { label, phrase, options, filter } = PROCEDURES[name];
  const own = Object.fromEntries(options.map((key) => [key, procedureOptionsSchema.shape[key]]));
  return {
    label,
    summary: `The list of ${phrase} at a false discovery rate, and the ranking behind it.`,
    shape: 'sizes',
    options: z.strictObject({ fdr: levelSchema, ...own }),

    steps(context, given) {
      const { fdr, ...chosen } = given as unknown as ProcedureMethodOptions;
      const prepared = prepare(context, { ...chosen, name });
      const evidence = runProcedure(prepared, context.data.y, context.random, () =>
        context.monitor(),
      );
      const { statistics, support } = rankAt(evidence, fdr);
      // A test is two-sided, but a knockoff's statistic counts only when it is positive.
      const scores = filter === 'knockoff' ? statistics : statistics.map(Math.abs);
      context.selections.push({ rule: 'selected', support, scores, level: fdr });
      // These are the lists of ever higher levels, and none has a score of 0.
      return rankedSteps(scores, 0);
    },
  };
}

export const PROCEDURE_METHODS = Object.fromEntries(
  PROCEDURE_NAMES.map((name) => [name, procedureMethod(name)]),
) as Record<ProcedureName, Method>;
