import { Random } from '../../src/numerics/random';

/** A CSV of seeded Gaussian predictors x1, x2, …, of which the first five make up the response y. */
export function gaussianTable(n: number, p: number, seed = 1) {
  const random = new Random(seed, 'design');
  const lines = [[...Array.from({ length: p }, (_, j) => `x${j + 1}`), 'y'].join()];
  for (let i = 0; i < n; i++) {
    const x = Array.from({ length: p }, () => Math.round(1000 * random.normal()) / 1000);
    const y = x.slice(0, 5).reduce((sum, value) => sum + value, random.normal());
    lines.push([...x, y].join());
  }
  return `${lines.join('\n')}\n`;
}
