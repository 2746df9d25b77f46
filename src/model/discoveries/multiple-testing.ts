/** Thresholds and adjusted values of the step-up procedures and of the knockoff filter. */

function positionsBy(values: ArrayLike<number>, key: (value: number) => number): number[] {
  return Array.from(values, (_, k) => k).sort((a, b) => key(values[a]) - key(values[b]));
}

/**
 * The least level at which Benjamini and Hochberg's procedure rejects each hypothesis, among `count`.
 * Those not given are never rejected. Values above 1 are left as they are.
 */
export function stepUpLevels(pValues: ArrayLike<number>, count = pValues.length): Float64Array {
  const order = positionsBy(pValues, (value) => value);
  const levels = new Float64Array(order.length);
  let least = Infinity;
  for (let rank = order.length; rank > 0; rank--) {
    const k = order[rank - 1];
    least = Math.min(least, (pValues[k] * count) / rank);
    levels[k] = least;
  }
  return levels;
}

/** 1 + 1/2 + … + 1/count: what Benjamini and Yekutieli's procedure pays for any dependence. */
export function harmonicNumber(count: number): number {
  let sum = 0;
  for (let k = count; k > 0; k--) {
    sum += 1 / k;
  }
  return sum;
}

/** A candidate threshold t of the knockoff filter, with the counts of W ≥ t and of W ≤ −t. */
export interface KnockoffCut {
  threshold: number;
  positives: number;
  negatives: number;
}

/** One for each distinct nonzero |W|, from the least up. */
export function knockoffCuts(statistics: ArrayLike<number>): KnockoffCut[] {
  const order = positionsBy(statistics, (value) => -Math.abs(value));
  const cuts: KnockoffCut[] = [];
  let positives = 0;
  let negatives = 0;
  for (const k of order) {
    const threshold = Math.abs(statistics[k]);
    positives += Number(statistics[k] > 0);
    negatives += Number(statistics[k] < 0);
    if (cuts.at(-1)?.threshold === threshold) {
      cuts.pop();
    }
    if (threshold > 0) {
      cuts.push({ threshold, positives, negatives });
    }
  }
  return cuts.reverse();
}

/** The knockoff+ estimate of the false discovery proportion. */
export function estimatedFdp({ positives, negatives }: KnockoffCut): number {
  return (1 + negatives) / positives;
}

/** The least level at which the knockoff filter selects each statistic; infinity unless W > 0. */
export function knockoffLevels(statistics: Float64Array): Float64Array {
  const levels = new Map<number, number>();
  let least = Infinity;
  for (const cut of knockoffCuts(statistics)) {
    least = Math.min(least, estimatedFdp(cut));
    levels.set(cut.threshold, least);
  }
  return statistics.map((statistic) => levels.get(statistic) ?? Infinity);
}

/**
 * The cut that gives a draw's e-values (Ren and Barber 2024): the filter's own at `level`, or the
 * first from which too few statistics are left to reach that level.
 */
export function eValueCut(cuts: readonly KnockoffCut[], level: number): KnockoffCut | undefined {
  return cuts.find((cut) => estimatedFdp(cut) <= level || cut.positives * level < 1);
}
