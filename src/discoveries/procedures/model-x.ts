/** Model-X knockoffs (Candès, Fan, Janson and Lv 2018), for any shape and any kind of response. */
import { InputError } from '../../model/core/errors';
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import { KNOCKOFF_FOLDS } from '../../model/discoveries/procedures';
import { withArena } from '../../numerics/arena';
import { assignFolds, crossValidate, firstRound } from '../../solvers/cross-validation';
import { fitPath } from '../../solvers/data-path';
import type { GridOptions } from '../../solvers/lambda-grid';
import { LASSO } from '../../solvers/lasso';
import { prepareProblem } from '../../solvers/problem';
import { type Candidates, regressionWith } from '../candidates';
import { drawKnockoffs, type KnockoffSampler, knockoffSampler } from '../knockoffs/gaussian';
import {
  coefficientStatistics,
  entryStatistics,
  partnerOf,
  placeVariables,
} from '../knockoffs/statistics';
import type { DrawInput, Procedure } from '../procedure';

type Regression = ReturnType<typeof regressionWith>;

/** The variables at their places and a draw of knockoffs at the others, all treated alike. */
function jointRegression(
  sampler: KnockoffSampler,
  { candidates, y, random }: DrawInput,
  places: Int32Array,
  monitor: Monitor,
): Regression {
  const { n, p, x, penaltyFactors } = candidates;
  const joint = regressionWith(candidates, 2 * p, y);
  withArena((arena) => {
    const drawn = drawKnockoffs(arena, sampler, candidates, random, monitor);
    const { data, settings } = regressionWith(candidates, p, y);
    places.forEach((_, j) => data.x.set(drawn.column(j), j * n));
    const adjusted = prepareProblem(arena, data, settings).design;

    places.forEach((place, j) => {
      const partner = partnerOf(place, p);
      const { data: entries, stride } = adjusted.x;
      const ownScale = 1 / penaltyFactors[j];
      const partnerScale = ownScale / adjusted.norms[j];
      for (let i = 0; i < n; i++) {
        joint.data.x[place * n + i] = ownScale * x[j * n + i];
        joint.data.x[partner * n + i] = partnerScale * entries[j * stride + i];
      }
    });
  });
  return joint;
}

/**
 * Cross-validation starts on this grid, and goes further down only if it must. The filter hardly
 * feels a small change of λ. With many rows, most of a path's cost lies below the least error; with
 * few, starting again costs more than going on.
 */
function firstGrid(n: number): GridOptions {
  return n < 150 ? { points: 30, minRatio: 0.01 } : { points: 24, minRatio: 0.08 };
}

function crossValidatedLasso(
  { data, settings }: Regression,
  { random, isBinary, y }: DrawInput,
  monitor: Monitor,
): SparseVector {
  const options = {
    folds: assignFolds(data.n, KNOCKOFF_FOLDS, random, isBinary ? y : undefined),
    estimator: { ...LASSO, grid: firstGrid(data.n) },
    monitor,
  };
  const round = { ...firstRound(data, settings, options), hasFloor: false, endsCheaply: false };
  const { lambdaMin } = crossValidate(data, settings, options, round);
  const { fits } = fitPath(data, settings, { lambdas: [lambdaMin], minRatio: 1, monitor });
  return fits[0].coefficients;
}

function hasDiscreteColumn({ n, p, x }: Candidates): boolean {
  for (let j = 0; j < p; j++) {
    const values = new Set<number>();
    for (let i = 0; i < n && values.size <= 3; i++) {
      values.add(x[j * n + i]);
    }
    if (values.size <= 3) {
      return true;
    }
  }
  return false;
}

export const modelX: Procedure<KnockoffSampler> = {
  setUp({ candidates }, monitor) {
    if (candidates.dimensions < 2 * KNOCKOFF_FOLDS - 1) {
      throw new InputError('Model-X knockoffs need at least 10 rows.', { code: 'too-few-rows' });
    }
    return knockoffSampler(candidates, monitor);
  },

  draw(sampler, input, monitor) {
    const { n, p } = input.candidates;
    const places = placeVariables(p, input.random);
    const joint = jointRegression(sampler, input, places, monitor);
    if (input.spec.statistic !== 'entry') {
      return coefficientStatistics(crossValidatedLasso(joint, input, monitor), places, n);
    }
    return withArena((arena) => {
      const { design } = prepareProblem(arena, joint.data, joint.settings);
      return entryStatistics(design, places, n, monitor);
    });
  },

  guarantee({ candidates }) {
    const discrete = hasDiscreteColumn(candidates)
      ? ' Some columns take only two or three values, so they are far from Gaussian.'
      : '';
    return {
      status: 'approximate',
      condition: 'the rows are taken to be Gaussian, with a covariance estimated from the data',
      explanation:
        'The level is proved, for any response, if the rows are independent draws from a known ' +
        'law. Here that law is taken to be Gaussian and its covariance is estimated, so the level ' +
        `can be missed, most of all among strongly correlated columns.${discrete}`,
    };
  },
};
