import type { Arena } from '../../numerics/arena';
import { axpy, dot, l2Norm } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';

/**
 * Finds every column at zero with |x_jᵀr| > λ, without computing most of the products. If
 * r = a·r₀ + e then |x_jᵀr| ≤ |a|·|x_jᵀr₀| + ‖x_j‖‖e‖, so each column carries a bound from one
 * residual to the next, and is recomputed only when that reaches λ. It is a proof, not a guess.
 * The same holds for groups of columns, with ‖X_gᵀr‖ and a bound on the spectral norm of X_g.
 */
export class Screen {
  /** Above |x_jᵀ·previous|/‖x_j‖. */
  private readonly bounds: Float64Array;
  private readonly previous: Float64Array;

  /** A column passes within `tolerance` · ‖x_j‖. With `sizeOf`, candidates may be groups. */
  constructor(
    arena: Arena,
    x: Matrix,
    private readonly norms: Float64Array,
    private readonly candidates: readonly number[],
    private readonly tolerance: number,
    private readonly sizeOf = (j: number, residual: Float64Array): number =>
      Math.abs(kernels.dot(x.pointer(j), residual.byteOffset, x.rows)),
  ) {
    this.bounds = new Float64Array(x.columns).fill(Infinity);
    this.previous = arena.vector(x.rows);
  }

  /** The worst violators first, and no more than would swamp the `size` members. */
  violators(residual: Float64Array, lambda: number, isMember: Uint8Array, size: number): number[] {
    const { norms, bounds } = this;
    const excess = (j: number): number => bounds[j] - lambda / norms[j];
    return this.exceeding(residual, lambda, isMember)
      .sort((a, b) => excess(b) - excess(a) || a - b)
      .slice(0, 16 + (size >> 2));
  }

  /** All the violators, in the candidates' order. */
  exceeding(residual: Float64Array, lambda: number, isMember: Uint8Array): number[] {
    const { norms, bounds, tolerance } = this;
    const [share, rest] = this.moveTo(residual);
    const found: number[] = [];
    for (const j of this.candidates) {
      const limit = lambda / norms[j] + tolerance;
      bounds[j] = isMember[j] ? Infinity : share * bounds[j] + rest;
      if (!isMember[j] && !(bounds[j] <= limit)) {
        bounds[j] = this.sizeOf(j, residual) / norms[j];
        if (bounds[j] > limit) {
          found.push(j);
        }
      }
    }
    return found;
  }

  /** |x_jᵀr| of a violator that was just found. */
  correlation(j: number): number {
    return this.bounds[j] * this.norms[j];
  }

  /** Returns |a| and ‖e‖. */
  private moveTo(residual: Float64Array): [number, number] {
    const { previous } = this;
    const share = dot(previous, residual) / dot(previous, previous) || 0;
    kernels.shiftAndScale(previous.byteOffset, previous.length, 0, 0, -share);
    axpy(1, residual, previous);
    const rest = l2Norm(previous);
    previous.set(residual);
    return [Math.abs(share), rest];
  }
}
