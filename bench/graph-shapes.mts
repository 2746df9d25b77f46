/** Gaussian samples from graphs whose edges are known. */
import type { Edges } from '../src/model/graph/graph';
import { Random } from '../src/numerics/random';

export interface GraphShape {
  kind: 'chain' | 'hubs' | 'tree';
  n: number;
  p: number;
  /** The correlation along each edge. */
  rho: number;
}

/** A hub and its leaves. */
const HUB_SIZE = 10;

/** Each variable leans on one earlier one at most, so the edges of Θ are exactly those links. */
export function drawGraph(
  { kind, n, p, rho }: GraphShape,
  seed = 1,
): { columns: Float64Array[]; truth: Edges } {
  const random = new Random(seed, 'design');
  const [a, b]: number[][] = [[], []];
  const columns: Float64Array[] = [];
  for (let j = 0; j < p; j++) {
    const parent = { chain: j - 1, hubs: j - (j % HUB_SIZE), tree: random.integer(j) }[kind];
    const column = new Float64Array(n);
    random.fillNormal(column);
    if (parent >= 0 && parent < j && rho !== 0) {
      const slope = kind === 'tree' && j % 3 === 0 ? -rho : rho;
      const rest = Math.sqrt(1 - rho * rho);
      column.forEach((noise, i) => (column[i] = slope * columns[parent][i] + rest * noise));
      a.push(parent);
      b.push(j);
    }
    columns.push(column);
  }
  return { columns, truth: { a: Int32Array.from(a), b: Int32Array.from(b) } };
}
