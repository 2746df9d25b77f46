import { withArena } from './arena';
import { kernels } from './wasm';

/**
 * The positions of the `count` smallest finite values of an arena's vector, smallest first.
 * O(length) for small counts.
 */
export function smallestPositions(values: Float64Array, count: number): number[] {
  return withArena((arena) => {
    const list = arena.indices(count);
    const found = kernels.listSmallest(values.byteOffset, values.length, count, list.byteOffset);
    return Array.from(list.subarray(0, found));
  });
}
