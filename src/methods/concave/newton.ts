import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { type Penalty, type Piece, pieceAt } from './penalty';
import type { SteppingFit } from './stepping-fit';

/** A pivot below this share of its column's squared norm is no curvature to rely on. */
const FLAT = 1e-11;

/** A nonzero coefficient, as long as it keeps its sign and its piece of the penalty. */
interface Coordinate {
  slot: number;
  sign: number;
  piece: Piece;
  value: number;
  /** Minus the objective's derivative. */
  pull: number;
}

/**
 * While each coefficient keeps its sign and piece the objective is quadratic, so one linear solve
 * replaces the many sweeps that coordinate descent needs on correlated columns. The Hessian's factor
 * is kept from call to call, at O(k²) for each coefficient that has changed its piece.
 */
export class Newton {
  private readonly factor: Cholesky;
  /** In the factor's order. */
  private readonly free: Coordinate[] = [];
  private readonly products: Float64Array;
  private readonly direction: Float64Array;

  constructor(
    arena: Arena,
    private readonly members: SteppingFit,
    private readonly penalty: Penalty,
    /** A pull within this times ‖x_j‖ is none. */
    private readonly tolerance: number,
  ) {
    this.factor = new Cholesky(arena);
    this.products = new Float64Array(members.values.length);
    this.direction = arena.vector(members.values.length);
  }

  /** Lowers the objective. A coefficient that reaches the end of its piece is held there. */
  step(lambda: number): void {
    const { free, direction } = this;
    const concave = this.refactor(lambda);
    const moved = [...free];
    while (free.length > 0) {
      for (let k = 0; k < free.length; k++) {
        direction[k] = free[k].pull;
      }
      this.factor.solve(direction, direction);
      if (this.advance(free, lambda, 1) === 1) {
        break;
      }
    }
    this.commit(moved);
    if (concave !== undefined) {
      this.slide(this.coordinate(concave, lambda), lambda);
    }
  }

  /**
   * Along a coefficient that the factor refused, with the free ones following at their best, the
   * objective is flat or concave: it falls all the way to the end of some piece.
   */
  private slide(refused: Coordinate, lambda: number): void {
    const { free, direction } = this;
    const isAtRest =
      refused.pull ** 2 <= this.tolerance ** 2 * this.members.squaredNorms[refused.slot];
    if (isAtRest || this.join(refused)) {
      return;
    }
    const way = Math.sign(refused.pull);
    direction.set(this.products.subarray(0, free.length));
    this.factor.finishSolve(direction);
    free.forEach((_, k) => (direction[k] *= -way));
    direction[free.length] = way;
    const moved = [...free, refused];
    this.advance(moved, lambda, Infinity);
    this.commit(moved);
  }

  private commit(moved: Coordinate[]): void {
    moved.forEach(({ slot, value }) => this.members.move(slot, value));
    this.members.flush();
  }

  /** Moves by `longest` times the direction, or until a piece ends. Returns how far. */
  private advance(moving: Coordinate[], lambda: number, longest: number): number {
    const { direction } = this;
    let length = longest;
    let blocked = -1;
    let edge = 0;
    for (let k = 0; k < moving.length; k++) {
      const { slot, sign, piece, value } = moving[k];
      const bound = sign * direction[k] > 0 ? piece.to : piece.from;
      const end = (sign * bound * lambda) / this.members.squaredNorms[slot];
      const room = Math.abs((end - value) / direction[k]);
      if (room < length) {
        length = room;
        blocked = k;
        edge = end;
      }
    }
    if (length === Infinity) {
      return 0;
    }
    for (let k = 0; k < moving.length; k++) {
      const coordinate = moving[k];
      coordinate.value = k === blocked ? edge : coordinate.value + length * direction[k];
      coordinate.pull *= 1 - length;
    }
    if (blocked >= 0 && blocked < this.free.length) {
      this.release(blocked);
    }
    return length;
  }

  /** Fits the factor to the coefficients. Returns the first slot that would leave it indefinite. */
  private refactor(lambda: number): number | undefined {
    const { free, members } = this;
    const isFree = new Uint8Array(members.size);
    for (let k = free.length - 1; k >= 0; k--) {
      const now = this.coordinate(free[k].slot, lambda);
      if (now.sign === 0 || now.piece.bend !== free[k].piece.bend) {
        this.release(k);
      } else {
        free[k] = now;
        isFree[now.slot] = 1;
      }
    }
    let refused: number | undefined;
    for (let slot = 0; slot < members.size; slot++) {
      if (
        !isFree[slot] &&
        members.values[slot] !== 0 &&
        !this.join(this.coordinate(slot, lambda))
      ) {
        refused ??= slot;
      }
    }
    return refused;
  }

  /** Forgets the slots that are no longer members. */
  trim(): void {
    for (let k = this.free.length - 1; k >= 0; k--) {
      if (this.free[k].slot >= this.members.size) {
        this.release(k);
      }
    }
  }

  /** If the factor refuses it, `products` is left as L⁻¹ times its products with the free ones. */
  private join(coordinate: Coordinate): boolean {
    const { free, products, members } = this;
    const column = members.gram.column(coordinate.slot);
    for (let k = 0; k < free.length; k++) {
      products[k] = column[free[k].slot];
    }
    const squaredNorm = members.squaredNorms[coordinate.slot];
    const pivot = this.factor.append(products, squaredNorm * (1 - coordinate.piece.bend));
    free.push(coordinate);
    if (pivot > FLAT * squaredNorm) {
      return true;
    }
    products.set(this.factor.row(free.length - 1));
    this.release(free.length - 1);
    return false;
  }

  private release(position: number): void {
    this.factor.remove(position);
    this.free.splice(position, 1);
  }

  private coordinate(slot: number, lambda: number): Coordinate {
    const { values, squaredNorms, correlations } = this.members;
    const value = values[slot];
    const sign = Math.sign(value);
    const size = squaredNorms[slot] * Math.abs(value);
    const piece = pieceAt(this.penalty, size, lambda);
    const pull = correlations[slot] - sign * (piece.level * lambda - piece.bend * size);
    return { slot, sign, piece, value, pull };
  }
}
