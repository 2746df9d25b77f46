import type { Steps } from '../../solvers/estimator';

/** Ever longer lists, by falling score. Variables that tie come together, and none at `floor` comes. */
export function* rankedSteps(scores: Float64Array, floor: number): Steps {
  const ranked = Int32Array.from(scores.keys())
    .filter((j) => scores[j] > floor)
    .sort((a, b) => scores[b] - scores[a]);
  const fit = (): never => {
    throw new Error('A ranking of variables has no coefficients.');
  };
  for (let size = 0; size <= ranked.length; size++) {
    if (size === 0 || scores[ranked[size]] !== scores[ranked[size - 1]]) {
      yield { lambda: null, support: ranked.subarray(0, size), fit };
    }
  }
  return { lambda: null, reason: 'complete' };
}
