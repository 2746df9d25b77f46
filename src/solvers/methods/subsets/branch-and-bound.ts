import type { DenseDesign } from '../../design';
import { TIE } from '../../tolerances';
import { DEPENDENT } from '../refit';
import type { Task } from '../task';
import { leastEigenvalue } from './eigenvalue';
import { Triangle } from './triangle';

/** Entries rotated before a search gives up: a count, so that every machine gives the same answer. */
const WORK_LIMIT = 4e9;
/** The same for a single size. */
const WORK_LIMIT_FOR_ONE = 2e8;
/** Sorting a node's columns pays only when there are this many. */
const SORT_FROM = 20;
/** A subset must beat the best by this share, so that rounding does not choose among equals. */
const MARGIN = 1e-11;

export interface Subset {
  columns: number[];
  rss: number;
}

/**
 * Improves a subset of each size from 0 up to the best. If that takes too long it proves the sizes
 * one by one from both ends, which are the easy ones, and returns the range left unproved.
 */
export function proveBest(
  task: Task,
  design: DenseDesign,
  candidates: readonly number[],
  known: Subset[],
): { subsets: number[][]; unproved?: [number, number] } {
  const tree = new Tree(task, design, candidates, known);
  let [least, most] = [1, known.length - 1];
  if (candidates.length <= design.maxRank && tree.search(least, most, WORK_LIMIT)) {
    least = most + 1;
  }
  while (least <= most && tree.search(least, least, WORK_LIMIT_FOR_ONE)) {
    least++;
  }
  while (least < most && tree.search(most, most, WORK_LIMIT_FOR_ONE)) {
    most--;
  }
  const subsets = known.map(({ columns }) => columns);
  return { subsets, unproved: least <= most ? [least, most] : undefined };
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
  private workLeft = 0;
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

  /** False if it ran out of work. */
  search(leastSize: number, mostSize: number, work: number): boolean {
    this.workLeft = work;
    this.visit(0, 0, leastSize, mostSize);
    return this.workLeft > 0;
  }

  /** Searches below a node for subsets of `leastSize` to `mostSize` columns. */
  private visit(depth: number, fixedCount: number, leastSize: number, mostSize: number): void {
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
    const last = Math.min(independent, node.size - 2, most - fixedCount - 1);
    for (let j = last; j >= 0 && this.workLeft > 0; j--) {
      const smallest = Math.max(least, fixedCount + j + 1);
      this.drop(node, j, child);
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
    bounds.fill(node.rss);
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

  /** Puts first the columns that would be missed most, so the largest subtrees have the worst bounds. */
  private sort(node: Triangle, scratch: Triangle): void {
    const losses: number[] = [];
    for (let j = 0; j < node.size; j++) {
      this.drop(node, j, scratch);
      losses.push(scratch.rss);
    }
    for (let next = 1; next < node.size; next++) {
      for (let j = next - 1; j >= 0 && losses[j] < losses[j + 1]; j--) {
        [losses[j], losses[j + 1]] = [losses[j + 1], losses[j]];
        node.exchange(j);
      }
    }
  }

  private drop(node: Triangle, position: number, out: Triangle): void {
    out.takeAfter(node, position);
    this.workLeft -= (out.size + 4) ** 2;
  }
}
