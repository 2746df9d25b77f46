import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { smallestPositions } from '../../numerics/select';
import { kernels } from '../../numerics/wasm';
import type { DesignMatrix } from './design-matrix';
import { ExtendedSegment } from './extended-segment';
import { entryThreshold, EXACT, TIE } from '../tolerances';
import type { Segment, Move, CorrelationTracker } from './tracker';
import { WorkingSet } from './working-set';

/** Newcomers are chosen by their margin no further down than this share of λ. */
const LOOK_AHEAD = 0.8;
/** Inactive members that are always worth keeping. */
const SPARE_MEMBERS = 112;
/** A member stays while its correlation is above this share of λ. */
const NEAR = 0.85;
/** Fewer newcomers at a time would not repay reading the members' columns. */
const LEAST_BATCH = 8;
const LEAST_TALL_BATCH = 64;
const LARGEST_BATCH = 128;

/**
 * Follows a working set of columns exactly, and certifies all others at every knot by an `ExtendedSegment`.
 * When the certificate fails it either admits the nearest columns or extends the current segment afresh. That
 * choice, and every constant here, bears on speed alone.
 */
export class ScreenedTracker extends WorkingSet implements CorrelationTracker {
  private readonly extension: ExtendedSegment;
  /** Whether the path still runs along the extension. */
  private touching = true;
  /** Products of columns spent on admissions since the last extension. */
  private spent = 0;
  private readonly recomputed: Float64Array;
  private readonly residual: Float64Array;
  /** Room for how near each inactive member is to the boundary. */
  private readonly shares: Float64Array;
  private outsiders: number;
  /** Then a pass over X is dear, and most columns enter in the end. */
  private readonly isTall: boolean;
  /** With at most this many outsiders to a member, admitting them all is cheaper than screening. */
  private readonly fewOutsiders: number;

  constructor(arena: Arena, design: DesignMatrix, isDeep: boolean) {
    super(arena, design);
    this.extension = new ExtendedSegment(arena, design);
    this.isTall = design.x.rows >= 4 * design.p;
    this.fewOutsiders = this.isTall ? 8 : Number(isDeep && design.x.rows >= design.p);
    this.recomputed = arena.dirtyVector(design.p);
    this.residual = arena.dirtyVector(design.x.rows);
    this.shares = arena.dirtyVector(design.p);
    this.outsiders = this.extension.outsiders().length;
  }

  override activate(column: number): void {
    super.activate(column);
    this.extension.noteEntry(column);
  }

  override deactivate(column: number, correlation: number): void {
    super.deactivate(column, correlation);
    this.extension.noteExit(column);
  }

  override redirect(segment: Segment): void {
    super.redirect(segment);
    this.touching = false;
  }

  covers(segment: Segment, step: Move): boolean {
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
      if (this.needsExtension(segment, probe)) {
        this.extendSegment(segment, probe);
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
  private margin(segment: Segment, step: Move): number {
    const { extension, design } = this;
    const least = extension.measure(segment, step);
    if (!this.touching || !extension.isExact) {
      return least - extension.doubt(segment, step, this);
    }
    if (least > TIE * design.responseNorm) {
      return least;
    }
    // As λ vanishes, so does the room between ±λ: there a column that cannot enter needs none.
    const { margins } = extension;
    const threshold = entryThreshold(design, this.first);
    let leastOfRest = Infinity;
    for (let j = 0; j < design.p; j++) {
      if (
        step.lambda <= EXACT * design.responseNorm * design.norms[j] &&
        extension.sizeAtZero(j) <= threshold
      ) {
        margins[j] = Infinity;
      }
      leastOfRest = Math.min(leastOfRest, margins[j]);
    }
    return leastOfRest;
  }

  /** Whether a new extension would do more for its cost than more members. */
  private needsExtension(segment: Segment, step: Move): boolean {
    const { extension } = this;
    const isTooRough = !extension.isExact && !extension.sketchServes(segment, step);
    return isTooRough || (!this.touching && !this.takesAll() && this.spent >= this.extensionCost());
  }

  private takesAll(): boolean {
    return this.outsiders <= this.fewOutsiders * this.last;
  }

  /** In products of columns, as `spent` is. */
  private extensionCost(): number {
    const pass = this.extension.isExact && this.first > 0 ? 3 * this.outsiders : this.design.p / 4;
    return pass + 4 * this.first;
  }

  /** Always even, as the kernel's tiles are. */
  private batchSize(): number {
    const affordable = Math.round(this.extensionCost() / (4 * (this.last + 1)));
    const least =
      this.isTall || this.takesAll() ? Math.max(LEAST_TALL_BATCH, this.last) : LEAST_BATCH;
    return Math.min(Math.max(2 * affordable, least), LARGEST_BATCH);
  }

  private extendSegment(segment: Segment, step: Move): void {
    this.extension.touch(segment, step, this);
    this.touching = true;
    this.spent = 0;
  }

  private admitNearest(segment: Segment): void {
    const { extension } = this;
    const newcomers = smallestPositions(extension.margins, this.batchSize());
    if (newcomers.length === 0) {
      throw new Error('The working set cannot grow, yet does not cover the step.');
    }
    this.admit(newcomers, segment);
    for (const j of newcomers) {
      extension.noteAdmission(j);
    }
    this.outsiders -= newcomers.length;
    this.spent += newcomers.length * this.last;
  }

  /**
   * A member costs O(active) a knot, and O(n · members) to get back, so the smaller n is, the fewer
   * are kept. Members leave only at a new extension, where they are zero on the line as outsiders are.
   */
  private evictFarthest(segment: Segment, step: Move): void {
    const { first, last, correlations, slopes } = this;
    const excess = last - first - Math.max(SPARE_MEMBERS, this.design.x.rows >> 2);
    if (excess <= 0) {
      return;
    }
    const shares = this.shares.subarray(0, last - first);
    kernels.boundaryShares(
      correlations.byteOffset + 8 * first,
      slopes.byteOffset + 8 * first,
      shares.length,
      segment.lambda,
      step.length,
      step.lambda,
      NEAR,
      shares.byteOffset,
    );
    const leaving = smallestPositions(shares, excess).map((at) => this.columns[first + at]);
    for (const j of leaving) {
      this.evict(j);
      this.extension.exemptions[j] = 0;
    }
    this.outsiders += leaving.length;
  }
}

function lookAhead({ lambda }: Segment): Move {
  return { length: (1 - LOOK_AHEAD) * lambda, lambda: LOOK_AHEAD * lambda };
}
