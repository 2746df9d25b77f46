/** A measure over the replicates. It is their plain mean only without `bound` and `conditional`. */
export interface Summary {
  mean: number;
  /** Null for a single value. */
  se: number | null;
  min: number;
  max: number;
  count: number;
  /** Some replicates were cut short, and count here with the least that they could have had. */
  bound?: { cutShort: number; atLeast: number; atMost: number };
  /** Of this many replicates, only `count` have the measure: the others never got there. */
  conditional?: { outOf: number };
}

export function isPlainMean({ bound, conditional }: Summary): boolean {
  return !bound && !conditional;
}
