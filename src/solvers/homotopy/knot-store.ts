import type { SparseVector } from '../../model/core/regression';
import type { ActiveSet } from './active-set';

const LARGEST_SLAB = 1 << 20;

/** Copies knots' arrays into shared slabs, since a buffer of its own costs more than a small knot. */
export class KnotStore {
  private slab = new ArrayBuffer(0);
  private used = 0;

  copy(active: ActiveSet): { coefficients: SparseVector; signs: Int8Array } {
    const { size } = active;
    const bytes = 8 * Math.ceil((13 * size) / 8);
    if (this.used + bytes > this.slab.byteLength) {
      const grown = Math.min(Math.max(4 * this.slab.byteLength, 4096), LARGEST_SLAB);
      this.slab = new ArrayBuffer(Math.max(grown, bytes));
      this.used = 0;
    }
    const values = new Float64Array(this.slab, this.used, size);
    const columns = new Int32Array(this.slab, this.used + 8 * size, size);
    const signs = new Int8Array(this.slab, this.used + 12 * size, size);
    this.used += bytes;
    for (let k = 0; k < size; k++) {
      values[k] = active.values[k];
      columns[k] = active.columns[k];
      signs[k] = active.signs[k];
    }
    return { coefficients: { columns, values }, signs };
  }
}
