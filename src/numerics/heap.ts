/** A first-fit allocator over this thread's WebAssembly memory. */
import { InputError } from '../model/core/errors';
import { LARGEST_MEMORY_BYTES, limitInWords } from './address-space';
import { kernels, MAX_PAGES, memory, PAGE_BYTES } from './wasm';

export interface Block {
  start: number;
  end: number;
}

const CACHE_LINE = 64;
const LIMIT = (MAX_PAGES - 1) * PAGE_BYTES;
/** Growing is slow, and pages that are never touched cost nothing. */
const SPARE_PAGES = 512;

/** By rising address. The first page is the module's own, and the last block never runs out. */
const gaps: Block[] = [{ start: PAGE_BYTES, end: Infinity }];
/** Memory from here on has never been handed out, so it is still zero. */
let untouched = PAGE_BYTES;
let buffer = memory.buffer;
let capacity = buffer.byteLength;

function growTo(end: number): void {
  if (end > LIMIT) {
    const message =
      MAX_PAGES * PAGE_BYTES < LARGEST_MEMORY_BYTES
        ? `This computation does not fit within ${limitInWords()}. Raise the limit, or use fewer workers.`
        : 'This computation needs more than the 4 GB that one solver can address. ' +
          'Use fewer rows or columns, or stop the path at a larger λ.';
    throw new InputError(message, { code: 'too-large' });
  }
  const pages = Math.min(Math.ceil(end / PAGE_BYTES) + SPARE_PAGES, MAX_PAGES - 1);
  memory.grow(pages - capacity / PAGE_BYTES);
  buffer = memory.buffer;
  capacity = buffer.byteLength;
}

export function heapBuffer(): ArrayBuffer {
  return buffer;
}

/** A block on a cache line, with room for a kernel to run eight entries past `size` bytes. */
export function allocate(size: number, zeroed: boolean): Block {
  const padded = Math.ceil((size + CACHE_LINE) / CACHE_LINE) * CACHE_LINE;
  const position = gaps.findIndex((gap) => gap.end - gap.start >= padded);
  const gap = gaps[position];
  const block = { start: gap.start, end: gap.start + padded };
  if (block.end > capacity) {
    growTo(block.end);
  }
  gap.start = block.end;
  if (gap.start === gap.end) {
    gaps.splice(position, 1);
  }
  if (zeroed && block.start < untouched) {
    kernels.clear(block.start, Math.min(block.end, untouched) - block.start);
  }
  untouched = Math.max(untouched, block.end);
  return block;
}

export function deallocate({ start, end }: Block): void {
  const position = gaps.findIndex((gap) => gap.start >= end);
  const after = gaps[position];
  const before = position > 0 ? gaps[position - 1] : undefined;
  if (after.start === end) {
    after.start = start;
  } else {
    gaps.splice(position, 0, { start, end });
  }
  if (before?.end === start) {
    before.end = gaps[position].end;
    gaps.splice(position, 1);
  }
}
