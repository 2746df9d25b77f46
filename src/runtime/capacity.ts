/** How many workers the machine can bear, and what each may reserve. */
import { availableParallelism } from 'node:os';
import type { WorkerOptions } from 'node:worker_threads';
import {
  addressSpaceLeft,
  FENCED_MEMORY_BYTES,
  isFenced,
  LARGEST_MEMORY_BYTES,
  machineBytes,
  THREAD_BYTES,
  THREAD_LIMITS,
} from '../numerics/address-space';

const BYTES_PER_WORKER = 2 ** 30;
/** The least WebAssembly memory that a worker is given when the user asks for many. */
const SMALLEST_MEMORY_BYTES = 2 ** 29;

export interface Capacity {
  size: number;
  workerOptions: WorkerOptions;
}

/**
 * By default there is a worker for each core, while each can have a gibibyte of memory and the
 * address space for the largest problem. A number that was `asked` for yields only to the latter.
 */
export function poolCapacity(asked?: number): Capacity {
  const wanted = asked ?? Math.min(availableParallelism(), machineBytes() / BYTES_PER_WORKER);

  // This thread goes on growing while the workers run.
  const space = addressSpaceLeft() - THREAD_BYTES;
  const unfenced = asked === undefined ? LARGEST_MEMORY_BYTES : SMALLEST_MEMORY_BYTES;
  const each = THREAD_BYTES + (isFenced() ? FENCED_MEMORY_BYTES : unfenced);
  const size = Math.max(1, Math.floor(Math.min(wanted, space / each)));

  const workerData = { memoryBytes: space / size - THREAD_BYTES };
  return { size, workerOptions: { workerData, resourceLimits: THREAD_LIMITS } };
}

/** How many of `wanted` workers fit if each takes `bytes`, beside `held` bytes. At least one. */
export function workersThatFit(wanted: number, bytes: number, held = 0): number {
  return Math.max(1, Math.min(wanted, Math.floor((machineBytes() - held) / bytes)));
}
