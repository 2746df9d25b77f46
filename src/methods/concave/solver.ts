import type { Fit } from '../../model/core/regression';
import type { DenseDesign } from '../../solvers/design';
import { largestLambda } from '../../solvers/homotopy/homotopy';
import type { Problem } from '../../solvers/problem';
import { EXACT } from '../../solvers/tolerances';
import type { GridSolver } from '../shared/grid';
import { Screen } from '../shared/screen';
import type { FitContext } from '../../solvers/estimator';
import { candidateColumns } from '../shared/context';
import { Members } from '../shared/members';
import { Newton } from './newton';
import { type Penalty, pieceAt, threshold } from './penalty';

const MAX_SWEEPS = 20_000;
/** Newton's step waits for the pieces to settle, but no longer than this. */
const PATIENCE = 100;
/** A coefficient that stays in its piece goes this share past its minimum, which is still downhill. */
const OVERSHOOT = 0.7;

/**
 * Least squares with a concave penalty. Coordinate descent on a Gram matrix finds the pieces and
 * Newton's method finishes; both only ever lower the objective. A solution is certified stationary
 * in every column from its own residual. It need not be the global minimum.
 */
export class ConcaveSolver implements GridSolver {
  readonly lambdaMax: number;
  readonly design: DenseDesign;
  readonly residual: Float64Array;
  private readonly problem: Problem;
  private readonly members: Members;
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
    this.members = new Members(arena, design);
    this.newton = new Newton(arena, this.members, penalty, this.tolerance / 2);
    this.screen = new Screen(
      arena,
      design.x,
      design.norms,
      candidateColumns(design),
      this.tolerance,
    );
    this.residual = arena.vector(design.x.rows);
  }

  solve(lambda: number): boolean {
    const { members, residual } = this;
    for (let sweeps = 0; sweeps < MAX_SWEEPS;) {
      this.design.residual(members.coefficients(), residual);
      const newcomers = this.screen.violators(residual, lambda, members.has, members.size);
      if (newcomers.length > 0) {
        members.admit(newcomers);
      }
      members.measure(residual);
      if (newcomers.length === 0 && this.violation(lambda) <= this.tolerance) {
        return true;
      }
      sweeps += this.descend(lambda, MAX_SWEEPS - sweeps);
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
    };
  }

  /** Reaches a stationary point among the members. Returns the sweeps that it took. */
  private descend(lambda: number, limit: number): number {
    let sweeps = 0;
    do {
      this.context.monitor();
      if (this.sweep(lambda) || sweeps % PATIENCE === PATIENCE - 1) {
        this.newton.step(lambda);
      }
    } while (++sweeps < limit && this.violation(lambda) > this.tolerance / 2);
    return sweeps;
  }

  /** Minimises over each coefficient in turn. True if all kept their signs and pieces. */
  private sweep(lambda: number): boolean {
    const { members, penalty } = this;
    const { values, squaredNorms, correlations } = members;
    const isSamePiece = (a: number, b: number): boolean =>
      Math.sign(a) === Math.sign(b) &&
      pieceAt(penalty, Math.abs(a), lambda) === pieceAt(penalty, Math.abs(b), lambda);
    let settled = true;
    for (let slot = 0; slot < members.size; slot++) {
      const before = squaredNorms[slot] * values[slot];
      const best = threshold(penalty, before + correlations[slot], lambda);
      // A size lost in rounding is a tie at the boundary, not a selection.
      const after = best ** 2 > (this.tolerance / 100) ** 2 * squaredNorms[slot] ? best : 0;
      const further = after + OVERSHOOT * (after - before);
      const stays = isSamePiece(before, after);
      settled &&= stays;
      members.move(
        slot,
        (stays && isSamePiece(before, further) ? further : after) / squaredNorms[slot],
      );
    }
    return settled;
  }

  /** The members' worst breach of stationarity, over ‖x_j‖. */
  private violation(lambda: number): number {
    const { size: count, values, squaredNorms, correlations } = this.members;
    let worst = 0;
    for (let slot = 0; slot < count; slot++) {
      const size = squaredNorms[slot] * Math.abs(values[slot]);
      const { level, bend } = pieceAt(this.penalty, size, lambda);
      const breach =
        size === 0
          ? Math.abs(correlations[slot]) - lambda
          : Math.abs(correlations[slot] - Math.sign(values[slot]) * (level * lambda - bend * size));
      worst = Math.max(worst, breach / Math.sqrt(squaredNorms[slot]));
    }
    return worst;
  }
}
