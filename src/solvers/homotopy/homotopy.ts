/**
 * The exact path of the minimiser of ½‖y − Xb‖² + λ‖b‖₁ as λ falls. It is linear between knots, where
 * a correlation x_jᵀ(y − Xb) reaches ±λ or a coefficient reaches zero.
 */
import { type Monitor, UNMONITORED } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import { ActiveSet } from './active-set';
import { Audit } from './audit';
import { DirectionFinder } from './direction';
import { KnotStore } from './knot-store';
import { EXACT, SIGNIFICANT, TIE } from '../tolerances';
import type { Design, Move, CorrelationTracker } from './tracker';

export interface Knot {
  lambda: number;
  entered: number[];
  left: number[];
  /** The columns active just below the knot, with their values at it: zero for those entering. */
  coefficients: SparseVector;
  /** The signs of those columns just below the knot. */
  signs: Int8Array;
}

export interface PathEnd {
  lambda: number;
  /**
   * `complete`: λ = 0. `min-lambda` and `stopped`: the caller asked for no more. `uncertified`: below
   * here the active columns are too nearly dependent for double precision.
   */
  reason: 'complete' | 'min-lambda' | 'stopped' | 'uncertified';
  coefficients: SparseVector;
}

export interface HomotopyOptions {
  minLambda?: number;
  /** The caller will take every knot down to `minLambda`. This bears on speed alone. */
  takesEveryKnot?: boolean;
  /** Values of λ at which the KKT conditions are checked afresh. Each is then yielded as a knot. */
  checkpoints?: readonly number[];
  /** A knot's arrays then last only until the knot after the next, which saves their memory. */
  areFleeting?: boolean;
  monitor?: Monitor;
  /** Told once of each column that sits on the boundary as a combination of active ones. */
  onDependent?: (group: number[]) => void;
}

/** Steps in a row that may be lost in the rounding of λ, beyond one for each active column. */
const STALLS_ALLOWED = 100;
/** By this share of the largest λ, most columns that can enter usually have. */
const DEEP = 1e-3;

/** The least λ at which every coefficient is zero. */
export function largestLambda({ p, norms, responseNorm, responseProducts }: Design): number {
  let largest = 0;
  for (let j = 0; j < p; j++) {
    const size = Math.abs(responseProducts[j]);
    if (size > largest && size > SIGNIFICANT * responseNorm * norms[j]) {
      largest = size;
    }
  }
  return largest;
}

/** Yields the knots by falling λ, each once the segment below it is certified. λ = 0 is not one. */
export function* lassoKnots(
  design: Design,
  arena: Arena,
  {
    minLambda = 0,
    takesEveryKnot = false,
    checkpoints = [],
    areFleeting = false,
    monitor = UNMONITORED,
    onDependent,
  }: HomotopyOptions = {},
): Generator<Knot, PathEnd> {
  const isDeep = takesEveryKnot && minLambda <= DEEP * largestLambda(design);
  const homotopy = new Homotopy(design, arena, monitor, isDeep);
  const { active } = homotopy;
  const store = new KnotStore(arena, design.maxRank, areFleeting);
  const ahead = checkpoints
    .filter((at) => at > minLambda && at < active.lambda)
    .sort((a, b) => a - b);
  let stalls = 0;
  while (active.lambda > minLambda) {
    const isCheckpoint = active.lambda === ahead.at(-1);
    while (active.lambda === ahead.at(-1)) {
      ahead.pop();
    }
    const step = homotopy.nextStep(ahead.at(-1) ?? minLambda);
    if (!step || stalls > STALLS_ALLOWED + design.maxRank) {
      return homotopy.end('uncertified');
    }
    const knot = homotopy.knot(store, isCheckpoint);
    if (knot) {
      if (onDependent) {
        homotopy.reportDependent(onDependent);
      }
      yield knot;
    }
    stalls = step.length < TIE * active.lambda ? stalls + 1 : 0;
    homotopy.take(step);
  }
  return homotopy.end(active.lambda === 0 ? 'complete' : 'min-lambda');
}

class Homotopy {
  readonly active: ActiveSet;
  private readonly tracker: CorrelationTracker;
  private readonly finder: DirectionFinder;
  private readonly audit: Audit;
  private readonly dependent = new Set<number>();

