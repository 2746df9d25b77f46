import type { DenseDesign } from '../../design';
import { TIE } from '../../tolerances';
import { DEPENDENT } from '../refit';
import type { Task } from '../task';
import { leastEigenvalue } from './eigenvalue';
import { Triangle } from './triangle';

/** Sorting a node's columns pays only when there are this many. */
const SORT_FROM = 20;
/** A subset must beat the best by this share, so that rounding does not choose among equals. */
const MARGIN = 1e-11;

interface Subset {
  columns: number[];
  rss: number;
}

/** Improves a subset of each size from 0 up to the best. Exponential at worst, and cancellable. */
export function proveBest(
  task: Task,
  design: DenseDesign,
  candidates: readonly number[],
  known: Subset[],
): number[][] {
  // Useful columns go first, since a node that fits exactly, as with p > n, cannot sort its own.
  const ordered = new Set([...known.flatMap(({ columns }) => columns), ...candidates]);
  new Tree(task, design, [...ordered], known).visit(0, 0, 1, known.length - 1);
  return known.map(({ columns }) => columns);
}

/**
 * Gatu and Kontoghiorghes' dropping-columns tree. A node has some columns fixed and a list of free
 * ones, and offers each start of that list. Its j-th child fixes the first j and drops the next.
 * No subset below a node fits better than all its columns do, which prunes most of the tree.
 */
class Tree {
  /** One node for each depth. */
  private readonly nodes: Triangle[];
  private readonly fixed: Int32Array;
  /** No more than the least eigenvalue of the candidates' correlation matrix. */
  private readonly eigenvalue: number;
  /** For the node in hand, the least RSS that dropping 0, 1, 2, … of its free columns can leave. */
  private readonly bounds: Float64Array;
  private readonly coefficients: Float64Array;
  private visits = 0;

  constructor(
    private readonly task: Task,
    private readonly design: DenseDesign,
    candidates: readonly number[],
    private readonly best: Subset[],
  ) {
    const below = candidates.map(() => new Triangle(candidates.length));
    this.nodes = [Triangle.of(design, candidates), ...below];
    this.fixed = new Int32Array(candidates.length);
    this.eigenvalue = leastEigenvalue(design, candidates);
    this.bounds = new Float64Array(candidates.length + 1);
    this.coefficients = new Float64Array(candidates.length);
  }

  /** Searches below a node for subsets of `leastSize` to `mostSize` columns. */
  visit(depth: number, fixedCount: number, leastSize: number, mostSize: number): void {
    const { best, bounds } = this;
    const node = this.nodes[depth];
    if (++this.visits % 1024 === 0) {
      this.task.monitor();
    }
    const full = fixedCount + node.size;
    const isOpen = (size: number): boolean => bounds[full - size] < best[size].rss * (1 - MARGIN);
    this.bound(node);
    let [least, most] = [leastSize, Math.min(mostSize, full)];
    while (least <= most && !isOpen(least)) {
      least++;
    }
    while (least <= most && !isOpen(most)) {
      most--;
    }
    if (least > most) {
      return;
    }

    const child = this.nodes[depth + 1];
    if (node.size >= SORT_FROM && node.rss > (TIE * this.design.responseNorm) ** 2) {
      this.sort(node, child);
    }
    const independent = this.offerStarts(node, fixedCount);
    let last = Math.min(independent, node.size - 2, most - fixedCount - 1);
    if (last === most - fixedCount - 1 && last >= 0) {
      this.offerLastColumns(node, fixedCount, last--);
    }
    for (let j = last; j >= 0; j--) {
      const smallest = Math.max(least, fixedCount + j + 1);
      child.takeAfter(node, j);
      if (this.couldImprove(child.rss, smallest, most)) {
        this.fixed.set(node.columns.subarray(0, j), fixedCount);
        this.visit(depth + 1, fixedCount + j, smallest, most);
      }
    }
  }

  private couldImprove(rss: number, leastSize: number, mostSize: number): boolean {
    for (let size = leastSize; size <= mostSize; size++) {
      if (rss < this.best[size].rss * (1 - MARGIN)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Sets `bounds`. Dropping a set D raises the RSS by at least μ Σ_D ‖x_j‖²b_j², where μ is the least
   * eigenvalue of the correlation matrix.
   */
  private bound(node: Triangle): void {
    const { bounds, eigenvalue } = this;
    bounds.fill(node.rss, 0, node.size + 1);
    if (eigenvalue > 0) {
      const losses = this.coefficients.subarray(0, node.size);
      node.solve(losses);
      for (let k = 0; k < node.size; k++) {
        losses[k] = eigenvalue * (losses[k] * this.design.norms[node.columns[k]]) ** 2;
      }
      losses.sort();
      for (let k = 0; k < node.size; k++) {
        bounds[k + 1] = bounds[k] + losses[k];
      }
    }
  }

  /** Returns how many of the free columns, from the first on, are independent. */
  private offerStarts(node: Triangle, fixedCount: number): number {
    const { best } = this;
    const { norms } = this.design;
    let independent = 0;
    while (
      independent < node.size &&
      node.pivot(independent) ** 2 > DEPENDENT * norms[node.columns[independent]] ** 2
    ) {
      independent++;
    }
    let { rss } = node;
    for (let count = node.size; count > 0; count--) {
      const size = fixedCount + count;
      if (count <= independent && size < best.length && rss < best[size].rss * (1 - MARGIN)) {
        const columns = [...this.fixed.subarray(0, fixedCount), ...node.columns.subarray(0, count)];
        best[size] = { columns, rss };
      }
      rss += node.response(count - 1) ** 2;
    }
    return independent;
  }

  /** Tries every later column after the first `count`: one pass in place of a chain of children. */
  private offerLastColumns(node: Triangle, fixedCount: number, count: number): void {
    const size = fixedCount + count + 1;
    for (let later = count + 1; later < node.size; later++) {
      const column = node.columns[later];
      const rss = node.rssWith(count, later, DEPENDENT * this.design.norms[column] ** 2);
      if (rss < this.best[size].rss * (1 - MARGIN)) {
        const start = [...this.fixed.subarray(0, fixedCount), ...node.columns.subarray(0, count)];
        this.best[size] = { columns: [...start, column], rss };
      }
    }
  }

  /** Puts first the columns that would be missed most, so the largest subtrees have the worst bounds. */
  private sort(node: Triangle, scratch: Triangle): void {
    const losses: number[] = [];
    for (let j = 0; j < node.size; j++) {
      scratch.takeAfter(node, j);
      losses.push(scratch.rss);
    }
    for (let next = 1; next < node.size; next++) {
      for (let j = next - 1; j >= 0 && losses[j] < losses[j + 1]; j--) {
        [losses[j], losses[j + 1]] = [losses[j + 1], losses[j]];
        node.exchange(j);
      }
    }
  }
}
