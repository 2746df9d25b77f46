import type { Arena } from '../../numerics/arena';
import { combineColumns, l2Norm, transposeTimes } from '../../numerics/linear';
import type { DenseDesign } from '../../solvers/design';
import { EXACT, SIGNIFICANT, TIE } from '../../solvers/tolerances';
import { candidateColumns } from '../shared/context';
import { Basis } from './basis';

/** A rate below this share of its natural size is rounding, and no pivot. */
const LEAST_RATE = 1e-10;

/** Something that reaches its bound: a coefficient or its dual constraint, or the reverse. */
export interface Event {
  kind: 'coefficient' | 'constraint';
  column: number;
  sign: number;
}

/** The solution from one λ down to `end`, over which the basis stays optimal. */
export interface Segment {
  end: number;
  columns: Int32Array;
  atStart: Float64Array;
  atEnd: Float64Array;
  /** What ends it, unless the path ends. */
  event?: Event;
}

/** Keeps the nearest event. Among ties it keeps the first offered, as Bland's rule asks. */
class RatioTest {
  event?: Event;
  constructor(public distance: number) {}

  offer(distance: number, kind: Event['kind'], column: number, sign: number): void {
    if (Math.max(distance, 0) < this.distance * (1 - TIE)) {
      this.distance = Math.max(distance, 0);
      this.event = { kind, column, sign };
    }
  }
}

/**
 * The parametric dual simplex method for min ‖b‖₁ subject to |Xᵀ(y − Xb)| ≤ λ. Its dual is
 * max wᵀXᵀy − λ‖w‖₁ subject to |XᵀXw| ≤ 1. A basis fixes w, while b moves with λ. Both are
 * recomputed from the data for each basis, and a segment is returned only if at both its ends they
 * are feasible and their objectives meet, which proves every point between optimal.
 */
