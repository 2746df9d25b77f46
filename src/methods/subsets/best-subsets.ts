import type { SparseVector } from '../../model/core/regression';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { EXACT } from '../../solvers/tolerances';
import { candidateColumns } from '../shared/context';
import { Refit } from '../shared/refit';
import { proveBest } from './branch-and-bound';
import type { Budget } from './budget';
import { searchBySwaps } from './swaps';

/** The most columns for which a proof is attempted. */
export const EXACT_COLUMNS = 40;

export interface Model {
  estimates: SparseVector;
  /** Zero for an exact fit. */
  rss: number;
  /** No subset of its size fits better. */
  proved: boolean;
}

/** The best subset found of each size from 0 up, with larger ones added as they are asked for. */
export class BestSubsets {
  /** By size. */
  readonly models: Model[] = [];
  readonly candidates: number[];
  /** No subset is larger than this. */
  readonly possible: number;
  /** Why there will be no larger model, once that is so. */
  ending?: 'complete' | 'budget';

  constructor(
    private readonly context: FitContext,
    private readonly design: DenseDesign,
    private readonly budget: Budget,
  ) {
    this.candidates = candidateColumns(design);
    this.possible = Math.min(this.candidates.length, design.maxRank);
    this.fitFrom(0, [[]]);
    if (this.possible === 0 || this.models[0].rss === 0) {
      this.ending = 'complete';
    }
  }

  get largest(): number {
    return this.models.length - 1;
  }

  /** Leaves the models that there are as they are. False if it added none. */
  extendTo(size: number): boolean {
    const { budget, design, candidates, models, largest } = this;
    const target = Math.min(size, this.possible);
    if (this.ending || target <= largest) {
      return false;
    }
    const start = [...models[largest].estimates.columns];
    const { subsets, isCutShort } = searchBySwaps(budget, design, candidates, start, target);
    this.fitFrom(largest + 1, subsets);
    if (candidates.length <= EXACT_COLUMNS && subsets.length > 0) {
      this.proveFrom(largest + 1);
    }

    if (this.largest === this.possible || models[this.largest].rss === 0) {
      this.ending = 'complete';
    } else if (this.largest < target) {
      this.ending = isCutShort ? 'budget' : 'complete';
    }
    return this.largest > largest;
  }

  private proveFrom(leastSize: number): void {
    const { budget, design, candidates, models } = this;
    const known = models.map(({ estimates, rss }) => ({ columns: [...estimates.columns], rss }));
    const proved = proveBest(budget, design, candidates, known, leastSize);
    const subsets = known.slice(leastSize).map(({ columns }) => columns);
    this.fitFrom(leastSize, subsets);
    models.forEach((model, size) => (model.proved ||= proved.includes(size)));
  }

  /** Replaces the models from this size on. Stops at the first subset that fits exactly. */
  private fitFrom(leastSize: number, subsets: number[][]): void {
    const { context, design, models } = this;
    const refit = new Refit(context, design, leastSize + subsets.length);
    models.length = leastSize;
    for (const subset of subsets) {
      refit.select(subset);
      const { estimates, rss } = refit.solve();
      if (rss <= (EXACT * design.responseNorm) ** 2) {
        models.push({ estimates, rss: 0, proved: true });
        return;
      }
      // Forward selection's first step tries every single column.
      const proved = subset.length <= 1 || subset.length === this.candidates.length;
      models.push({ estimates, rss, proved });
    }
  }
}
