import { withArena } from '../numerics/arena';
import { transposeTimes } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';

/** Columns this close, relative to their norm, differ by the rounding of centring and scaling. */
const SAME = 1e-13;

function areCopies(a: Float64Array, b: Float64Array, norm: number): boolean {
  let apart = 0;
  let opposed = 0;
  for (let i = 0; i < a.length; i++) {
    apart += (a[i] - b[i]) ** 2;
    opposed += (a[i] + b[i]) ** 2;
  }
  return Math.sqrt(Math.min(apart, opposed)) <= SAME * norm;
}

/** |x_j · u| / ‖x_j‖ for a fixed, patternless unit vector u; NaN for a zero column. */
function fingerprints(x: Matrix, norms: Float64Array): Float64Array {
  return withArena((arena) => {
    const probe = arena.dirtyVector(x.rows);
    for (let i = 0; i < x.rows; i++) {
      probe[i] = (((1000 * Math.sqrt(i + Math.PI)) % 1) - 0.5) / Math.sqrt(x.rows);
    }
    const products = arena.dirtyVector(x.columns);
    transposeTimes(x, probe, products);
    const prints = new Float64Array(x.columns);
    for (let j = 0; j < prints.length; j++) {
      prints[j] = Math.abs(products[j]) / norms[j];
    }
    return prints;
  });
}

/** Groups of nonzero columns that are equal up to sign, each by rising column. O(np + p log p). */
export function duplicateGroups(x: Matrix, norms: Float64Array): number[][] {
  const prints = fingerprints(x, norms);
  const sorted = prints.slice().sort();
  /** Each fingerprint that has a near neighbour, to the smallest of its run. */
  const runs = new Map<number, number>();
  for (let k = 1; k < sorted.length; k++) {
    if (sorted[k] - sorted[k - 1] <= SAME) {
      const run = runs.get(sorted[k - 1]) ?? sorted[k - 1];
      runs.set(sorted[k - 1], run).set(sorted[k], run);
    }
  }

  const groupsByRun = new Map<number, number[][]>();
  for (let j = 0; runs.size > 0 && j < prints.length; j++) {
    const run = runs.get(prints[j]);
    if (run !== undefined) {
      const groups = groupsByRun.get(run) ?? [];
      const group = groups.find(([first]) => areCopies(x.column(first), x.column(j), norms[j]));
      if (group) {
        group.push(j);
      } else {
        groupsByRun.set(run, [...groups, [j]]);
      }
    }
  }
  return [...groupsByRun.values()].flat().filter((group) => group.length > 1);
}
