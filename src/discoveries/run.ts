/** Runs a procedure: once for the design, then draw by draw, in any order and on any thread. */
import { InputError } from '../model/core/errors';
import { type Monitor, stepMonitor, UNMONITORED } from '../model/core/monitor';
import type { RegressionData } from '../model/core/regression';
import { mention } from '../model/core/remedy';
import type { Draw, Evidence, Guarantee } from '../model/discoveries/evidence';
import {
  decidingDrawCount,
  PROCEDURE_NAMES,
  PROCEDURES,
  procedureOptionsSchema,
  type ProcedureName,
  type ProcedureOptions,
  type ProcedureSpec,
} from '../model/discoveries/procedures';
import { Random } from '../numerics/random';
import type { FitSettings } from '../solvers/problem';
import { type Candidates, prepareCandidates } from './candidates';
import type { ProcedureInput } from './procedure';
import { IMPLEMENTATIONS } from './procedures';

export interface ProcedureChoice extends ProcedureOptions {
  name: ProcedureName | 'auto';
}

/** Plain data, which serves every response of one kind on one design. */
export interface PreparedProcedure extends ProcedureInput {
  /** The columns of the user's design. */
  p: number;
  setup: unknown;
}

/** From the shape and the kind of response alone: a choice by results would void any guarantee. */
export function automaticProcedure(
  { n, p, dimensions, intercept }: Candidates,
  isBinary: boolean,
): ProcedureName {
  const covariates = n - Number(intercept) - dimensions;
  return !isBinary && n - covariates >= 2 * p && dimensions > p ? 'bh' : 'model-x';
}

function checkOptions(spec: ProcedureSpec): void {
  const { phrase, options } = PROCEDURES[spec.name];
  const keys = procedureOptionsSchema.keyof().options;
  const stray = keys.find((key) => spec[key] && !options.includes(key));
  if (stray) {
    const readers = PROCEDURE_NAMES.filter((name) => PROCEDURES[name].options.includes(stray));
    throw new InputError(
      `${mention(stray)} has no meaning for ${phrase}. Leave it out, or choose a procedure that ` +
        `has it: ${readers.join(', ')}.`,
      { code: 'option-not-applicable' },
    );
  }
}

export function prepareProcedure(
  choice: ProcedureChoice,
  data: RegressionData,
  settings: FitSettings,
  monitor: Monitor = UNMONITORED,
): PreparedProcedure {
  const candidates = prepareCandidates(data, settings, monitor);
  if (candidates.p === 0) {
    throw new InputError(
      'No variable is left to select: each is constant, unpenalised or a combination of others.',
      { code: 'no-candidates' },
    );
  }
  const isBinary = new Set(data.y).size === 2;
  const name = choice.name === 'auto' ? automaticProcedure(candidates, isBinary) : choice.name;
  const procedure = IMPLEMENTATIONS[name];
  const given = Object.entries(choice).filter(([, value]) => value !== undefined);
  const spec: ProcedureSpec = {
    ...procedure.defaults?.(candidates),
    ...Object.fromEntries(given),
    name,
  };
  checkOptions(spec);
  const input = { spec, candidates, isBinary };
  return { ...input, p: data.p, setup: procedure.setUp(input, monitor) };
}

export function guaranteeOf(prepared: PreparedProcedure): Guarantee {
  return IMPLEMENTATIONS[prepared.spec.name].guarantee(prepared);
}

/** Draw number `index` of a seed, which is the same whichever others are made. */
export function runDraw(
  prepared: PreparedProcedure,
  y: Float64Array,
  { seed, index }: { seed: number; index: number },
  monitor: Monitor = UNMONITORED,
): Draw {
  const { spec, setup, candidates } = prepared;
  const random = new Random(seed, 'selection', index);
  const draw = IMPLEMENTATIONS[spec.name].draw(setup, { ...prepared, y, random }, monitor);
  return { ...draw, columns: draw.columns.map((k) => candidates.columns[k]) };
}

export function evidenceOf({ spec, p, candidates }: PreparedProcedure, draws: Draw[]): Evidence {
  return { spec, p, tested: candidates.columns, draws };
}

/** The draws that decide the list, in this thread. `supportAt` then gives the list at any level. */
export function runProcedure(
  prepared: PreparedProcedure,
  y: Float64Array,
  random: Random,
  monitor: Monitor = UNMONITORED,
): Evidence {
  const seed = random.integer(2 ** 48);
  const count = decidingDrawCount(prepared.spec);
  const draws = Array.from({ length: count }, (_, index) =>
    runDraw(prepared, y, { seed, index }, stepMonitor(monitor, index, count)),
  );
  return evidenceOf(prepared, draws);
}
