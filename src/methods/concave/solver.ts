import type { Fit } from '../../model/core/regression';
import type { DenseDesign } from '../../solvers/design';
import { largestLambda } from '../../solvers/homotopy/homotopy';
import type { Problem } from '../../solvers/problem';
import { EXACT } from '../../solvers/tolerances';
import type { GridSolver } from '../shared/grid';
import { Screen } from '../shared/screen';
import type { FitContext } from '../../solvers/estimator';
import { candidateColumns } from '../shared/context';
import { Newton } from './newton';
import { holds, type Penalty, pieceAt, threshold } from './penalty';
import { SteppingFit } from './stepping-fit';

const MAX_SWEEPS = 20_000;
/** Newton's step waits for the pieces to settle, but no longer than this. */
const PATIENCE = 100;
/** A coefficient that stays in its piece goes this share past its minimum, which is still downhill. */
const OVERSHOOT = 0.7;

/**
 * Least squares with a concave penalty. Coordinate descent on a Gram matrix finds the pieces and
 * Newton's method finishes; both only ever lower the objective. A solution is certified stationary
 * in every column from its own residual. It need not be the global minimum.
 *
 * Which local minimum is reached can hang on the last bit of a coefficient at the end of a piece. So
 * a seed keeps its numbers only while every sum here keeps its order.
 */
export class ConcaveSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  private readonly problem: Problem;
  private readonly members: SteppingFit;
  private readonly newton: Newton;
  private readonly screen: Screen;
  /** Of a correlation, over ‖x_j‖. */
  private readonly tolerance: number;

  constructor(
    private readonly context: FitContext,
    private readonly penalty: Penalty,
  ) {
    const { arena } = context;
    this.problem = context.prepare();
    const { design } = this.problem;
    this.design = design;
    this.lambdaMax = largestLambda(design);
    this.tolerance = (EXACT / 2) * design.responseNorm;
    this.members = new SteppingFit(arena, design);
    this.newton = new Newton(arena, this.members, penalty, this.tolerance / 2);
    this.screen = new Screen(
      arena,
      design.x,
      design.norms,
      candidateColumns(design),
      this.tolerance,
    );
    this.residual = arena.copyOf(design.y);
  }

  solve(lambda: number): boolean {
    const { members, residual } = this;
    for (let sweeps = 0; sweeps < MAX_SWEEPS;) {
      const newcomers = this.screen.violators(residual, lambda, members.has, members.size);
      if (newcomers.length > 0) {
        members.admit(newcomers);
        members.measure(residual, members.size - newcomers.length);
      } else if (this.isStationary(lambda, this.tolerance)) {
        return true;
      }
      sweeps += this.descend(lambda, MAX_SWEEPS - sweeps);
      this.settle();
    }
    return false;
  }

  support(): Int32Array {
    return this.members.coefficients().columns;
  }

  fit(): Fit {
    return this.problem.toFit(this.members.coefficients());
  }

  checkpoint(): () => void {
    const restore = this.members.checkpoint();
    return () => {
      restore();
      this.newton.trim();
      this.settle();
    };
  }

  /** Takes the residual and the correlations from the data. */
  private settle(): void {
    this.design.residual(this.members.coefficients(), this.residual);
    this.members.measure(this.residual);
  }

  /** Reaches a stationary point among the members. Returns the sweeps that it took. */
  private descend(lambda: number, limit: number): number {
    let sweeps = 0;
    do {
      this.context.monitor();
      if (this.sweep(lambda) || sweeps % PATIENCE === PATIENCE - 1) {
        this.newton.step(lambda);
      }
    } while (++sweeps < limit && !this.isStationary(lambda, this.tolerance / 2));
    return sweeps;
  }

  /** Minimises over each coefficient in turn. True if all kept their signs and pieces. */
  private sweep(lambda: number): boolean {
    const { members, penalty } = this;
    const { values, squaredNorms } = members;
    const least = (this.tolerance / 100) ** 2;
    let settled = true;
    for (let slot = 0; slot < members.size; slot++) {
      const before = squaredNorms[slot] * values[slot];
      const correlation = members.correlation(slot);
      if (before === 0 && Math.abs(correlation) <= lambda) {
        continue;
      }
      const best = threshold(penalty, before + correlation, lambda);
      // A size lost in rounding is a tie at the boundary, not a selection.
      const after = best * best > least * squaredNorms[slot] ? best : 0;
      const further = after + OVERSHOOT * (after - before);
      const piece = pieceAt(penalty, Math.abs(before), lambda);
      const sign = Math.sign(before);
      const stays = holds(piece, sign * after, lambda) || after === before;
      settled &&= stays;
      const size = stays && holds(piece, sign * further, lambda) ? further : after;
      members.move(slot, size / squaredNorms[slot]);
    }
    members.flush();
    return settled;
  }

  /** Whether no member's breach of stationarity, over ‖x_j‖, is above the tolerance. */
  private isStationary(lambda: number, tolerance: number): boolean {
    const { size: count, values, squaredNorms, correlations } = this.members;
    for (let slot = 0; slot < count; slot++) {
      const size = squaredNorms[slot] * Math.abs(values[slot]);
      const { level, bend } = pieceAt(this.penalty, size, lambda);
      const breach =
        size === 0
          ? Math.abs(correlations[slot]) - lambda
          : Math.abs(correlations[slot] - Math.sign(values[slot]) * (level * lambda - bend * size));
      if (!(breach / Math.sqrt(squaredNorms[slot]) <= tolerance)) {
        return false;
      }
    }
    return true;
  }
}
