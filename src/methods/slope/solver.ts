import type { Fit } from '../../model/core/regression';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import type { Problem } from '../../solvers/problem';
import { EXACT } from '../../solvers/tolerances';
import { candidateColumns } from '../shared/context';
import type { GridSolver, ShrunkenFit } from '../shared/grid';
import { MovingFit, strongLevel, Trend } from '../shared/moving-fit';
import { Screen } from '../shared/screen';
import { Clusters } from './clusters';
import { type Breaches, breachesOf, type Pattern, patternOf, shrinkSorted } from './sorted-norm';

/** Of the exact method at one λ, and of admitting columns. */
const MAX_ROUNDS = 2000;
/** Proximal steps between two looks at the conditions. */
const BURST = 4;
/** What sorting and copying cost for each member in a proximal step, in multiplications. */
const OVERHEAD = 150;

/**
 * Accelerated proximal gradient steps on the columns that want to enter, until they have cost as much
 * as solving for the clusters exactly would; that then finishes. A solution is certified in every
 * column from its own residual.
 */
export class SlopeSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  private readonly moving: MovingFit;
  private readonly trend: Trend;
  private readonly clusters: Clusters;
  private readonly screen: Screen;
  private readonly candidates: number;
  /** Of a correlation, over ‖x_j‖. */
  private readonly tolerance: number;
  /** The members' slots, as they were last sorted. */
  private order: number[] = [];
  /** The loss's largest curvature along recent steps, whose inverse is their length. */
  private curvature: number;
  /** The λ of the present solution. */
  private solved: number;

  constructor(
    private readonly context: FitContext,
    private readonly problem: Problem,
    private readonly weights: Float64Array,
  ) {
    const { arena, monitor } = context;
    const { design } = problem;
    const candidates = candidateColumns(design);
    this.design = design;
    this.candidates = candidates.length;
    this.solved = this.lambdaMax = dualNorm(design.responseProducts, weights);
    this.tolerance = (EXACT / 2) * design.responseNorm;
    this.curvature = design.norms.reduce((most, norm) => Math.max(most, norm ** 2), 0);
    this.moving = new MovingFit(arena, design);
    this.residual = this.moving.residual;
    this.trend = new Trend(this.moving, 1);
    this.clusters = new Clusters(arena, this.moving, weights, monitor);
    this.screen = new Screen(arena, design.x, design.norms, candidates, this.tolerance);
  }

  solve(lambda: number): boolean {
    const { moving, solved } = this;
    if (lambda >= this.lambdaMax) {
      return true;
    }
    if (moving.size > 2 * this.support().length + 64) {
      moving.prune();
      this.order = Array.from({ length: moving.size }, (_, slot) => slot);
    }
    this.admitAbove(strongLevel(solved, lambda));
    this.trend.propose(solved, lambda);
    moving.moveTo(moving.values.subarray(0, moving.size).map((b, slot) => b + moving.step[slot]));
    this.solved = lambda;
    this.clusters.forget();

    let isExact = false;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      isExact ||= !this.approach(lambda);
      if (isExact && !this.finish(lambda)) {
        return false;
      }
      moving.settle();
      if (!this.admitAbove(lambda) && this.examine(lambda, 1).isOptimal) {
        return true;
      }
    }
    return false;
  }

  support(): Int32Array {
    return this.moving.coefficients().columns;
  }

  isFull(): boolean {
    return this.support().length === this.candidates;
  }

  /** A cluster uses one degree of freedom. */
  shrunkenFit(): ShrunkenFit {
    const { values } = this.moving.coefficients();
    const dimension = new Set(values.map(Math.abs)).size;
    return { dimension, threshold: this.weights[values.length] ?? 0 };
  }

  fit(): Fit {
    return this.problem.toFit(this.moving.coefficients());
  }

  /** The members' conditions, at a share of the tolerance. */
  private examine(lambda: number, share: number): Breaches & { pattern: Pattern } {
    const { moving, weights, tolerance } = this;
    const pattern = patternOf(moving, this.order);
    return { pattern, ...breachesOf(moving, pattern, weights, lambda, share * tolerance) };
  }

  /**
   * The zeros' condition over all columns: no sum of their largest correlations exceeds `level` times
   * the weights that are left. Admits those of the worst such sum, and is true if there were any. A
   * correlation below the least weight can only lower a sum, and so is never computed.
   */
  private admitAbove(level: number): boolean {
    const { moving, weights, screen, design } = this;
    const zeros = screen
      .exceeding(this.residual, level * weights[weights.length - 1], moving.has)
      .map((j) => ({ j, pull: screen.correlation(j) }));
    let rank = 0;
    for (let slot = 0; slot < moving.size; slot++) {
      if (moving.values[slot] === 0) {
        zeros.push({ j: moving.columns[slot], pull: Math.abs(moving.correlations[slot]) });
      } else {
        rank++;
      }
    }
    zeros.sort((a, b) => b.pull - a.pull);

    let [excess, worst, count] = [0, 0, 0];
    zeros.forEach(({ j, pull }, k) => {
      excess += pull - level * weights[rank + k] - this.tolerance * design.norms[j];
      if (excess > worst) {
        [worst, count] = [excess, k + 1];
      }
    });
    const newcomers = zeros.slice(0, count).flatMap(({ j }) => (moving.has[j] ? [] : j));
    if (newcomers.length > 0) {
      newcomers.forEach((_, k) => this.order.push(moving.size + k));
      moving.admit(newcomers);
    }
    return newcomers.length > 0;
  }

  /** FISTA, restarted whenever its momentum points uphill. True if it solved the members' problem. */
  private approach(lambda: number): boolean {
    const { moving, weights } = this;
    const { values, correlations, size } = moving;
    const [last, lastPull] = [values.slice(0, size), correlations.slice(0, size)];
    const [start, startPull, next] = [0, 1, 2].map(() => new Float64Array(size));
    for (let steps = 1, age = 0; ; steps++) {
      this.context.monitor();
      const { curvature } = this;
      const momentum = age / (age + 3);
      for (let slot = 0; slot < size; slot++) {
        start[slot] = values[slot] + momentum * (values[slot] - last[slot]);
        startPull[slot] = correlations[slot] + momentum * (correlations[slot] - lastPull[slot]);
        next[slot] = start[slot] + startPull[slot] / curvature;
        last[slot] = values[slot];
        lastPull[slot] = correlations[slot];
      }
      // A size lost in rounding is a tie at the boundary, not a selection.
      const negligible = this.tolerance / 100 / Math.sqrt(curvature);
      shrinkSorted(next, this.order, weights, lambda / curvature, negligible);
      moving.moveTo(next);

      let [length, bend, uphill] = [0, 0, 0];
      for (let slot = 0; slot < size; slot++) {
        const move = next[slot] - start[slot];
        length += move ** 2;
        bend += move * (startPull[slot] - correlations[slot]);
        uphill -= move * (next[slot] - last[slot]);
      }
      age = uphill > 0 ? 0 : age + 1;
      if (bend > curvature * length && length > negligible ** 2) {
        // The step was too long for the loss, so it is taken back.
        this.curvature = (1.2 * bend) / length;
        moving.moveTo(last);
        age = 0;
      } else if (steps % BURST === 0) {
        const { isOptimal, pattern } = this.examine(lambda, 0.9);
        const work = steps * size * (moving.columnCost + OVERHEAD);
        if (isOptimal || work > this.clusters.cost(pattern.ends.length)) {
          return isOptimal;
        }
      }
    }
  }

  /** Solves the members' problem by splitting and merging clusters. False if that does not end. */
  private finish(lambda: number): boolean {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const { isOptimal, pattern, splits } = this.examine(lambda, 0.9);
      if (isOptimal) {
        return true;
      }
      this.clusters.solve(pattern, splits, lambda);
    }
    return false;
  }
}

/** The least λ at which these correlations meet the conditions with every coefficient zero. */
function dualNorm(correlations: Float64Array, weights: Float64Array): number {
  const sizes = correlations.map(Math.abs).sort().reverse();
  let [total, allowed, largest] = [0, 0, 0];
  weights.forEach((weight, rank) => {
    total += sizes[rank];
    allowed += weight;
    largest = Math.max(largest, total / allowed);
  });
  return largest;
}
