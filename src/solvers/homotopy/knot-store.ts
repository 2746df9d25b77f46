import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import type { ActiveSet } from './active-set';

const LARGEST_SLAB = 1 << 20;

/** A value, a column and a sign each, in whole doubles. */
function bytesFor(size: number): number {
  return 8 * Math.ceil((13 * size) / 8);
}

/**
 * Copies knots' arrays into shared slabs, since a buffer of its own costs more than a small knot.
 * Fleeting knots take turns in two places of the arena instead.
 */
export class KnotStore {
  private readonly places: Float64Array[];
  private slab = new Uint8Array(0);
  private used = 0;

  constructor(
    arena: Arena,
    capacity: number,
    private readonly areFleeting: boolean,
  ) {
    this.places = [0, 1].map(() => arena.dirtyVector(bytesFor(capacity) / 8));
  }

  copy(active: ActiveSet): { coefficients: SparseVector; signs: Int8Array } {
    const { size } = active;
    const [place] = this.places.reverse();
    kernels.packSparse(
      active.values.byteOffset,
      active.columns.byteOffset,
      active.signs.byteOffset,
      size,
      place.byteOffset,
    );
    const at = this.areFleeting ? place.byteOffset : this.keep(place, bytesFor(size));
    const { buffer } = this.areFleeting ? place : this.slab;
    const values = new Float64Array(buffer, at, size);
    const columns = new Int32Array(buffer, at + 8 * size, size);
    return {
      coefficients: { columns, values },
      signs: new Int8Array(buffer, at + 12 * size, size),
    };
  }

  /** Gives where in the slab the bytes now are. */
  private keep({ buffer, byteOffset }: Float64Array, bytes: number): number {
    if (this.used + bytes > this.slab.length) {
      const grown = Math.min(Math.max(4 * this.slab.length, 4096), LARGEST_SLAB);
      this.slab = new Uint8Array(Math.max(grown, bytes));
      this.used = 0;
    }
    this.slab.set(new Uint8Array(buffer, byteOffset, bytes), this.used);
    this.used += bytes;
    return this.used - bytes;
  }
}
