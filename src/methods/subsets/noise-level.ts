/** An estimate of σ for when the fit on all the variables leaves too few rows to give one. */

/**
 * A subset with d more columns is believed when noise alone would fit as well with a chance below
 * this over d². Summed over d that is 8%, and next to none of it goes to the largest subsets.
 */
const LEVEL = 0.05;

export interface NoiseLevel {
  variance: number;
  /** Of the subset whose residuals gave it. */
  size: number;
}

/**
 * The residual variance of the smallest best subset that no larger one beats by more than chance.
 * Each comparison is an F test with Bonferroni's correction for all the subsets that could have
 * been added, as in Baraud, Huet and Laurent (2003), "Adaptive tests of linear hypotheses by model
 * selection". Signals too weak to pass count as noise, so it errs on the high side.
 *
 * `rss` is by size, and `freedom` is the empty model's residual degrees of freedom.
 */
export function noiseLevel(rss: readonly number[], p: number, freedom: number): NoiseLevel {
  const largest = Math.min(rss.length, freedom) - 1;
  const isBeaten = (size: number): boolean => {
    let logSubsets = 0;
    for (let larger = size + 1; larger <= largest; larger++) {
      const added = larger - size;
      logSubsets += Math.log((p - larger + 1) / added);
      const logChance = logChanceOfFit(rss[larger] / rss[size], added, freedom - larger);
      if (logSubsets + logChance < Math.log(LEVEL / added ** 2)) {
        return true;
      }
    }
    return false;
  };

  let size = 0;
  while (isBeaten(size)) {
    size++;
  }
  return { variance: rss[size] / Math.max(1, freedom - size), size };
}

/**
 * The log of the chance that `added` given null columns leave at most this share of the RSS. The
 * share has a Beta(freedom/2, added/2) distribution, and this is Chernoff's bound on its tail.
 */
function logChanceOfFit(share: number, added: number, freedom: number): number {
  const expected = freedom / (freedom + added);
  if (share >= expected) {
    return 0;
  }
  return (
    (freedom / 2) * Math.log(share / expected) +
    (added / 2) * Math.log((1 - share) / (1 - expected))
  );
}
