import { readdirSync } from 'node:fs';
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { comparePaths } from '../paths.mts';
import { LARGE_SHAPES, type Shape } from '../shapes.mts';
import type { Suite } from '../suite.mts';

const SHAPES: Shape[] = [
  { name: 'tiny', n: 30, p: 8, k: 3, effect: 3, sigma: 1 },
  { name: 'odd', n: 337, p: 771, k: 31, effect: 6, sigma: 1, rho: 0.3 },
  { name: 'genotypes', n: 400, p: 6001, k: 25, effect: 0.5, sigma: 1, genotypes: true },
  ...LARGE_SHAPES,
];

/** The CSV files in the folder that LASSO_LENS_DATA names join them. */
export const suite: Suite = async (bench) => {
  const folder = process.env.LASSO_LENS_DATA ?? '';
  const files = folder ? readdirSync(folder).filter((file) => file.endsWith('.csv')) : [];
  const tables = [];
  for (const file of files) {
    const { data } = await loadDataset({ path: path.join(folder, file) });
    tables.push({ ...data, name: path.basename(file, '.csv') });
  }
  const comparison = { scaled: true, withRLars: false, withFolds: true };
  return comparePaths(bench, [...SHAPES, ...tables], comparison);
};
