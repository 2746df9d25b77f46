import type { Arena } from '../../numerics/arena';
import { axpy, dot, l2Norm, listedDots } from '../../numerics/linear';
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
  private readonly norms: Float64Array;
  private readonly candidates: Int32Array;
  /** The candidates whose bounds prove nothing, and their products with the residual. */
  private readonly due: Int32Array;
  private readonly products: Float64Array;

  /** A column passes within `tolerance` · ‖x_j‖. With `sizeOfGroup`, the candidates are groups. */
  constructor(
    arena: Arena,
    private readonly x: Matrix,
    norms: Float64Array,
    candidates: readonly number[],
    private readonly tolerance: number,
    private readonly sizeOfGroup?: (group: number, residual: Float64Array) => number,
  ) {
    this.bounds = arena.dirtyVector(x.columns).fill(Infinity);
    this.previous = arena.vector(x.rows);
    this.norms = arena.copyOf(norms);
    this.candidates = arena.indices(candidates.length);
    this.candidates.set(candidates);
    this.due = arena.indices(candidates.length);
    this.products = arena.dirtyVector(candidates.length);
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
    const { x, norms, bounds, products, sizeOfGroup } = this;
    const due = this.carryBounds(residual, lambda, isMember);
    if (!sizeOfGroup) {
      listedDots(x, due, residual, products);
    }
    const found: number[] = [];
    for (let k = 0; k < due.length; k++) {
      const j = due[k];
      let size = sizeOfGroup ? sizeOfGroup(j, residual) : Math.abs(products[k]);
      if (size > lambda && !sizeOfGroup) {
        // Ties are ordered by their last bits, which in a list depend on a column's place.
        size = Math.abs(kernels.dot(x.pointer(j), residual.byteOffset, x.rows));
      }
      bounds[j] = size / norms[j];
      if (bounds[j] > lambda / norms[j] + this.tolerance) {
        found.push(j);
      }
    }
    return found;
  }

  /** |x_jᵀr| of a violator that was just found. */
  correlation(j: number): number {
    return this.bounds[j] * this.norms[j];
  }

  /** Returns the candidates outside the members that have to be recomputed. */
  private carryBounds(residual: Float64Array, lambda: number, isMember: Uint8Array): Int32Array {
    const { bounds, candidates, due } = this;
    const [share, rest] = this.moveTo(residual);
    const count = kernels.carryBounds(
      bounds.byteOffset,
      this.norms.byteOffset,
      candidates.byteOffset,
      candidates.length,
      share,
      rest,
      lambda,
      due.byteOffset,
    );
    let outsiders = 0;
    for (let k = 0; k < count; k++) {
      if (!isMember[due[k]]) {
        due[outsiders++] = due[k];
      }
    }
    return due.subarray(0, outsiders);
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
