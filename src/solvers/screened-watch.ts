import type { SparseVector } from '../model/regression';
import type { Arena } from '../numerics/arena';
import { smallestPositions } from '../numerics/select';
import type { DenseDesign } from './design';
import { Tangent } from './tangent';
import { entryThreshold, EXACT, TIE } from './tolerances';
import type { Segment, Step, Watch } from './watch';
import { WorkingSet } from './working-set';

/** Newcomers are chosen by their margin no further down than this share of λ. */
const LOOK_AHEAD = 0.8;
/** Inactive members that are always worth keeping. */
const SPARE_MEMBERS = 192;

/**
 * Follows a working set of columns exactly, and certifies all others at every knot by a `Tangent`.
 * When the certificate fails it either admits the nearest columns or draws a new tangent. That
 * choice, and every constant here, bears on speed alone.
 */
export class ScreenedWatch extends WorkingSet implements Watch {
  private readonly tangent: Tangent;
  /** Whether the path still runs along the tangent. */
  private touching = true;
  /** Products of columns spent on admissions since the last tangent. */
  private spent = 0;
  private readonly recomputed: Float64Array;
  private readonly residual: Float64Array;
  private outsiders = 0;

  constructor(arena: Arena, design: DenseDesign) {
    super(arena, design);
    this.tangent = new Tangent(arena, design);
    this.recomputed = arena.dirtyVector(design.p);
    this.residual = arena.dirtyVector(design.x.rows);
    for (let j = 0; j < design.p; j++) {
      this.outsiders += Number(this.tangent.exemptions[j] === 0);
    }
  }

  override redirect(segment: Segment): void {
    super.redirect(segment);
    this.touching = false;
  }

  covers(segment: Segment, step: Step): boolean {
    if (this.outsiders === 0) {
      return true;
    }
    // An outside column that ties at the next knot must be in the set by then, too.
    const tie = TIE * this.design.responseNorm;
    const near = step.lambda < LOOK_AHEAD * segment.lambda ? lookAhead(segment) : step;
    for (const probe of near === step ? [step] : [near, step]) {
      if (this.margin(segment, probe) > tie) {
        continue;
      }
      if (!this.touching && this.spent >= this.tangentCost()) {
        this.drawTangent(segment);
        this.evictFarthest(segment, step);
        if (this.margin(segment, probe) > tie) {
          continue;
        }
      }
      this.admitNearest(segment);
      return false;
    }
    return true;
  }

  recompute(coefficients: SparseVector): Float64Array {
    this.design.correlations(coefficients, this.residual, this.recomputed);
    return this.recomputed;
  }

  /** A lower bound on the outside columns' distance to the boundary, each over its norm. */
  private margin(segment: Segment, step: Step): number {
    const { tangent, design } = this;
    const least = tangent.measure(segment, step);
    if (!this.touching) {
      return least - tangent.stray(segment, step, this);
    }
    if (least > TIE * design.responseNorm) {
      return least;
    }
    // As λ vanishes, so does the room between ±λ: there a column that cannot enter needs none.
    const { margins } = tangent;
    const threshold = entryThreshold(design, this.first);
    let leastOfRest = Infinity;
    for (let j = 0; j < design.p; j++) {
      if (
        step.lambda <= EXACT * design.responseNorm * design.norms[j] &&
        tangent.sizeAtZero(j) <= threshold
      ) {
        margins[j] = Infinity;
      }
      leastOfRest = Math.min(leastOfRest, margins[j]);
    }
    return leastOfRest;
  }

  /** In products of columns, as `spent` is. */
  private tangentCost(): number {
    return 3 * (this.outsiders + this.first);
  }

  private drawTangent(segment: Segment): void {
    this.tangent.touch(segment, this);
    this.touching = true;
    this.spent = 0;
  }

  private admitNearest(segment: Segment): void {
    const { tangent } = this;
    const affordable = this.tangentCost() / (2 * (this.last + 1));
    const count = 2 * Math.ceil(Math.min(Math.max(affordable, 16), 64) / 2);
    const newcomers = smallestPositions(tangent.margins, count);
    if (newcomers.length === 0) {
      throw new Error('The working set cannot grow, yet does not cover the step.');
    }
    this.admit(newcomers, segment);
    for (const j of newcomers) {
      tangent.exemptions[j] = Infinity;
    }
    this.outsiders -= newcomers.length;
    this.spent += newcomers.length * this.last;
  }

  /**
   * A member costs O(active) a knot, and O(n · members) to get back, so the smaller n is, the fewer
   * are kept. Members leave only at a new tangent, where they are zero on the line as outsiders are.
   */
  private evictFarthest(segment: Segment, step: Step): void {
    const { first, last, correlations, slopes } = this;
    const excess = last - first - Math.max(SPARE_MEMBERS, this.design.x.rows >> 1);
    if (excess <= 0) {
      return;
    }
    const nearness = new Float64Array(last - first);
    for (let slot = first; slot < last; slot++) {
      const now = Math.abs(correlations[slot]) / segment.lambda;
      const next = Math.abs(correlations[slot] - step.length * slopes[slot]) / step.lambda;
      nearness[slot - first] = now < 0.95 && next < 0.95 ? Math.max(now, next) : Infinity;
    }
    const leaving = smallestPositions(nearness, excess).map((at) => this.columns[first + at]);
    for (const j of leaving) {
      this.evict(j);
      this.tangent.exemptions[j] = 0;
    }
    this.outsiders += leaving.length;
  }
}

function lookAhead({ lambda }: Segment): Step {
  return { length: (1 - LOOK_AHEAD) * lambda, lambda: LOOK_AHEAD * lambda };
}
