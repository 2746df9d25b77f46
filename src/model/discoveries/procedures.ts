/** The procedures that choose variables at a false discovery rate, and their options. */
import * as z from 'zod';

export const DEFAULT_FDR = 0.1;

/** The folds over which each draw of model-X knockoffs chooses its λ. */
export const KNOCKOFF_FOLDS = 5;

/** When the list rests on all the draws, they are worth the time. */
const DERANDOMISED_DRAWS = 50;

export interface ProcedureDescription {
  /** Its name in a table or a legend. */
  label: string;
  /** Its name in a sentence. */
  phrase: string;
  /** Which of the filters in filters.ts turns its draws into a list. */
  filter: 'bh' | 'by' | 'knockoff' | 'stability';
  /** How many draws it makes by default. One means that it is not random. */
  draws: number;
  /** The options that it reads, besides the level. */
  options: (keyof ProcedureOptions)[];
}

export const PROCEDURE_NAMES = ['bh', 'by', 'knockoffs', 'model-x', 'stability'] as const;

export type ProcedureName = (typeof PROCEDURE_NAMES)[number];

export const PROCEDURES: Record<ProcedureName, ProcedureDescription> = {
  bh: {
    label: 'Benjamini–Hochberg',
    phrase: 'the Benjamini–Hochberg procedure',
    filter: 'bh',
    draws: 1,
    options: [],
  },
  by: {
    label: 'Benjamini–Yekutieli',
    phrase: 'the Benjamini–Yekutieli procedure',
    filter: 'by',
    draws: 1,
    options: [],
  },
  knockoffs: {
    label: 'Fixed-X knockoffs',
    phrase: 'the fixed-X knockoff filter',
    filter: 'knockoff',
    draws: 50,
    options: ['statistic', 'derandomize', 'draws'],
  },
  'model-x': {
    label: 'Model-X knockoffs',
    phrase: 'the model-X knockoff filter',
    filter: 'knockoff',
    draws: 10,
    options: ['statistic', 'derandomize', 'draws'],
  },
  stability: {
    label: 'Stability selection',
    phrase: 'stability selection',
    filter: 'stability',
    draws: 50,
    options: ['draws', 'perHalf', 'cutoff'],
  },
};

export const fdrSchema = z
  .number()
  .gt(0)
  .lt(1)
  .optional()
  .describe(`The false discovery rate to aim at (default: ${DEFAULT_FDR})`)
  .meta({ valueName: 'Q' });

export const procedureOptionsSchema = z.object({
  statistic: z
    .enum(['coefficient', 'entry'])
    .optional()
    .describe('Knockoffs: rank by the Lasso coefficient (the default), or by order of entry'),
  derandomize: z
    .boolean()
    .optional()
    .describe('Knockoffs: select by e-values averaged over all draws, not by the first draw'),
  draws: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('Draws of knockoffs, or splits into halves (default: 50; 10 for plain model-x)')
    .meta({ valueName: 'N' }),
  perHalf: z
    .int()
    .min(1)
    .optional()
    .describe('Stability: the variables taken from each half (default: √(0.4p), at most n/4)')
    .meta({ valueName: 'N' }),
  cutoff: z
    .number()
    .gt(0.5)
    .max(1)
    .optional()
    .describe('Stability: keep the variables taken from this share of halves, whatever the FDR')
    .meta({ valueName: 'SHARE' }),
});

export type ProcedureOptions = z.infer<typeof procedureOptionsSchema>;

export interface ProcedureSpec extends ProcedureOptions {
  name: ProcedureName;
}

export function drawCount({ name, draws, derandomize }: ProcedureSpec): number {
  const { options, draws: plain } = PROCEDURES[name];
  const standard = derandomize ? DERANDOMISED_DRAWS : plain;
  return options.includes('draws') ? (draws ?? standard) : standard;
}

/** The draws on which the list rests. Any others only show how much it owes to chance. */
export function decidingDrawCount(spec: ProcedureSpec): number {
  const isOneDraw = PROCEDURES[spec.name].filter === 'knockoff' && !spec.derandomize;
  return isOneDraw ? 1 : drawCount(spec);
}

export function procedureLabel({ name, statistic, derandomize }: ProcedureSpec): string {
  const rankings = { entry: 'by order of entry', coefficient: 'by coefficient' };
  const variants = [statistic && rankings[statistic], derandomize && 'derandomised'];
  return [PROCEDURES[name].label, ...variants.filter(Boolean)].join(', ');
}

export function procedurePhrase({ name, derandomize }: ProcedureSpec): string {
  const { phrase } = PROCEDURES[name];
  return derandomize ? phrase.replace('the ', 'the derandomised ') : phrase;
}

/** What ranks the variables, as a heading. */
export function statisticName({ name, derandomize }: ProcedureSpec): string {
  const knockoff = derandomize ? 'Mean e-value' : 'Statistic W';
  const names = { bh: 't statistic', by: 't statistic', knockoff, stability: 'Share of halves' };
  return names[PROCEDURES[name].filter];
}
