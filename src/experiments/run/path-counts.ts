import type { TradeoffPath } from '../../model/experiment/result';
import type { SparseVector } from '../../model/core/regression';
import { groupsHolding } from '../../model/core/groups';
import { countsOf } from '../measures/quantities';

/** What some columns count as: themselves or, given groups, those that hold any of them. */
export function unitsOf(columns: Int32Array, groupOf?: Int32Array): Int32Array {
  return groupOf ? groupsHolding(groupOf, columns) : columns;
}

/** Counts of true and false discoveries on each interval of one path, and what follows from them. */
export class PathCounts {
  readonly k: number;
  readonly isSignal: Uint8Array;
  /** The first interval with a false discovery, with every signal, and with the signals alone. */
  firstFalse = -1;
  firstFull = -1;
  firstExact = -1;
  private readonly trues: number[] = [];
  private readonly falses: number[] = [];
  /** Where each interval begins. */
  private readonly lambdas: number[] = [];

  constructor(
    readonly p: number,
    { columns }: SparseVector,
  ) {
    this.k = columns.length;
    this.isSignal = new Uint8Array(p);
    for (const j of columns) {
      this.isSignal[j] = 1;
    }
  }

  countTrue(support: Int32Array): number {
    let found = 0;
    for (let at = 0; at < support.length; at++) {
      found += this.isSignal[support[at]];
    }
    return found;
  }

  /** Records the next interval, and returns whether it holds every signal. */
  add(lambda: number | null, support: Int32Array): boolean {
    const found = this.countTrue(support);
    const interval = this.trues.push(found) - 1;
    this.falses.push(support.length - found);
    this.lambdas.push(lambda ?? 0);
    if (this.firstFalse < 0 && found < support.length) {
      this.firstFalse = interval;
    }
    const full = found === this.k && found > 0;
    if (full && this.firstFull < 0) {
      this.firstFull = interval;
    }
    if (full && this.firstExact < 0 && found === support.length) {
      this.firstExact = interval;
    }
    return full;
  }

  /** Interval −1 is the empty model before the path starts. */
  at(interval: number): { tpp: number; fdp: number } {
    const found = this.trues[interval] ?? 0;
    return countsOf(found, found + (this.falses[interval] ?? 0), this.k);
  }

  /** The signals active just before the first null enters; k if full power comes first. */
  signalsBeforeFirstFalse(): number | null {
    const { firstFalse, firstFull, k } = this;
    if (k === 0 || (firstFull >= 0 && (firstFalse < 0 || firstFull < firstFalse))) {
      return k;
    }
    return firstFalse < 0 ? null : (this.trues[firstFalse - 1] ?? 0);
  }

  /** The signals on the last interval so far; undefined before the first. */
  get latestSignals(): number | undefined {
    return this.trues.at(-1);
  }

  /** The FDP of the first interval to reach each TPP of 1/points, 2/points, …, as far as any does. */
  fdpByTpp(points: number): number[] {
    const values: number[] = [];
    this.trues.forEach((found, interval) => {
      while (found > 0 && found * points >= (values.length + 1) * this.k) {
        values.push(this.at(interval).fdp);
      }
    });
    return values;
  }

  /** The model at each of some falling λ, down to the `last` λ for which it is known. */
  byLambda(lambdas: readonly number[], last: number): TradeoffPath {
    const known = lambdas.filter((lambda) => lambda >= last);
    let interval = -1;
    return columnsOf(
      known.map((lambda) => {
        while (this.lambdas[interval + 1] > lambda) {
          interval++;
        }
        return this.at(interval);
      }),
    );
  }

  /** From the empty model to full power, or with `whole` to the last interval. */
  path(whole: boolean): TradeoffPath {
    const count = whole || this.firstFull < 0 ? this.trues.length : this.firstFull + 1;
    return columnsOf(Array.from({ length: count + 1 }, (_, index) => this.at(index - 1)));
  }
}

function columnsOf(points: { tpp: number; fdp: number }[]): TradeoffPath {
  return { tpp: points.map(({ tpp }) => tpp), fdp: points.map(({ fdp }) => fdp) };
}
