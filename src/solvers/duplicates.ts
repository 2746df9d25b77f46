import { withArena } from '../numerics/arena';
import { transposeTimes } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';
import type { DenseDesign } from './design';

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

/** |x_j · v| / (‖x_j‖‖v‖), which copies share; NaN for a zero column. */
function fingerprints(products: Float64Array, norms: Float64Array, norm: number): Float64Array {
  const prints = new Float64Array(norms.length);
  for (let j = 0; j < prints.length; j++) {
    prints[j] = Math.abs(products[j]) / (norms[j] * norm);
  }
  return prints;
}

/** By a fixed vector that has no pattern. */
function probedFingerprints(x: Matrix, norms: Float64Array): Float64Array {
  return withArena((arena) => {
    const probe = arena.dirtyVector(x.rows);
    for (let i = 0; i < x.rows; i++) {
      probe[i] = ((1000 * Math.sqrt(i + Math.PI)) % 1) - 0.5;
    }
    const products = arena.dirtyVector(x.columns);
    transposeTimes(x, probe, products);
    return fingerprints(products, norms, Math.sqrt(x.rows));
  });
}

/** Each fingerprint that has a near neighbour, to the smallest of its run. */
function runsOf(prints: Float64Array): Map<number, number> {
  const sorted = prints.slice().sort();
  const runs = new Map<number, number>();
  for (let k = 1; k < sorted.length; k++) {
    if (sorted[k] - sorted[k - 1] <= SAME) {
      const run = runs.get(sorted[k - 1]) ?? sorted[k - 1];
      runs.set(sorted[k - 1], run).set(sorted[k], run);
    }
  }
  return runs;
}

/** As `duplicateGroups`, but with no pass over X when Xᵀy already tells all columns apart. */
export function duplicatesIn(design: DenseDesign): number[][] {
  const { x, norms, responseNorm, responseProducts } = design;
  const areDistinct =
    responseNorm > 0 && runsOf(fingerprints(responseProducts, norms, responseNorm)).size === 0;
  return areDistinct ? [] : duplicateGroups(x, norms);
}

/** Groups of nonzero columns that are equal up to sign, each by rising column. O(np + p log p). */
export function duplicateGroups(x: Matrix, norms: Float64Array): number[][] {
  const prints = probedFingerprints(x, norms);
  const runs = runsOf(prints);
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
