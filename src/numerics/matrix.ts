import type { Arena } from './arena';
import { kernels } from './wasm';

/** Whole pairs, and never a multiple of 2 kB, at which columns would evict each other from cache. */
function strideFor(rows: number): number {
  const even = rows + (rows % 2);
  return even % 256 === 0 ? even + 8 : even;
}

/** A matrix by columns in WebAssembly memory. The padding between columns must stay zero. */
export class Matrix {
  /** Entries from the start of one column to the start of the next. */
  readonly stride: number;
  readonly data: Float64Array;

  /** A `dirty` matrix holds leftovers, for a caller who writes each entry before reading it. */
  constructor(
    arena: Arena,
    readonly rows: number,
    readonly columns: number,
    contents: 'zero' | 'dirty' = 'zero',
  ) {
    this.stride = strideFor(rows);
    const length = this.stride * columns;
    this.data = contents === 'zero' ? arena.vector(length) : arena.dirtyVector(length);
    if (contents === 'dirty' && rows % 2 === 1) {
      kernels.clearEvery(this.data.byteOffset + 8 * rows, 8 * this.stride, columns);
    }
  }

  column(j: number): Float64Array {
    return this.data.subarray(j * this.stride, j * this.stride + this.rows);
  }

  /** A larger square matrix with this one in its corner. This one is released. */
  grown(arena: Arena, size: number, contents: 'zero' | 'dirty'): Matrix {
    const larger = new Matrix(arena, size, size, contents);
    for (let j = 0; j < this.columns; j++) {
      larger.data.set(this.column(j), j * larger.stride);
    }
    arena.free(this.data);
    return larger;
  }

  /** Where column j starts, for a kernel. */
  pointer(j: number): number {
    return this.data.byteOffset + 8 * j * this.stride;
  }
}
