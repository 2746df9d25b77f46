/** q^Π: the FDP and TPP along the Lasso path for one distribution of effects. */
import type { PriorModel, PriorPoint } from '../model/theory/theory';
import { boundaryThreshold } from './boundary';
import { maxTpp } from './phase-transition';
import { scalePrior, type ScaledPrior } from './prior';
import { fallingRoot, fallingRootAbove, peakBetween } from './roots';
import { sampleCurve } from './sampling';
import { estimateAt, fixedPoint, spareShare } from './state-evolution';

/** A model's path, by its threshold α, which falls with λ. */
interface PriorPath {
  at(alpha: number): PriorPoint;
  /** Where λ reaches 0. */
  end: PriorPoint;
}

/** Rounding in the TPP, which must not pass for a turn of the curve. */
const TPP_NOISE = 1e-12;

export function priorPath(model: PriorModel): PriorPath {
  const prior = scalePrior(model);
  const end = endOfPath(prior);
  return { at: (alpha) => (alpha <= end.alpha ? end : fixedPoint(prior, alpha)), end };
}

/** λ = ατ(1 − selected/n) reaches 0 in three ways, one for each factor. */
function endOfPath(prior: ScaledPrior): PriorPoint {
  if (prior.sigma === 0 && maxTpp(prior) === 1) {
    const alpha = boundaryThreshold(prior, 1);
    return { ...estimateAt(prior, alpha, 0), alpha, lambda: 0 };
  }
  if (prior.delta >= 1) {
    return fixedPoint(prior, 0);
  }
  const overflow = (alpha: number): number =>
    -spareShare(prior, alpha, fixedPoint(prior, alpha).tpp);
  return { ...fixedPoint(prior, fallingRootAbove(overflow, 0)), lambda: 0 };
}

/**
 * The path by falling λ, densely enough to draw. With noise the TPP can turn back before the end;
 * the turning points are among the samples, so the TPP is monotone between neighbours.
 */
export function samplePath({ at, end }: PriorPath): PriorPoint[] {
  const points = sampleCurve(at, end);
  return points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after || point.tpp < before.tpp || point.tpp < after.tpp + TPP_NOISE) {
      return point;
    }
    return at(peakBetween((alpha) => at(alpha).tpp, after.alpha, before.alpha));
  });
}

/** The last τ and mean squared error are infinite when δ = 1 and σ > 0. */
export function priorCurve(model: PriorModel): PriorPoint[] {
  return samplePath(priorPath(model));
}

/**
 * Where the path first reaches each TPP, or null where it never does. A TPP of 0 belongs to an
 * infinite λ. Any noise keeps the TPP below 1 until the threshold is 0, however close it comes.
 */
export function priorPointsAt(model: PriorModel, tpps: readonly number[]): (PriorPoint | null)[] {
  const path = priorPath(model);
  const points = samplePath(path);

  return tpps.map((tpp) => {
    if (tpp === 1 && path.end.tpp === 1) {
      return model.sigma === 0 || model.delta >= 1 ? path.end : null;
    }
    const index = points.findIndex((point) => point.tpp >= tpp);
    if (index < 0 || tpp === 1) {
      return null;
    }
    const surplus = (alpha: number): number => path.at(alpha).tpp - tpp;
    const alpha =
      index === 0
        ? fallingRootAbove(surplus, points[0].alpha)
        : fallingRoot(surplus, points[index].alpha, points[index - 1].alpha);
    return tpp === 0
      ? { ...path.at(alpha), tpp, fdp: 0, alpha: Infinity, lambda: Infinity }
      : { ...path.at(alpha), tpp };
  });
}
