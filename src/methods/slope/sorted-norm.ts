/** The sorted ℓ1 norm Σ weights[i]·|b|_(i), for falling weights: its proximal map and its conditions. */
import type { MovingFit } from '../shared/moving-fit';

/**
 * Overwrites `point` with the b that minimises ½‖b − point‖² + scale · norm(b), by pooling adjacent
 * violators. Sizes up to `negligible` become zero. `order` lists the entries, and is sorted here.
 */
export function shrinkSorted(
  point: Float64Array,
  order: number[],
  weights: Float64Array,
  scale: number,
  negligible: number,
): void {
  order.sort((a, b) => Math.abs(point[b]) - Math.abs(point[a]));
  const starts: number[] = [];
  const sums: number[] = [];
  for (let rank = 0; rank < order.length; rank++) {
    let start = rank;
    let sum = Math.abs(point[order[rank]]) - scale * weights[rank];
    for (let top = starts.length - 1; top >= 0; top--) {
      if (sums[top] / (start - starts[top]) > sum / (rank + 1 - start)) {
        break;
      }
      start = starts[top];
      sum += sums[top];
      starts.length = sums.length = top;
    }
    starts.push(start);
    sums.push(sum);
  }
  starts.forEach((start, pool) => {
    const end = starts[pool + 1] ?? order.length;
    const size = sums[pool] / (end - start);
    for (let rank = start; rank < end; rank++) {
      point[order[rank]] = size > negligible ? size * Math.sign(point[order[rank]]) : 0;
    }
  });
}

/** The members by falling size. A cluster is a run of them with one size. */
export interface Pattern {
  /** Slots. Within a cluster, by how hard their correlations pull them outwards. */
  order: number[];
  /** By slot: the coefficient's sign, or at zero the correlation's. */
  signs: Int8Array;
  /** Where each cluster that is not zero ends in `order`. */
  ends: number[];
}

/** Sorts `order`, which is quick if it is nearly sorted. */
export function patternOf({ values, correlations, size }: MovingFit, order: number[]): Pattern {
  const signs = new Int8Array(size);
  for (let slot = 0; slot < size; slot++) {
    signs[slot] = (values[slot] || correlations[slot]) < 0 ? -1 : 1;
  }
  order.sort(
    (a, b) =>
      signs[b] * values[b] - signs[a] * values[a] ||
      signs[b] * correlations[b] - signs[a] * correlations[a],
  );
  const ends: number[] = [];
  for (let rank = 0; rank < size && values[order[rank]] !== 0; rank++) {
    if (Math.abs(values[order[rank]]) !== Math.abs(values[order[rank + 1]])) {
      ends.push(rank + 1);
    }
  }
  return { order, signs, ends };
}

export interface Breaches {
  /** Whether there are none. */
  isOptimal: boolean;
  /** For each cluster that should come apart, the zeros included: where in the order. */
  splits: number[];
}

/**
 * The members' optimality conditions. Within a cluster, the first so many outward correlations sum
 * to at most λ times the weights of their ranks; all of them to just that, unless the cluster is
 * zero. Each correlation may be off by `tolerance` · ‖x_j‖.
 */
export function breachesOf(
  { correlations, columns, design }: MovingFit,
  { order, signs, ends }: Pattern,
  weights: Float64Array,
  lambda: number,
  tolerance: number,
): Breaches {
  const splits: number[] = [];
  let isBalanced = true;
  for (let cluster = 0, rank = 0; rank < order.length; cluster++) {
    const isZero = cluster === ends.length;
    const end = isZero ? order.length : ends[cluster];
    let [excess, slack, worst, split] = [0, 0, 0, 0];
    for (; rank < end; rank++) {
      const slot = order[rank];
      excess += signs[slot] * correlations[slot] - lambda * weights[rank];
      slack += tolerance * design.norms[columns[slot]];
      if (excess - slack > worst && (isZero || rank + 1 < end)) {
        worst = excess - slack;
        split = rank + 1;
      }
    }
    isBalanced &&= isZero || Math.abs(excess) <= slack;
    if (split > 0) {
      splits.push(split);
    }
  }
  return { isOptimal: isBalanced && splits.length === 0, splits };
}
