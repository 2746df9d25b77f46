/** The scales that tools put λ on, and what to say when a stated λ is not a fit's own. */
import { describeVerdict } from '../../model/checks/check-results';
import type { StatedScale } from '../../model/checks/checks';
import { formatNumber } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { RegressionData } from '../../model/core/regression';
import { mention } from '../../model/core/remedy';
import { momentsOf } from '../../numerics/moments';
import type { PenalizedData } from './convention';
import { type Judgement, worstOf } from './judge';

/** A ratio within this share of a known factor is that factor. */
const MATCH = 0.05;

const SCALE_NAMES: Record<StatedScale, string> = {
  mean: 'the mean scale of glmnet and scikit-learn',
  sum: 'the sum scale, a factor n above the mean scale',
  lars: "the scale of R's lars, a factor √n above the mean scale",
};

/** The n of the scales. Tools that sum a weighted loss count a row as often as its weight. */
export function totalWeight({ n, weights }: RegressionData): number {
  return weights?.reduce((sum, weight) => sum + weight) ?? n;
}

/** λ on `scale` over λ on the mean scale. */
export function scaleFactor(scale: StatedScale, n: number): number {
  return { mean: 1, sum: n, lars: Math.sqrt(n) }[scale];
}

/**
 * The stated λ over the fits' own. It is a ratio of sums, so the large λ count most: there even a
 * loose solver is accurate. Zero vectors have no λ of their own, and least squares has no scale.
 */
export function lambdaRatio(stated: number[], judgements: Judgement[]): number | undefined {
  let claimed = 0;
  let own = 0;
  judgements.forEach(({ nonzero, impliedLambda }, k) => {
    claimed += nonzero > 0 ? stated[k] : 0;
    own += nonzero > 0 ? impliedLambda : 0;
  });
  return claimed > 0 && own > 0 ? claimed / own : undefined;
}

/** `own` is how the fits were judged with no λ stated. */
export function explainLambda(
  { data }: PenalizedData,
  stated: { lambdas: number[]; scale: StatedScale },
  own: Judgement[],
): Notice | undefined {
  const ratio = lambdaRatio(stated.lambdas, own);
  const worst = own[worstOf(own)];
  if (ratio === undefined || worst.verdict === 'not-optimal') {
    return undefined;
  }
  const n = totalWeight(data);
  const matches = (factor: number): boolean => Math.abs(ratio / factor - 1) < MATCH;
  if (matches(scaleFactor(stated.scale, n))) {
    return undefined;
  }
  const atOwn = own.length > 1 ? 'At their own λ the fits are' : 'At its own λ the fit is';
  const times = formatNumber(ratio / scaleFactor(stated.scale, n), 3);
  const finding = `${atOwn} ${describeVerdict(worst)}, and the stated λ is ${times} times that`;

  const actual = (['mean', 'sum', 'lars'] as const).find((scale) => matches(scaleFactor(scale, n)));
  if (actual) {
    const size = data.weights ? `n = ${formatNumber(n, 6)}, the sum of the weights` : `n = ${n}`;
    return {
      code: 'lambda-scale',
      message:
        `${finding}: it seems to be on ${SCALE_NAMES[actual]} (${size}). ` +
        `If that is what you meant, set the λ scale to "${actual}" (${mention('lambdaScale', actual)}).`,
    };
  }
  return { code: 'other-lambda', message: `${finding}.` };
}

/**
 * glmnet divides the penalty factors by their mean, in which an excluded column counts as 1. Gives
 * those factors if the stated λ suit them better than the factors as given.
 */
export function glmnetFactors(
  { penaltyFactors }: PenalizedData,
  stated: number[],
  judgements: Judgement[],
): { factors: Float64Array; notice: Notice } | undefined {
  const ratio = lambdaRatio(stated, judgements);
  if (!penaltyFactors || ratio === undefined) {
    return undefined;
  }
  const given = Float64Array.from(penaltyFactors);
  const { mean } = momentsOf(given.map((factor) => (factor === Infinity ? 1 : factor)));
  const distance = Math.abs(Math.log(ratio / mean));
  if (!(distance < Math.min(2 * MATCH, Math.abs(Math.log(ratio)) - 1e-9))) {
    return undefined;
  }
  const message =
    `The penalty factors were divided by their mean, ${formatNumber(mean)}, as glmnet does: the ` +
    'stated λ suits those, and not the factors as given.';
  const factors = given.map((factor) => factor / mean);
  return { factors, notice: { code: 'rescaled-factors', message } };
}
