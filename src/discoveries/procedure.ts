/** The interface that every procedure implements. */
import type { Monitor } from '../model/core/monitor';
import type { Draw, Guarantee } from '../model/discoveries/evidence';
import type { ProcedureSpec } from '../model/discoveries/procedures';
import type { Random } from '../numerics/random';
import type { Candidates } from './candidates';

export interface ProcedureInput {
  spec: ProcedureSpec;
  candidates: Candidates;
  /** Whether the response has two values. */
  isBinary: boolean;
}

export interface DrawInput extends ProcedureInput {
  /** As the user gave it, not yet adjusted. */
  y: Float64Array;
  random: Random;
}

/** `Setup` is plain data that depends on the design alone, so all draws and responses share it. */
export interface Procedure<Setup> {
  /** Throws an `InputError` if the procedure does not apply. */
  setUp(input: ProcedureInput, monitor: Monitor): Setup;
  /** Its `columns` count among the candidates. */
  draw(setup: Setup, input: DrawInput, monitor: Monitor): Draw;
  guarantee(input: ProcedureInput): Guarantee;
  /** The options whose defaults depend on the design. */
  defaults?(candidates: Candidates): Partial<ProcedureSpec>;
}

const LINEAR_MODEL = 'the model is linear, with independent Gaussian noise of constant variance';

/** For a procedure that is a theorem in the Gaussian linear model. `proof` is a sentence. */
export function linearModelGuarantee({ isBinary }: ProcedureInput, proof: string): Guarantee {
  if (isBinary) {
    return {
      status: 'approximate',
      condition: 'a binary response does not follow the Gaussian linear model',
      explanation:
        `The level is proved only if ${LINEAR_MODEL}, which a binary response cannot satisfy. ` +
        'Model-X knockoffs assume nothing of the response.',
    };
  }
  return {
    status: 'proved',
    condition: LINEAR_MODEL,
    explanation: `${proof} It assumes that ${LINEAR_MODEL}.`,
  };
}
