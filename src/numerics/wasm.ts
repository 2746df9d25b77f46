import { workerData } from 'node:worker_threads';
import { InputError } from '../model/core/errors';
import {
  ADDRESS_LIMIT,
  addressSpaceLeft,
  LARGEST_MEMORY_BYTES,
  limitInWords,
  THREAD_BYTES,
} from './address-space';
import type { instantiate } from './generated/bindings';
import { KERNELS_BASE64 } from './generated/kernels';

/**
 * The functions of ./assembly, which documents them. `npm run kernels` generates their types. An
 * array is passed as its byte offset in `memory`.
 */
type Kernels = Awaited<ReturnType<typeof instantiate>>;

export const PAGE_BYTES = 65_536;

/** A worker is told its share. The main thread leaves half, for the file that it reads and for workers. */
const share: number = workerData?.memoryBytes ?? (addressSpaceLeft() - THREAD_BYTES / 2) / 2;
export const MAX_PAGES = Math.max(
  2,
  Math.floor(Math.min(share, LARGEST_MEMORY_BYTES) / PAGE_BYTES),
);

function reserveMemory(): WebAssembly.Memory {
  try {
    // Shared, because views of a shared memory stay valid when it grows.
    return new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  } catch (error) {
    if (ADDRESS_LIMIT === Infinity) {
      throw error;
    }
    throw new InputError(
      `There is no room for the solver within ${limitInWords()}. Raise the limit, or use the ` +
        'command line with Node 20.15 or later, which needs far less.',
      { code: 'out-of-memory' },
    );
  }
}

export const memory = reserveMemory();

export const compiled = new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64'));
export const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels;
