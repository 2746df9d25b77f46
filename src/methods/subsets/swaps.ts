import { withArena } from '../../numerics/arena';
import type { DenseDesign } from '../../solvers/design';
import { SIGNIFICANT, TIE } from '../../solvers/tolerances';
import { DEPENDENT } from '../shared/refit';
import type { Subset } from './branch-and-bound';
import { type Budget, KERNEL } from './budget';
import { Tableau } from './tableau';

/** A swap must gain this share more than it loses, so that rounding cannot swap back. */
const MARGIN = 1e-7;

/** The way up may take this share of the budget, and leaves the rest for the way down. */
const UPWARD_SHARE = 0.65;

interface Found {
  /** One of each size above the start's. */
  subsets: number[][];
  /** The budget ended the way up. */
  isCutShort: boolean;
}

/**
 * Good subsets from `start` up to `maxSize`: forward selection, with the best swap of one column for
 * another repeated at each size until none helps. The same on the way back down sheds the columns
 * that stood in early for signals found later. It ends sooner once no column improves the fit.
 */
export function searchBySwaps(
  budget: Budget,
  design: DenseDesign,
  candidates: readonly number[],
  start: readonly number[],
  maxSize: number,
): Found {
  const reserve = budget.leftAfter(UPWARD_SHARE);
  // No room is taken for sizes that the budget could never reach.
  const affordable = Math.ceil(Math.max(1, (budget.left - reserve) / additionCost(design, 0)));
  const capacity = Math.min(maxSize, affordable);
  if (capacity <= start.length) {
    return { subsets: [], isCutShort: capacity < maxSize };
  }

  return withArena((arena) => {
    const tableau = new Tableau(arena, design, capacity);
    const search = new Search(budget, design, candidates, tableau);
    const snapshot = (): Subset => ({ columns: [...tableau.subset], rss: tableau.rss });
    start.forEach((column) => search.add(column));

    const best: Subset[] = [];
    let canGrow: boolean;
    do {
      canGrow = search.grow();
      if (canGrow) {
        best.push(snapshot());
        budget.spend(refitCost(design, tableau.subset.length));
      }
    } while (canGrow && tableau.subset.length < capacity && budget.left > reserve);
    const isCutShort = canGrow && tableau.subset.length < maxSize;

    for (let at = best.length - 2; at >= 0; at--) {
      search.shrink();
      if (tableau.rss < best[at].rss * (1 - TIE)) {
        best[at] = snapshot();
      }
    }
    return { subsets: best.map(({ columns }) => columns), isCutShort };
  });
}

function additionCost({ x, p }: DenseDesign, size: number): number {
  return KERNEL * (x.rows * (p + size) + p * size) + 10 * p;
}

/** Each subset that is kept is fitted afresh later, which on a tall table costs more than finding it. */
function refitCost({ x }: DenseDesign, size: number): number {
  return KERNEL * size * (8 * x.rows + 10 * size);
}

class Search {
  /** The least squared distance from the span at which a column may join; infinite for members. */
  private readonly floors: Float64Array;
  private readonly negligible: number;

  constructor(
    private readonly budget: Budget,
    private readonly design: DenseDesign,
    candidates: readonly number[],
    private readonly tableau: Tableau,
  ) {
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
    while (this.budget.left > 0) {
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
    this.budget.spend(2.5 * floors.length * subset.length);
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

  add(column: number): void {
    this.budget.spend(additionCost(this.design, this.tableau.subset.length));
    this.tableau.add(column);
    this.floors[column] = Infinity;
  }

  private remove(position: number): void {
    this.budget.spend(this.design.p * (KERNEL * this.tableau.subset.length + 5));
    this.release(this.tableau.subset[position]);
    this.tableau.remove(position);
  }

  private release(column: number): void {
    this.floors[column] = DEPENDENT * this.design.norms[column] ** 2;
  }
}
