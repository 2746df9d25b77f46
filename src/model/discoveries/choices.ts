/** What the user has chosen in the Discoveries tab, and the questions that follow from it. */
import type { DatasetSummary } from '../data/dataset';
import { DEFAULT_FOLD_COUNT } from '../path/path';
import { drawCount, type ProcedureName, type ProcedureOptions } from './procedures';
import type { DiscoveryOptions } from './result';

/** Each is absent until it is chosen. */
export interface DiscoveryChoices {
  fdr?: number;
  /** Absent for the automatic choice. */
  procedure?: ProcedureName;
  seed?: number;
  /** Each procedure keeps its own, so that trying another loses nothing. */
  options?: Partial<Record<ProcedureName, ProcedureOptions>>;
  cv?: number;
  folds?: string;
  replicates?: number;
}

type Shape = Pick<DatasetSummary, 'n' | 'p' | 'responseLevels'>;

/** In multiply-adds: some ten seconds of one core. */
const QUICK_WORK = 1e10;

/** What the automatic choice will be, unless awkward columns change the count of variables. */
export function likelyProcedure({ n, p, responseLevels }: Shape): ProcedureName {
  return n >= 2 * p && !responseLevels ? 'bh' : 'model-x';
}

/**
 * `inUse` is the procedure whose options count. Before the automatic choice is known, they are those
 * of model-X, since the only other outcome has none.
 */
export function optionsOf(
  { procedure, seed, options, cv, folds }: DiscoveryChoices,
  inUse: ProcedureName = procedure ?? 'model-x',
): DiscoveryOptions {
  return { procedure, seed, ...options?.[inUse], ...(folds === undefined ? { cv } : { folds }) };
}

export function withOptions(
  choices: DiscoveryChoices,
  name: ProcedureName,
  changes: ProcedureOptions,
): DiscoveryChoices {
  const own = { ...choices.options?.[name], ...changes };
  return { ...choices, options: { ...choices.options, [name]: own } };
}

/** Whether to start unasked. A draw of model-X knockoffs is six paths on twice the columns. */
export function isQuick(choices: DiscoveryChoices, shape: Shape): boolean {
  const { n, p } = shape;
  const name = choices.procedure ?? likelyProcedure(shape);
  const draws = drawCount({ name, ...choices.options?.[name] });
  const paths = draws * (name === 'model-x' ? 12 : 1) + (choices.cv ?? DEFAULT_FOLD_COUNT);
  return paths * n * p * Math.min(n, p) <= QUICK_WORK;
}
