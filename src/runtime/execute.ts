import { CancelledError, InputError } from '../model/core/errors';
import type { Progress } from '../model/protocol/protocol';
import { ADDRESS_LIMIT, limitInWords } from '../numerics/address-space';
import type { Job } from './runner';

const PROGRESS_INTERVAL_MS = 50;

/** How V8 says that an array or WebAssembly's memory could not be had. */
const ALLOCATION_FAILED = /allocation failed|could not allocate|Memory\.grow|out of memory/i;

export interface Caller {
  isCancelled(): boolean;
  onProgress?(progress: Progress): void;
  onPart?(part: unknown): void;
}

export function outOfMemory(): InputError {
  const message =
    ADDRESS_LIMIT === Infinity
      ? 'The computation ran out of memory. Try fewer rows or columns, fewer workers, or closing other programs.'
      : `The computation ran out of memory, within ${limitInWords()}. Raise the limit, or use fewer workers.`;
  return new InputError(message, { code: 'out-of-memory' });
}

/** Runs a job in this thread, passing on its progress a few times a second. */
export async function execute(
  job: Job<unknown, unknown>,
  request: unknown,
  caller: Caller,
): Promise<unknown> {
  let current = 'Computing';
  let lastReport = Date.now();

  function monitor(fraction?: number): void {
    if (caller.isCancelled()) {
      throw new CancelledError();
    }
    if (Date.now() - lastReport >= PROGRESS_INTERVAL_MS) {
      lastReport = Date.now();
      caller.onProgress?.({ stage: current, fraction });
    }
  }

  function stage(message: string): void {
    current = message;
    caller.onProgress?.({ stage: current });
  }

  try {
    monitor();
    return await job(request, { monitor, stage, sendPart: caller.onPart });
  } catch (error) {
    const exhausted = error instanceof RangeError && ALLOCATION_FAILED.test(error.message);
    throw exhausted ? outOfMemory() : error;
  }
}
