import type { Fit } from '../../model/core/regression';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { EXACT } from '../../solvers/tolerances';
import type { GridSolver, ShrunkenFit } from '../shared/grid';
import { MovingFit, strongLevel, Trend } from '../shared/moving-fit';
import { Screen } from '../shared/screen';
import { Anderson } from './anderson';
import { entryLambda } from './block';
import { type MemberGroup, normOf, takeStep } from './members';
import { GroupNewton } from './newton';
import type { GroupProblem } from './problem';

const MAX_SWEEPS = 20_000;
/** Where it costs products with X, the members at zero are looked at once in this many sweeps. */
const WHOLE_SWEEP = 30;
/** The path curves between entries. A higher degree would magnify the solutions’ own errors. */
const TREND_DEGREE = 3;

/**
 * Block coordinate descent on the groups that have wanted to enter, with Anderson's extrapolation.
 * Where that has cost as much as Newton's method would, that joins in. A solution is certified in
 * every group from its own residual: Z_gᵀr = λθ_g/‖θ_g‖, or ‖Z_gᵀr‖ ≤ λ where θ_g = 0.
 */
export class GroupSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  private readonly moving: MovingFit;
  private readonly members: MemberGroup[] = [];
  /** By block. */
  private readonly isMember: Uint8Array;
  private readonly screen: Screen;
  private readonly trend: Trend;
  private readonly anderson: Anderson;
  private readonly newton: GroupNewton;
  /** Of a group's correlations, over its norm. */
  private readonly tolerance: number;
  /** The λ of the present solution. */
  private solved: number;

  constructor(
    private readonly context: FitContext,
    private readonly problem: GroupProblem,
  ) {
    const { arena, monitor } = context;
    const { design, blocks } = problem;
    this.design = design;
    this.lambdaMax = blocks.reduce((most, block) => Math.max(most, entryLambda(design, block)), 0);
    this.solved = this.lambdaMax;
    this.tolerance = (EXACT / 2) * design.responseNorm;
    this.moving = new MovingFit(arena, design);
    this.residual = this.moving.residual;
    this.trend = new Trend(this.moving, TREND_DEGREE);
    this.isMember = new Uint8Array(blocks.length);
    this.anderson = new Anderson(arena, design.p);
    this.newton = new GroupNewton(arena, this.moving, this.members, monitor);

    const { x } = design;
    const sizeOf = (g: number, residual: Float64Array): number => {
      let sum = 0;
      for (const j of blocks[g].coordinates) {
        sum += kernels.dot(x.pointer(j), residual.byteOffset, x.rows) ** 2;
      }
      return Math.sqrt(sum);
    };
    const norms = Float64Array.from(blocks, ({ norm }) => norm);
    this.screen = new Screen(arena, x, norms, [...blocks.keys()], this.tolerance, sizeOf);
  }

  solve(lambda: number): boolean {
    const { moving, solved } = this;
    if (lambda >= this.lambdaMax) {
      return true;
    }
    this.admitAbove(strongLevel(solved, lambda));
    this.trend.propose(solved, lambda);
    takeStep(moving, this.members, lambda);
    this.solved = lambda;
    this.newton.rest();
    for (let sweeps = 0; sweeps < MAX_SWEEPS;) {
      sweeps += this.descend(lambda, MAX_SWEEPS - sweeps);
      moving.settle();
      if (!this.admitAbove(lambda) && this.violation(lambda) <= this.tolerance) {
        return true;
      }
    }
    return false;
  }

  support(): Int32Array {
    const columns: number[] = [];
    for (const { block } of this.selected()) {
      block.columns.forEach((j) => columns.push(j));
    }
    return new Int32Array(columns);
  }

  /** A group uses one degree of freedom, and the rest as far as it is unshrunken (Yuan and Lin, 2006). */
  shrunkenFit(): ShrunkenFit {
    let dimension = 0;
    for (const group of this.selected()) {
      const kept = normOf(group, this.moving.values) * group.block.norm ** 2;
      dimension += 1 + ((group.count - 1) * kept) / (kept + this.solved);
    }
    return { dimension, threshold: 1 };
  }

  isFull(): boolean {
    return this.selected().length === this.problem.blocks.length;
  }

  fit(): Fit {
    const columns = this.support();
    const values = new Float64Array(columns.length);
    const solved = this.moving.values;
    let at = 0;
    for (const { block, from, count } of this.selected()) {
      const loadings = block.loadings?.();
      for (let k = 0; k < block.columns.length; k++) {
        let value = loadings ? 0 : solved[from + k];
        for (let i = 0; loadings && i < count; i++) {
          value += loadings[k * count + i] * solved[from + i];
        }
        values[at++] = block.scale * value;
      }
    }
    return this.problem.toFit({ columns, values });
  }

  private selected(): MemberGroup[] {
    return this.members.filter((group) => normOf(group, this.moving.values) > 0);
  }

  /** True if there were any. */
  private admitAbove(level: number): boolean {
    const { members, moving, isMember } = this;
    const newcomers = this.screen.violators(this.residual, level, isMember, members.length);
    const columns: number[] = [];
    for (const g of newcomers) {
      const block = this.problem.blocks[g];
      isMember[g] = 1;
      members.push({ block, from: moving.size + columns.length, count: block.coordinates.length });
      block.coordinates.forEach((j) => columns.push(j));
    }
    if (columns.length > 0) {
      moving.admit(columns);
    }
    return columns.length > 0;
  }

  /** Solves the members' own problem. Returns the sweeps that it took. */
  private descend(lambda: number, limit: number): number {
    const { moving, anderson, newton } = this;
    anderson.restart(moving);
    let [sweeps, work] = [1, 0];
    for (let isWhole = true; sweeps < limit; sweeps++) {
      this.context.monitor();
      const { largest, active } = this.sweep(lambda, isWhole || moving.hasGram);
      isWhole = sweeps % WHOLE_SWEEP === 0;
      // With no Gram matrix the conditions cost half a sweep, so they wait until the moves are small.
      if (moving.hasGram || largest <= 0.8 * this.tolerance) {
        isWhole = true;
        moving.refresh();
        if (this.violation(lambda) <= 0.9 * this.tolerance) {
          break;
        }
      }
      work += active * (newton.isInUse ? 2 * moving.columnCost + active : moving.columnCost);
      if (work > newton.cost(active)) {
        work = 0;
        newton.renew();
        anderson.restart(moving);
      }
      if (newton.isInUse) {
        newton.step(lambda);
      }
      if (anderson.propose(moving)) {
        takeStep(moving, this.members, lambda, 2);
        anderson.restart(moving);
      }
    }
    return sweeps;
  }

  /**
   * Shrinks each group in turn, which is its exact minimum if it is orthonormal and else a descent.
   * Gives the largest move of the fit by one group, and the coordinates of the nonzero groups.
   */
  private sweep(lambda: number, isWhole: boolean): { largest: number; active: number } {
    const { moving } = this;
    const { values, correlations, step } = moving;
    let [largest, active] = [0, 0];
    for (const group of isWhole ? this.members : this.selected()) {
      const { from, count, block } = group;
      const curvature = block.norm ** 2;
      moving.refresh(from, count);
      for (let slot = from; slot < from + count; slot++) {
        step[slot] = curvature * values[slot] + correlations[slot];
      }
      const size = normOf(group, step);
      // A size lost in rounding is a tie at the boundary, not a selection.
      const isKept = size - lambda > (this.tolerance / 100) * block.norm;
      const shrinkage = isKept ? (size - lambda) / (size * curvature) : 0;
      for (let slot = from; slot < from + count; slot++) {
        step[slot] = shrinkage * step[slot] - values[slot];
      }
      const move = normOf(group, step) * block.norm;
      if (move > 0) {
        moving.shift(from, count);
      }
      largest = Math.max(largest, move);
      active += isKept ? count : 0;
    }
    return { largest, active };
  }

  /** The members' worst breach of their conditions, over the group's norm. */
  private violation(lambda: number): number {
    const { values, correlations } = this.moving;
    let worst = 0;
    for (const group of this.members) {
      const size = normOf(group, values);
      let squares = 0;
      for (let slot = group.from; slot < group.from + group.count; slot++) {
        squares += (correlations[slot] - (size > 0 ? (lambda * values[slot]) / size : 0)) ** 2;
      }
      worst = Math.max(worst, (Math.sqrt(squares) - (size > 0 ? 0 : lambda)) / group.block.norm);
    }
    return worst;
  }
}
