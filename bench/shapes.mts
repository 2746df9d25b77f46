/** The regression problems that the benchmarks share. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RegressionData } from '../src/model/core/regression';
import { Random } from '../src/numerics/random';

export interface Shape {
  name: string;
  n: number;
  p: number;
  /** This many columns, evenly spaced, carry `effect`. */
  k: number;
  effect: number;
  sigma: number;
  /** AR(1) correlation between neighbouring columns. */
  rho?: number;
  /** Of an entry; 1/n by default. */
  variance?: number;
  /** Entries 0, 1 or 2 in place of Gaussian ones. */
  genotypes?: boolean;
}

export const SHAPES: Shape[] = [
  { name: 'fig1', n: 1010, p: 1000, k: 200, effect: 4, sigma: 1, variance: 1 },
  { name: 'fig5', n: 1000, p: 1000, k: 200, effect: 50, sigma: 0 },
  { name: 'fig6', n: 250, p: 1000, k: 18, effect: 9.3, sigma: 1 },
  { name: 'wide', n: 200, p: 20_000, k: 20, effect: 10, sigma: 1, rho: 0.5 },
  { name: 'tall', n: 10_000, p: 500, k: 50, effect: 5, sigma: 1, rho: 0.5 },
  { name: 'corr', n: 500, p: 2000, k: 50, effect: 10, sigma: 1, rho: 0.9 },
];

export const LARGE_SHAPES: Shape[] = [
  { name: 'very wide', n: 100, p: 100_000, k: 8, effect: 12, sigma: 1 },
  { name: 'very tall', n: 100_000, p: 100, k: 20, effect: 5, sigma: 1 },
];

export function describeShape({ name, n, p }: Pick<Shape, 'name' | 'n' | 'p'>): string {
  return `${name}, ${n} × ${p}`;
}

export function drawShape(shape: Shape, seed = 1): RegressionData {
  const { n, p, k, effect, sigma, rho = 0, variance = 1 / n } = shape;
  const random = new Random(seed, 'design');
  const x = new Float64Array(new SharedArrayBuffer(8 * n * p));
  if (shape.genotypes) {
    x.forEach((_, at) => (x[at] = Number(random.uniform() < 0.3) + Number(random.uniform() < 0.3)));
  } else {
    random.fillNormal(x, Math.sqrt(variance));
  }
  for (let at = n; rho !== 0 && at < x.length; at++) {
    x[at] = rho * x[at - n] + Math.sqrt(1 - rho * rho) * x[at];
  }
  const y = new Float64Array(n);
  new Random(seed, 'noise').fillNormal(y, sigma);
  for (let signal = 0; signal < k; signal++) {
    const start = signal * Math.floor(p / k) * n;
    y.forEach((_, i) => (y[i] += effect * x[start + i]));
  }
  return { n, p, x, y, names: Array.from({ length: p }, (_, j) => `V${j + 1}`) };
}

/** Writes X by columns, then y, as doubles. Returns the arguments by which a peer reads them. */
export function saveForPeers(
  folder: string,
  { n, p, x, y }: RegressionData,
): [string, number, number] {
  const file = path.join(folder, 'problem.bin');
  writeFileSync(file, x);
  writeFileSync(file, y, { flag: 'a' });
  return [file, n, p];
}

/** Writes the problem as a user would have it, to six digits, and gives the file's path. */
export function saveAsCsv(
  folder: string,
  name: string,
  { n, p, x, y, names }: RegressionData,
): string {
  const file = path.join(folder, `${name}.csv`);
  const lines = Array.from({ length: n }, (_, i) =>
    [
      ...Array.from({ length: p }, (_, j) => x[j * n + i].toPrecision(6)),
      y[i].toPrecision(6),
    ].join(),
  );
  writeFileSync(file, `${[[...names, 'y'].join(), ...lines].join('\n')}\n`);
  return file;
}
