import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { kernels } from '../../numerics/wasm';
import type { MovingFit } from '../shared/moving-fit';

/** Rounds between two extrapolations. */
const DEPTH = 5;
/** Keeps the moves' Gram matrix invertible, as a share of its diagonal. */
const RIDGE = 1e-12;

/**
 * Anderson's extrapolation of a linearly convergent iteration (Bertrand and Massias, 2021): the
 * affine combination of the last few points whose moves most nearly cancel.
 */
export class Anderson {
  private count = -1;
  private readonly last: Float64Array;
  private readonly moves: Float64Array[];
  private readonly weights: Float64Array;
  private readonly factor: Cholesky;

  constructor(arena: Arena, capacity: number) {
    this.last = arena.vector(capacity);
    this.moves = Array.from({ length: DEPTH }, () => arena.vector(capacity));
    this.weights = arena.vector(DEPTH);
    this.factor = new Cholesky(arena);
  }

  /** Starts again from the fit's present point. */
  restart({ values, size }: MovingFit): void {
    this.last.set(values.subarray(0, size));
    this.count = 0;
  }

  /** Records a round. True if it has now set the fit's `step`; then call `restart`. */
  propose({ values, step, size }: MovingFit): boolean {
    const { last, moves, weights, factor } = this;
    const move = moves[this.count++];
    for (let slot = 0; slot < size; slot++) {
      move[slot] = values[slot] - last[slot];
      last[slot] = values[slot];
    }
    if (this.count < DEPTH) {
      return false;
    }

    factor.size = 0;
    moves.forEach(({ byteOffset }, k) => {
      const row = moves
        .slice(0, k + 1)
        .map((each) => kernels.dot(each.byteOffset, byteOffset, size));
      factor.append(row, (1 + RIDGE) * row[k]);
    });
    factor.solve(weights.fill(1), weights);
    const total = weights.reduce((sum, weight) => sum + weight, 0);

    // The k-th point is the last less the moves that came after it.
    step.fill(0, 0, size);
    for (let k = 1, earlier = 0; k < DEPTH; k++) {
      earlier += weights[k - 1] / total;
      kernels.axpy(-earlier, moves[k].byteOffset, step.byteOffset, size);
    }
    for (let slot = 0; slot < size; slot++) {
      step[slot] = values[slot] === 0 ? 0 : step[slot];
    }
    return true;
  }
}
