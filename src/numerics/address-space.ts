/**
 * Clusters often limit a process's address space, with `ulimit -v`. Threads and WebAssembly reserve
 * far more of it than they use, so under a limit they must share it out. Only Linux enforces one.
 */
import { existsSync, readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import type { ResourceLimits } from 'node:worker_threads';

const GIB = 2 ** 30;

/** Has V8 check each access to WebAssembly memory, in place of fencing the memory with unused space. */
// eslint-disable-next-line no-restricted-syntax -- a flag of Node's, and none of ours
export const NO_FENCES_FLAG = '--disable-wasm-trap-handler';

/** What a thread reserves for its code, stack and heap, with room for its JavaScript objects. */
export const THREAD_BYTES = 0.75 * GIB;
/** All that one WebAssembly memory can address. */
export const LARGEST_MEMORY_BYTES = 4 * GIB;
/** What a fenced memory reserves, however small it is. */
export const FENCED_MEMORY_BYTES = 10 * GIB;

/** Reading /proc takes microseconds. Some containers do not mount it. */
function ownNumber(file: string, pattern: RegExp): number | undefined {
  if (process.platform !== 'linux' || !existsSync(`/proc/self/${file}`)) {
    return undefined;
  }
  const digits = pattern.exec(readFileSync(`/proc/self/${file}`, 'latin1'))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const ADDRESS_LIMIT = ownNumber('limits', /^Max address space +(\d+)/m) ?? Infinity;

export function addressSpaceLeft(): number {
  return ADDRESS_LIMIT === Infinity
    ? Infinity
    : ADDRESS_LIMIT - 1024 * (ownNumber('status', /^VmSize:\s+(\d+)/m) ?? 0);
}

export function isFenced(): boolean {
  return ![...process.execArgv, process.env.NODE_OPTIONS ?? ''].join(' ').includes(NO_FENCES_FLAG);
}

/** By default a thread reserves 512 MB for compiled code, of which ours needs a few. */
export const THREAD_LIMITS: ResourceLimits =
  ADDRESS_LIMIT === Infinity ? {} : { codeRangeSizeMb: 64 };

export function limitInWords(): string {
  return `the limit of ${(ADDRESS_LIMIT / GIB).toFixed(1)} GB on this process's address space (ulimit -v)`;
}

/** The computer's memory, or its container's. */
export function machineBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
