/**
 * Knockoff statistics from a Lasso on 2p columns, where columns j and p + j are a pair. The solver
 * gives a tie to the earlier column, so a coin decides which of each pair goes first.
 */
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import type { Draw } from '../../model/discoveries/evidence';
import type { Random } from '../../numerics/random';
import { indices } from '../../numerics/symmetric';
import type { Design } from '../../solvers/design';
import { largestLambda } from '../../solvers/homotopy/homotopy';
import { solvePath } from '../../solvers/path';

/** Order of entry is followed down to this share of the largest λ. */
const LEAST_ENTRY = 1e-4;

/** Where each variable stands among the 2p columns: at j or at p + j. */
export function placeVariables(p: number, random: Random): Int32Array {
  return indices(p).map((j) => j + p * random.integer(2));
}

/** The place of the knockoff whose variable stands at `place`. */
export function partnerOf(place: number, p: number): number {
  return (place + p) % (2 * p);
}

/** `scores` has a signed score for each of the 2p columns, and `contrast` compares two sizes. */
function contrasts(
  scores: Float64Array,
  places: Int32Array,
  contrast: (own: number, knockoff: number) => number,
): Draw {
  const p = places.length;
  const all = Float64Array.from(places, (place) =>
    contrast(Math.abs(scores[place]), Math.abs(scores[partnerOf(place, p)])),
  );
  const columns = indices(p).filter((j) => all[j] !== 0);
  return {
    columns,
    statistics: Float64Array.from(columns, (j) => all[j]),
    signs: Int8Array.from(columns, (j) => Math.sign(scores[places[j]])),
  };
}

/** W_j = |b_j| − |b̃_j|. For columns of unit norm in n rows, it is given for unit variance. */
export function coefficientStatistics(
  { columns, values }: SparseVector,
  places: Int32Array,
  n: number,
): Draw {
  const scores = new Float64Array(2 * places.length);
  columns.forEach((column, k) => {
    if (column < scores.length) {
      scores[column] = values[k] / Math.sqrt(n);
    }
  });
  return contrasts(scores, places, (own, knockoff) => own - knockoff);
}

/** |W_j| is the λ at which the first of the pair enters, and W_j > 0 if that is the variable. */
export function entryStatistics(
  design: Design,
  places: Int32Array,
  n: number,
  monitor: Monitor,
): Draw {
  const p = places.length;
  const scores = new Float64Array(2 * p);
  const pairs = new Set<number>();
  solvePath(design, {
    minLambda: LEAST_ENTRY * largestLambda(design),
    monitor: () => monitor(),
    stop({ lambda, entered, coefficients, signs }) {
      for (const column of entered) {
        const sign = signs[coefficients.columns.lastIndexOf(column)];
        scores[column] ||= (sign * lambda) / Math.sqrt(n);
        pairs.add(column % p);
      }
      return pairs.size === p;
    },
  });
  return contrasts(
    scores,
    places,
    (own, knockoff) => Math.sign(own - knockoff) * Math.max(own, knockoff),
  );
}
