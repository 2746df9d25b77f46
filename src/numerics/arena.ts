import { allocate, type Block, deallocate, heapBuffer } from './heap';

/**
 * Owns arrays in WebAssembly memory, the only kind that kernels can read. They are all released
 * together and must not be used afterwards, so a result that outlives its arena is a copy.
 */
export class Arena {
  private readonly blocks = new Map<number, Block>();

  vector(length: number): Float64Array {
    const start = this.claim(8 * length, true);
    return new Float64Array(heapBuffer(), start, length);
  }

  /** A vector that is not zeroed, for a caller who writes each entry before reading it. */
  dirtyVector(length: number): Float64Array {
    const start = this.claim(8 * length, false);
    return new Float64Array(heapBuffer(), start, length);
  }

  indices(length: number): Int32Array {
    const start = this.claim(4 * length, true);
    return new Int32Array(heapBuffer(), start, length);
  }

  copyOf(values: ArrayLike<number>): Float64Array {
    const copy = this.dirtyVector(values.length);
    copy.set(values);
    return copy;
  }

  /** Releases one array early. */
  free(array: Float64Array | Int32Array): void {
    const block = this.blocks.get(array.byteOffset);
    if (block) {
      this.blocks.delete(block.start);
      deallocate(block);
    }
  }

  release(): void {
    this.blocks.forEach((block) => deallocate(block));
    this.blocks.clear();
  }

  private claim(size: number, zeroed: boolean): number {
    const block = allocate(size, zeroed);
    this.blocks.set(block.start, block);
    return block.start;
  }
}

/** Runs synchronous `work` with an arena of its own. */
export function withArena<Result>(work: (arena: Arena) => Result): Result {
  const arena = new Arena();
  try {
    return work(arena);
  } finally {
    arena.release();
  }
}