  constructor(
    private readonly design: Design,
    arena: Arena,
    private readonly monitor: Monitor,
    isDeep: boolean,
  ) {
    this.tracker = design.track(arena, isDeep);
    this.active = new ActiveSet(arena, design, this.tracker);
    this.finder = new DirectionFinder(arena, design, this.tracker, this.active);
    this.audit = new Audit(design, this.tracker, this.active);
    const lambda = largestLambda(design);
    this.active.lambda = lambda;
    while (lambda > 0 && !this.tracker.covers(this.active, { length: 0, lambda })) {
      monitor(0);
    }
  }

  /** Settles the active set below the current λ. Returns the step to the next knot, if certified. */
  nextStep(minLambda: number): Move | undefined {
    const { active, finder } = this;
    finder.dropZeros();
    for (;;) {
      this.monitor(active.size / this.design.maxRank);
      const entryRatio = finder.settle();
      if (entryRatio === undefined) {
        return undefined;
      }
      const step = stepBy(Math.min(entryRatio, this.exitRatio()), active.lambda, minLambda);
      if (this.tracker.covers(active, step)) {
        return this.audit.passes(step, step.lambda === minLambda) ? step : undefined;
      }
    }
  }

  /** The current point as a knot, unless the active set came out as it was and not `always`. */
  knot(store: KnotStore, always: boolean): Knot | undefined {
    const { active } = this;
    const { entered, left } = this.finder.takeChanges();
    if (entered.length + left.length === 0 && !always) {
      return undefined;
    }
    const { coefficients, signs } = store.copy(active);
    return { lambda: active.lambda, entered, left, coefficients, signs };
  }

  take({ length, lambda }: Move): void {
    const { active, tracker } = this;
    const skip = 8 * tracker.first;
    kernels.axpy(length, active.direction.byteOffset, active.values.byteOffset, active.size);
    kernels.axpy(
      -length,
      tracker.slopes.byteOffset + skip,
      tracker.correlations.byteOffset + skip,
      tracker.last - tracker.first,
    );
    active.travelled += length * active.speed;
    active.lambda = lambda;
  }

  end(reason: PathEnd['reason']): PathEnd {
    const { lambda, signs, norms } = this.active;
    const { columns, values } = this.active.coefficients();
    const zero = (lambda === 0 ? SIGNIFICANT : TIE) * this.design.responseNorm;
    const isNonzero = (_: number, k: number): boolean => signs[k] * values[k] * norms[k] > zero;
    const coefficients = { columns: columns.filter(isNonzero), values: values.filter(isNonzero) };
    return { lambda, reason, coefficients };
  }

  reportDependent(report: (group: number[]) => void): void {
    const { active, dependent } = this;
    const { first, last, columns, correlations, slopes, norms } = this.tracker;
    const { lambda } = active;
    const { responseNorm } = this.design;
    for (let slot = first; slot < last; slot++) {
      const scale = responseNorm * norms[slot];
      const ridesBoundary =
        lambda - Math.abs(correlations[slot]) <= SIGNIFICANT * scale &&
        Math.abs(correlations[slot] - lambda * slopes[slot]) <= SIGNIFICANT * scale &&
        lambda > EXACT * scale;
      if (ridesBoundary && !dependent.has(columns[slot])) {
        const others = this.tracker.directions.representatives?.(columns[slot], active) ?? [];
        if (others.length > 0) {
          dependent.add(columns[slot]);
          report([...others, columns[slot]].sort((a, b) => a - b));
        }
      }
    }
  }

  /** r such that the first coefficient to reach zero does so at λ / (1 + r). */
  private exitRatio(): number {
    const { lambda, size, signs, values, direction, norms } = this.active;
    return kernels.leastExitRatio(
      values.byteOffset,
      direction.byteOffset,
      signs.byteOffset,
      norms.byteOffset,
      size,
      lambda,
      SIGNIFICANT * this.design.responseNorm,
    );
  }
}

/** From λ to λ / (1 + ratio). Neither the length nor the new λ comes from a difference. */
function stepBy(ratio: number, lambda: number, minLambda: number): Move {
  const next = Math.min(lambda / (1 + ratio), lambda * (1 - Number.EPSILON));
  return next > minLambda
    ? { length: lambda * (ratio / (1 + ratio)), lambda: next }
    : { length: lambda - minLambda, lambda: minLambda };
}
