/** AIC, BIC and RIC along the best subsets. */
import { normalDensity, upperTail } from '../../theory/normal';
import { type NoiseLevel, noiseLevel } from './noise-level';

/** With σ estimated, a criterion declines if null columns would fit over this share of the noise. */
const MOST_NOISE_FITTED = 0.5;

export type Criterion = 'aic' | 'bic' | 'ric';

export interface Regression {
  n: number;
  /** The columns that can be selected. */
  p: number;
  /** The rows, less the intercept and the unpenalised columns. */
  freedom: number;
  sigma?: number;
}

export interface Choice {
  rule: Criterion;
  size: number;
  /** Its penalty is too light for so many columns, and its model should not be offered. */
  fitsNoise: boolean;
}

export interface Choices {
  choices: Choice[];
  /** Present if σ had to be estimated from one of the subsets. */
  noise?: NoiseLevel;
  /** No subset larger than this could change a choice. */
  sizeNeeded: number;
}

/**
 * Each criterion minimises RSS + price·σ²·size. Without σ, and with twice as many rows as variables,
 * it minimises n·log RSS + price·size. With fewer rows that runs away to the largest subsets, whose
 * RSS is near zero whatever the response, so σ is estimated once, and then taken as known.
 */
export function chooseSizes(rss: readonly number[], regression: Regression): Choices {
  const { n, p, freedom, sigma } = regression;
  const prices = { aic: 2, bic: Math.log(n), ric: 2 * Math.log(Math.max(p, 1)) };
  const rules = Object.keys(prices) as Criterion[];
  const leastOf = (losses: readonly number[], price: number): { size: number; score: number } => {
    const scores = losses.map((loss, size) => loss + price * size);
    const score = Math.min(...scores);
    return { size: scores.indexOf(score), score };
  };

  if (sigma === undefined && freedom + 1 >= 2 * p) {
    const losses = rss.map((value) => n * Math.log(value));
    const sizeOf = (rule: Criterion): number => leastOf(losses, prices[rule]).size;
    const choices = rules.map((rule) => ({ rule, size: sizeOf(rule), fitsNoise: false }));
    return { choices, sizeNeeded: p };
  }

  const noise = sigma === undefined ? noiseLevel(rss, p, freedom) : undefined;
  const variance = noise?.variance ?? (sigma ?? 0) ** 2;
  // With p ≥ n, two subsets of over half the rows can give one fit, so they say nothing of σ.
  let sizeNeeded = noise ? (p < freedom ? p : freedom >> 1) : 0;
  const choices = rules.map((rule) => {
    const price = prices[rule] * variance;
    const { size, score } = leastOf(rss, price);
    const isTooLight = noiseFitted(prices[rule], p) > MOST_NOISE_FITTED * freedom;
    const fitsNoise = noise !== undefined && variance > 0 && (isTooLight || size >= freedom);
    if (!fitsNoise) {
      // Past this size the penalty alone exceeds the least score.
      sizeNeeded = Math.max(sizeNeeded, price > 0 ? Math.floor(score / price) : p);
    }
    return { rule, size, fitsNoise };
  });
  return { choices, noise, sizeNeeded };
}

/**
 * The sum of squares, in units of σ², that p independent null columns take from the noise when
 * each enters if its z² exceeds the price: p·E[z²; z² > price].
 */
function noiseFitted(price: number, p: number): number {
  const threshold = Math.sqrt(price);
  return 2 * p * (threshold * normalDensity(threshold) + upperTail(threshold));
}
