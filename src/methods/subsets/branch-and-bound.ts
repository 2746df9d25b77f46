import type { DenseDesign } from '../../solvers/design';
import { TIE } from '../../solvers/tolerances';
import { DEPENDENT } from '../shared/refit';
import { type Budget, KERNEL } from './budget';
import { leastEigenvalue } from './eigenvalue';
import { Triangle } from './triangle';

/** Sorting a node's columns pays only when there are this many. */
const SORT_FROM = 20;
/** A subset must beat the best by this share, so that rounding does not choose among equals. */
const MARGIN = 1e-11;

/** The operations in each part of the search, for so many free columns. Fitted to timings. */
const COST = {
  visit: (size: number) => 150 + 5 * size,
  bound: (size: number) => 100 + size * (20 + size / 2),
  child: (size: number) => 50 + size * (20 + 2 * size),
  lastColumns: (size: number) => size * (15 + 2 * size),
  exchange: (size: number) => 30 + 3 * size,
};

/** The shares of what is left of the budget for all sizes at once, then the large, then the small. */
const SHARES = { together: 0.1, large: 0.15, small: 0.98 };
/** A size that costs under this many times the one before is near the hardest. */
const LEVELLING = 1.7;
/** Costs below this share of the budget are too uneven to judge by. */
const TELLING = 0.02;

export interface Subset {
  columns: number[];
  rss: number;
}

/**
 * Improves `known`, which has a subset of each size from 0 up, and returns the sizes from
 * `leastSize` on that it proved best.
 *
 * One search for all sizes is quickest, but proves nothing until it ends. If it does not end soon,
 * sizes are taken singly. The hard ones lie in the middle, so this works inwards from both ends,
 * with most of the budget for the small sizes.
 */
export function proveBest(
  budget: Budget,
  design: DenseDesign,
  candidates: readonly number[],
  known: Subset[],
  leastSize = 1,
): number[] {
  // Useful columns go first, since a node that fits exactly, as with p > n, cannot sort its own.
  const ordered = new Set([...known.flatMap(({ columns }) => columns), ...candidates]);
  const tree = new Tree(budget, design, [...ordered], known);
  const sizes = [...known.keys()].slice(leastSize);
  if (tree.search(leastSize, known.length - 1, budget.leftAfter(SHARES.together))) {
    return sizes;
  }

  let hardest = known.length - 1;
  const keptForSmall = budget.leftAfter(SHARES.large);
  while (hardest >= leastSize && tree.search(hardest, hardest, keptForSmall)) {
    hardest--;
  }
  const unproved = proveUpwards(tree, budget, leastSize, hardest);
  return sizes.filter((size) => size < unproved || size > hardest);
}

/** Takes sizes in turn from `least` to `most`, and returns the first that it did not prove. */
function proveUpwards(tree: Tree, budget: Budget, least: number, most: number): number {
  const reserve = budget.leftAfter(SHARES.small);
  let lastCost = 0;
  for (let size = least; size <= most; size++) {
    const before = budget.left;
    if (!tree.search(size, size, reserve)) {
      return size;
    }
    // Once the cost levels off, the sizes that remain need much the same nodes, and can share them.
    const cost = before - budget.left;
    const isLevel = cost < LEVELLING * lastCost && cost > TELLING * before;
    if (isLevel && size < most) {
      return tree.search(size + 1, most, reserve) ? most + 1 : size + 1;
    }
    lastCost = cost;
  }
  return most + 1;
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
  /** The search in hand gives up when no more than this is left of the budget. */
  private reserve = 0;

  constructor(
    private readonly budget: Budget,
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
    budget.spend(1.5 * KERNEL * design.x.rows * candidates.length ** 2);
  }

  /** Whether it finished, which proves the best subsets of these sizes. */
  search(leastSize: number, mostSize: number, reserve: number): boolean {
    this.reserve = reserve;
    return this.visit(0, 0, leastSize, mostSize);
  }

  /** Searches below a node for subsets of `leastSize` to `mostSize` columns. False if it gave up. */
  private visit(depth: number, fixedCount: number, leastSize: number, mostSize: number): boolean {
    const { best, bounds } = this;
    const node = this.nodes[depth];
    if (this.budget.left <= this.reserve) {
      return false;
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
      return true;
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
      this.budget.spend(COST.child(child.size));
      if (this.couldImprove(child.rss, smallest, most)) {
        this.fixed.set(node.columns.subarray(0, j), fixedCount);
        if (!this.visit(depth + 1, fixedCount + j, smallest, most)) {
          return false;
        }
      }
    }
    return true;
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
    this.budget.spend(COST.visit(node.size));
    if (eigenvalue > 0) {
      this.budget.spend(COST.bound(node.size));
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
    this.budget.spend(COST.lastColumns(node.size - count));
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
      this.budget.spend(COST.child(scratch.size));
      losses.push(scratch.rss);
    }
    for (let next = 1; next < node.size; next++) {
      for (let j = next - 1; j >= 0 && losses[j] < losses[j + 1]; j--) {
        [losses[j], losses[j + 1]] = [losses[j + 1], losses[j]];
        node.exchange(j);
        this.budget.spend(COST.exchange(node.size));
      }
    }
  }
}
