import type { PriorModel, TradeoffPoint } from '../model/theory/theory';
import { initialNoise, ratesAt, scalePrior } from './prior';
import { sampleCurve } from './sampling';

/**
 * The path of marginal regression, which ranks the columns by |xⱼᵀy| (the paper's section 4, for any
 * prior and noise). Each statistic is its coefficient plus normal noise of variance σ² + εE[Π*²]/δ,
 * since all the other signals stay in it.
 */
export function marginalCurve(model: PriorModel): TradeoffPoint[] {
  const prior = scalePrior(model);
  const tau = initialNoise(prior);
  const pointAt = (alpha: number): TradeoffPoint & { alpha: number; tau: number } => ({
    ...ratesAt(prior, alpha, tau),
    alpha,
    tau,
  });
  return sampleCurve(pointAt, pointAt(0));
}