export class Simplex {
  private readonly basis: Basis;
  private readonly candidates: number[];
  private readonly combination: Float64Array;
  /** Xᵀ(y − Xb), and how fast it falls with λ. */
  private readonly correlations: Float64Array;
  private readonly slopes: Float64Array;
  /** w on the tight constraints, XᵀXw and ‖Xw‖. */
  private dual: number[] = [];
  private readonly prices: Float64Array;
  private dualNorm = 0;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
  ) {
    this.basis = new Basis(arena, design);
    this.candidates = candidateColumns(design);
    this.combination = arena.vector(design.x.rows);
    this.correlations = arena.vector(design.p);
    this.slopes = arena.vector(design.p);
    this.prices = arena.vector(design.p);
  }

  /** Undefined if it cannot be certified. */
  segment(lambda: number, minLambda: number): Segment | undefined {
    const segment = this.certifiedSegment(lambda, minLambda);
    if (segment) {
      return segment;
    }
    this.basis.rebuild();
    return this.certifiedSegment(lambda, minLambda);
  }

  /** Moves w until the event's bound can hold, and exchanges the basis. False if nothing stops it. */
  pivot(event: Event): boolean {
    const { basis } = this;
    const { support, tight } = basis;
    const stop = this.dualStop(event);
    if (!stop) {
      return false;
    }
    const leaving = support.columns.indexOf(event.column);
    const loosened = tight.columns.indexOf(stop.column);
    if (event.kind === 'constraint' && stop.kind === 'constraint') {
      basis.replaceTight(loosened, event.column, event.sign);
    } else if (event.kind === 'constraint') {
      basis.grow(stop.column, stop.sign, event.column, event.sign);
    } else if (stop.kind === 'constraint') {
      basis.shrink(leaving, loosened);
    } else {
      basis.replaceSupport(leaving, stop.column, stop.sign);
    }
    return basis.size <= this.design.maxRank;
  }

  private certifiedSegment(lambda: number, minLambda: number): Segment | undefined {
    const { basis, design } = this;
    const { support, tight } = basis;
    const columns = Int32Array.from(support.columns);
    const targets = tight.columns.map(
      (j, e) => design.responseProducts[j] - lambda * tight.signs[e],
    );
    const atStart = Float64Array.from(basis.solve(targets));
    const direction = basis.solve(tight.signs);
    design.correlations({ columns, values: atStart }, this.combination, this.correlations);
    this.gramTimes(support.columns, direction, this.slopes);
    this.dual = basis.solveTransposed(support.signs);
    this.dualNorm = this.gramTimes(tight.columns, this.dual, this.prices);

    const { distance, event } = this.primalStop(lambda, minLambda, atStart, direction);
    const atEnd = atStart.map((value, k) => value + distance * direction[k]);
    const end = event ? lambda - distance : minLambda;
    const isCertified = this.isOptimal(atStart, lambda, 0) && this.isOptimal(atEnd, end, distance);
    return isCertified ? { end, columns, atStart, atEnd, event } : undefined;
  }

  /** How far λ can fall. A bound counts only if it would be broken significantly by λ = 0. */
  private primalStop(
    lambda: number,
    minLambda: number,
    values: Float64Array,
    direction: number[],
  ): RatioTest {
    const { norms, responseNorm } = this.design;
    const { support, tight } = this.basis;
    const test = new RatioTest(lambda - minLambda);
    const slack = (room: number, scale: number): number => (room > TIE * scale ? room : 0);
    for (const k of byColumn(support.columns)) {
      const [j, sign] = [support.columns[k], support.signs[k]];
      const scale = responseNorm / norms[j];
      if (sign * (values[k] + lambda * direction[k]) < -SIGNIFICANT * scale) {
        const room = slack(sign * values[k], scale);
        test.offer(room / Math.abs(direction[k]), 'coefficient', j, sign);
      }
    }
    const isTight = new Set(tight.columns);
    for (const j of tight.columns.length < this.design.maxRank ? this.candidates : []) {
      const scale = responseNorm * norms[j];
      const atZero = this.correlations[j] - lambda * this.slopes[j];
      if (Math.abs(atZero) > SIGNIFICANT * scale && !isTight.has(j)) {
        const side = Math.sign(atZero);
        const room = slack(lambda - side * this.correlations[j], scale);
        test.offer((lambda * room) / (room + Math.abs(atZero)), 'constraint', j, side);
      }
    }
    return test;
  }

  /** The first dual bound that w meets on the ray that the event opens. */
  private dualStop(event: Event): Event | undefined {
    const { basis, prices, slopes: rates } = this;
    const { support, tight } = basis;
    const { norms } = this.design;
    const isNew = event.kind === 'constraint';
    const push = isNew
      ? basis.productsWith(support, event.column)
      : support.columns.map((j) => Number(j === event.column));
    const ray = basis.solveTransposed(push).map((entry) => -event.sign * entry);
    const rayNorm = isNew
      ? this.gramTimes([...tight.columns, event.column], [...ray, event.sign], rates)
      : this.gramTimes(tight.columns, ray, rates);
    const raySize = ray.reduce(
      (largest, entry, e) => Math.max(largest, Math.abs(entry) * norms[tight.columns[e]]),
      rayNorm,
    );

    const test = new RatioTest(Infinity);
    const isHeld = new Set(support.columns.filter((j) => isNew || j !== event.column));
    for (const j of this.candidates) {
      if (Math.abs(rates[j]) > LEAST_RATE * raySize * norms[j] && !isHeld.has(j)) {
        const sign = Math.sign(rates[j]);
        const room = 1 - sign * prices[j];
        test.offer(room > TIE ? room / Math.abs(rates[j]) : 0, 'coefficient', j, sign);
      }
    }
    for (const e of byColumn(tight.columns)) {
      const [j, side] = [tight.columns[e], tight.signs[e]];
      if (-side * ray[e] * norms[j] > LEAST_RATE * raySize) {
        const room = side * this.dual[e];
        const isZero = room * norms[j] <= TIE * this.dualNorm;
        test.offer(isZero ? 0 : room / Math.abs(ray[e]), 'constraint', j, side);
      }
    }
    return test.event;
  }

  /** Primal and dual feasibility and no gap, at `distance` below the λ of the correlations. */
  private isOptimal(values: Float64Array, lambda: number, distance: number): boolean {
    const { norms, responseNorm, responseProducts } = this.design;
    const { correlations, slopes, prices, dualNorm } = this;
    const isFeasible = this.candidates.every(
      (j) =>
        Math.abs(correlations[j] - distance * slopes[j]) <=
          lambda + EXACT * responseNorm * norms[j] &&
        Math.abs(prices[j]) <= 1 + EXACT + TIE * dualNorm * norms[j],
    );
    const primal = values.reduce((sum, value) => sum + Math.abs(value), 0);
    const dual = this.basis.tight.columns.reduce(
      (sum, j, e) => sum + this.dual[e] * responseProducts[j] - lambda * Math.abs(this.dual[e]),
      0,
    );
    return isFeasible && Math.abs(primal - dual) <= EXACT * dualNorm * responseNorm;
  }

  /** out = XᵀXv. Returns ‖Xv‖. */
  private gramTimes(columns: number[], weights: number[], out: Float64Array): number {
    const { combination } = this;
    combineColumns(this.design.x, columns, weights, combination);
    transposeTimes(this.design.x, combination, out);
    return l2Norm(combination);
  }
}

/** The positions of a list, by rising column. */
function byColumn(columns: readonly number[]): number[] {
  return [...columns.keys()].sort((a, b) => columns[a] - columns[b]);
}
