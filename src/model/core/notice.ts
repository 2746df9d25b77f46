import type { Advice } from './remedy';

/** Something that the user should know about a result that is nonetheless right. */
export interface Notice extends Advice {
  /** Stable and kebab-case. */
  code: string;
  /** How far a replicate got. Of the notices with one code, an experiment shows the least. */
  reach?: number;
}

/** Of two notices with one code, the one that holds for both replicates. */
export function leastReaching(first: Notice, second: Notice): Notice {
  return (second.reach ?? 0) < (first.reach ?? 0) ? second : first;
}
