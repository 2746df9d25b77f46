import type { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';
import { Members } from '../shared/members';

/** Moves that one pass over the correlations takes in. */
const BATCH = 4;

/** Members whose coefficients move one at a time. */
export class SteppingFit extends Members {
  /** Moves that the correlations have yet to follow: their slots, and minus their lengths. */
  private readonly pendingSlots: Int32Array;
  private readonly pendingWeights: Float64Array;
  private pending = 0;

  constructor(arena: Arena, design: DenseDesign) {
    super(arena, design);
    this.pendingSlots = arena.indices(BATCH);
    this.pendingWeights = arena.vector(BATCH);
  }

  /** Takes correlations from the data, free of what running updates have gathered. */
  measure(residual: Float64Array, from = 0): void {
    const { x } = this.design;
    for (let slot = from; slot < this.size; slot++) {
      const column = x.pointer(this.columns[slot]);
      this.correlations[slot] = kernels.dot(column, residual.byteOffset, x.rows);
    }
  }

  /** Sets one coefficient, in O(size). Until `flush`, only `correlation` is current. */
  move(slot: number, value: number): void {
    const weight = this.values[slot] - value;
    if (weight !== 0) {
      this.values[slot] = value;
      this.pendingSlots[this.pending] = slot;
      this.pendingWeights[this.pending++] = weight;
      if (this.pending === BATCH) {
        this.flush();
      }
    }
  }

  correlation(slot: number): number {
    const { data, stride } = this.gram;
    let sum = this.correlations[slot];
    for (let k = 0; k < this.pending; k++) {
      sum += this.pendingWeights[k] * data[slot * stride + this.pendingSlots[k]];
    }
    return sum;
  }

  /** Makes all `correlations` current. */
  flush(): void {
    kernels.addColumnsInTurn(
      this.gram.pointer(0),
      8 * this.gram.stride,
      this.pendingSlots.byteOffset,
      this.pendingWeights.byteOffset,
      this.pending,
      this.size,
      this.correlations.byteOffset,
    );
    this.pending = 0;
  }
}
