import type { MovingFit } from '../shared/moving-fit';
import type { Block } from './block';

const MOST_HALVINGS = 12;

/** A group whose coordinates are members, in `count` slots from `from` on. */
export interface MemberGroup {
  block: Block;
  from: number;
  count: number;
}

/** The inner product of one group's entries of two vectors. */
export function inner({ from, count }: MemberGroup, a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let slot = from; slot < from + count; slot++) {
    sum += a[slot] * b[slot];
  }
  return sum;
}

export function normOf(group: MemberGroup, values: Float64Array): number {
  return Math.sqrt(inner(group, values, values));
}

/**
 * Takes the fit's `step`, or the first of its halves that lowers the objective. The change is
 * computed as such, since near a solution it is far below the objective's rounding.
 */
export function takeStep(
  fit: MovingFit,
  groups: readonly MemberGroup[],
  lambda: number,
  halvings = MOST_HALVINGS,
): boolean {
  const { values, step } = fit;
  const { slope, curvature } = fit.aim();
  for (let tries = 0, share = 1; tries <= halvings; tries++, share /= 2) {
    let change = share * ((share * curvature) / 2 - slope);
    for (const { from, count } of groups) {
      let [before, after, growth] = [0, 0, 0];
      for (let slot = from; slot < from + count; slot++) {
        const move = share * step[slot];
        before += values[slot] ** 2;
        after += (values[slot] + move) ** 2;
        growth += move * (2 * values[slot] + move);
      }
      change += growth === 0 ? 0 : (lambda * growth) / (Math.sqrt(before) + Math.sqrt(after));
    }
    if (change < 0) {
      fit.advance(share);
      return true;
    }
  }
  return false;
}
