/** Benjamini and Hochberg (1995), on the two-sided t-tests of least squares. */
import { indices } from '../../numerics/symmetric';
import type { Candidates } from '../candidates';
import {
  type Covariance,
  covarianceOf,
  fitLeastSquares,
  requireDegrees,
  tTests,
} from '../least-squares';
import { linearModelGuarantee, type Procedure } from '../procedure';

function isOrthogonal({ p, gram }: Candidates): boolean {
  return gram?.every((entry, at) => at % (p + 1) === 0 || Math.abs(entry) < 1e-10) ?? false;
}

export const bh: Procedure<Covariance> = {
  setUp({ candidates }, monitor) {
    requireDegrees(candidates, 1, 'A t-test of each variable');
    return covarianceOf(candidates.gram, monitor);
  },

  draw(covariance, { candidates, y }) {
    const tests = tTests(covariance, fitLeastSquares(candidates, covariance, y));
    const signs = Int8Array.from(tests.statistics, Math.sign);
    return { columns: indices(candidates.p), signs, ...tests };
  },

  guarantee(input) {
    if (input.isBinary || isOrthogonal(input.candidates)) {
      return linearModelGuarantee(input, 'The columns are orthogonal, so the level is proved.');
    }
    return {
      status: 'approximate',
      condition: 'the t-tests are correlated and assume a linear model with Gaussian noise',
      explanation:
        'The t-tests assume a linear model with independent Gaussian noise of constant variance. ' +
        'The level is then proved for orthogonal columns. These are correlated, where it is not ' +
        'proved but holds closely in simulations. Benjamini–Yekutieli is proved for any design.',
    };
  },
};
