/** The positions of the `count` smallest finite values, smallest first. O(length) for small counts. */
export function smallestPositions(values: Float64Array, count: number): number[] {
  const positions: number[] = [];
  let threshold = Infinity;
  for (let j = 0; j < values.length; j++) {
    const value = values[j];
    if (value < threshold) {
      let at = Math.min(positions.length, count - 1);
      for (; at > 0 && values[positions[at - 1]] > value; at--) {
        positions[at] = positions[at - 1];
      }
      positions[at] = j;
      if (positions.length === count) {
        threshold = values[positions[count - 1]];
      }
    }
  }
  return positions;
}
