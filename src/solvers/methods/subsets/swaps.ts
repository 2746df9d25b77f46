import type { DenseDesign } from '../../design';
import { SIGNIFICANT, TIE } from '../../tolerances';
import { DEPENDENT } from '../refit';
import type { Task } from '../task';
import { Tableau } from './tableau';

/** A swap must gain this share more than it loses, so that rounding cannot swap back. */
const MARGIN = 1e-7;

/**
 * A good subset of each size from 0 up: forward selection, with the best swap of one column for
 * another repeated at each size until none helps. The same on the way back down sheds the columns
 * that stood in early for signals found later. It ends sooner once no column improves the fit.
 */
export function searchBySwaps(
  task: Task,
  design: DenseDesign,
  candidates: readonly number[],
  maxSize: number,
): number[][] {
  const search = new Search(task, design, candidates, maxSize);
  const { tableau } = search;
  const snapshot = (): { subset: number[]; rss: number } => ({
    subset: [...tableau.subset],
    rss: tableau.rss,
  });
  const best = [snapshot()];
  while (tableau.subset.length < maxSize && search.grow()) {
    task.monitor((best.length / maxSize) * 0.5);
    best.push(snapshot());
  }
  for (let size = best.length - 2; size > 0; size--) {
    task.monitor(1 - (size / best.length) * 0.5);
    search.shrink();
    if (tableau.rss < best[size].rss * (1 - TIE)) {
      best[size] = snapshot();
    }
  }
  return best.map(({ subset }) => subset);
}

class Search {
  readonly tableau: Tableau;
  /** The least squared distance from the span at which a column may join; infinite for members. */
  private readonly floors: Float64Array;
  private readonly negligible: number;

  constructor(
    private readonly task: Task,
    private readonly design: DenseDesign,
    candidates: readonly number[],
    maxSize: number,
  ) {
    this.tableau = new Tableau(task.arena, design, maxSize);
    this.floors = new Float64Array(design.p).fill(Infinity);
    candidates.forEach((j) => this.release(j));
    this.negligible = (SIGNIFICANT * design.responseNorm) ** 2;
  }

  /** False if no column helps. */
  grow(): boolean {
    const { tableau, floors } = this;
    let best = -1;
    let most = this.negligible;
    for (let j = 0; j < floors.length; j++) {
      if (tableau.diagonal[j] > floors[j] && tableau.gain(j) > most * (1 + TIE)) {
        [best, most] = [j, tableau.gain(j)];
      }
    }
    if (best >= 0) {
      this.add(best);
      this.polish();
    }
    return best >= 0;
  }

  shrink(): void {
    const gains = this.tableau.subset.map((j) => this.tableau.gain(j));
    this.remove(gains.indexOf(Math.max(...gains)));
    this.polish();
  }

  private polish(): void {
    const limit = 20 + 4 * this.tableau.subset.length;
    for (let swaps = 0; swaps < limit; swaps++) {
      this.task.monitor();
      const swap = this.bestSwap();
      if (!swap) {
        return;
      }
      this.remove(swap.position);
      this.add(swap.column);
    }
  }

  /** Over all pairs, in O(pk). */
  private bestSwap(): { position: number; column: number } | undefined {
    const { floors, tableau } = this;
    const { subset, diagonal, response, swept } = tableau;
    let best;
    let most = this.negligible;
    for (const [position, member] of subset.entries()) {
      const loadings = swept.column(position);
      const inverse = -1 / diagonal[member];
      const shift = response[member] * inverse;
      const cost = -tableau.gain(member) * (1 + MARGIN);
      for (let j = 0; j < floors.length; j++) {
        const product = response[j] + loadings[j] * shift;
        const distance = diagonal[j] + loadings[j] * loadings[j] * inverse;
        if (product * product > (cost + most) * distance && distance > floors[j]) {
          most = (product * product) / distance - cost;
          best = { position, column: j };
        }
      }
    }
    return best;
  }

  private add(column: number): void {
    this.tableau.add(column);
    this.floors[column] = Infinity;
  }

  private remove(position: number): void {
    this.release(this.tableau.subset[position]);
    this.tableau.remove(position);
  }

  private release(column: number): void {
    this.floors[column] = DEPENDENT * this.design.norms[column] ** 2;
  }
}
