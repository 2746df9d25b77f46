/**
 * The fixed-X knockoff filter (Barber and Candès 2015). The Lasso sees the knockoffs only through
 * their products with X and y, so those are drawn and the knockoffs themselves never are.
 */
import { type Arena, withArena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import type { Random } from '../../numerics/random';
import { solvePath } from '../../solvers/path';
import type { Candidates } from '../candidates';
import { GramDesign } from '../../solvers/gram-design';
import { type KnockoffLaw, knockoffLaw } from '../knockoffs/gap';
import {
  coefficientStatistics,
  entryStatistics,
  partnerOf,
  placeVariables,
} from '../knockoffs/statistics';
import { covarianceOf, fitLeastSquares, type LeastSquares, requireDegrees } from '../least-squares';
import { linearModelGuarantee, type Procedure } from '../procedure';

/**
 * X̃ᵀy = Xᵀy − Dβ̂ + Lz, where z holds the first p coordinates of the residual in a random basis.
 * Its other coordinates are orthogonal to X and X̃ alike, so σ̂ from them favours neither.
 */
export function drawKnockoffProducts(
  { gaps, noiseFactor }: KnockoffLaw,
  { products, coefficients, rss, degrees }: LeastSquares,
  random: Random,
): { products: Float64Array; sigma: number } {
  const p = gaps.length;
  const normals = new Float64Array(p);
  random.fillNormal(normals);
  const rest = random.chiSquared(degrees - p);
  const radius = Math.sqrt(rss / normals.reduce((sum, value) => sum + value * value, rest));

  const knockoffProducts = products.map((product, j) => {
    let noise = 0;
    for (let k = 0; k <= j; k++) {
      noise += noiseFactor[j * p + k] * normals[k];
    }
    return product - gaps[j] * coefficients[j] + radius * noise;
  });
  return { products: knockoffProducts, sigma: radius * Math.sqrt(rest / (degrees - p)) };
}

/** [[Σ, Σ − D], [Σ − D, Σ]], which a swap leaves as it is, over the columns' penalty factors. */
function jointGram(
  arena: Arena,
  { gram, gaps }: KnockoffLaw,
  { p, penaltyFactors }: Candidates,
): Matrix {
  const joint = new Matrix(arena, 2 * p, 2 * p, 'dirty');
  for (let j = 0; j < p; j++) {
    const own = joint.column(j);
    for (let k = 0; k < p; k++) {
      own[k] = own[p + k] = gram[j * p + k] / (penaltyFactors[j] * penaltyFactors[k]);
    }
    const partner = joint.column(p + j);
    partner.set(own);
    own[p + j] = partner[j] = own[j] - gaps[j] / penaltyFactors[j] ** 2;
  }
  return joint;
}

export const knockoffs: Procedure<KnockoffLaw> = {
  setUp({ candidates }, monitor) {
    requireDegrees(candidates, candidates.p + 1, 'The fixed-X knockoff filter');
    return knockoffLaw(covarianceOf(candidates.gram, monitor), monitor);
  },

  draw(law, { spec, candidates, y, random }, monitor) {
    const { n, p, penaltyFactors } = candidates;
    const fit = fitLeastSquares(candidates, law, y);
    const drawn = drawKnockoffProducts(law, fit, random);
    const places = placeVariables(p, random);
    const products = new Float64Array(2 * p);
    places.forEach((place, j) => {
      products[place] = fit.products[j] / penaltyFactors[j];
      products[partnerOf(place, p)] = drawn.products[j] / penaltyFactors[j];
    });

    return withArena((arena) => {
      const design = new GramDesign(
        arena,
        jointGram(arena, law, candidates),
        products,
        fit.responseNorm,
      );
      if (spec.statistic === 'entry') {
        return entryStatistics(design, places, n, monitor);
      }
      // Cross-validating λ would look at y itself, and void the proof.
      const { end } = solvePath(design, { minLambda: drawn.sigma, monitor: () => monitor() });
      return coefficientStatistics(end.coefficients, places, n);
    });
  },

  guarantee: (input) =>
    linearModelGuarantee(input, 'The level is proved for any design of this shape.'),
};
