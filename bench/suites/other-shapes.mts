import { comparePaths } from '../paths.mts';
import type { Shape } from '../shapes.mts';
import type { Suite } from '../suite.mts';

/** No constant of the solver is tuned to these. */
const SHAPES: Shape[] = [
  { name: 'tiny', n: 30, p: 8, k: 3, effect: 3, sigma: 1 },
  { name: 'odd', n: 337, p: 771, k: 31, effect: 6, sigma: 1, rho: 0.3 },
  { name: 'genotypes', n: 400, p: 6001, k: 25, effect: 0.5, sigma: 1, genotypes: true },
  { name: 'very wide', n: 100, p: 100_000, k: 8, effect: 12, sigma: 1 },
  { name: 'very tall', n: 100_000, p: 100, k: 20, effect: 5, sigma: 1 },
];

export const suite: Suite = (bench) =>
  comparePaths(bench, SHAPES, { scaled: true, withRLars: false, withFolds: true });
