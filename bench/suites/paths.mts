import { comparePaths } from '../paths.mts';
import { SHAPES } from '../shapes.mts';
import type { Suite } from '../suite.mts';

export const suite: Suite = (bench) =>
  comparePaths(bench, SHAPES, { scaled: false, withRLars: true, withFolds: true });
