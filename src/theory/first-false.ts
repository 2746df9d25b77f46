import type { PriorModel } from '../model/theory/theory';
import { upperQuantile } from './normal';
import { priorPath } from './prior-curve';

const QUANTILES = 256;

/**
 * The mean number of signals found before the first null enters, with p columns.
 *
 * A heuristic, not a theorem: the p − k null statistics are taken as independent, so that none has
 * passed the threshold α with probability (1 − 2Φ(−α))^(p − k), and by then state evolution has found
 * k·TPP(α) signals. The mean is over evenly spaced quantiles of that law.
 */
export function predictedSignalsBeforeFirstFalse(model: PriorModel, p: number): number {
  const path = priorPath(model);
  const signals = model.epsilon * p;
  let sum = 0;
  for (let index = 0; index < QUANTILES; index++) {
    const chanceForEachNull = -Math.expm1(Math.log((index + 0.5) / QUANTILES) / (p - signals));
    sum += path.at(upperQuantile(chanceForEachNull / 2)).tpp;
  }
  return (signals * sum) / QUANTILES;
}
