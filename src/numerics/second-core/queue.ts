/** The calls of one kernel, in shared memory, from which both threads take their work. */

/** The kernels that can be shared. They take whole numbers. */
export const SHARED_KERNELS = [
  'crossProducts',
  'shortProducts',
  'transposeTimes',
  'rowsTimes',
  'combineRows',
  'startRows',
] as const;
export type SharedKernel = (typeof SHARED_KERNELS)[number];
export type Kernel = (...call: number[]) => void;

/** The others only overwrite their output, so a call that was cut short can be made again. */
export const IN_PLACE: SharedKernel = 'startRows';

export const MOST_CALLS = 16;
/** The most arguments that a shared kernel takes. */
const CALL_LENGTH = 11;

/** Each number is an array of one entry, as `Atomics` needs. */
const NUMBERS = ['kernel', 'untaken', 'unfinished', 'memoryPages', 'helperStopped'] as const;
export type CallQueue = Record<(typeof NUMBERS)[number], Int32Array> & { calls: Int32Array[] };

export function createQueue(): CallQueue {
  const shared = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));
  const calls = Array.from({ length: MOST_CALLS }, () => shared(CALL_LENGTH));
  return { ...Object.fromEntries(NUMBERS.map((name) => [name, shared(1)])), calls } as CallQueue;
}

/** Makes calls until none is left to take, and says how many this thread made. */
export function takeCalls({ calls, untaken, unfinished }: CallQueue, kernel: Kernel): number {
  let made = 0;
  for (let left = Atomics.load(untaken, 0); left > 0; left = Atomics.load(untaken, 0)) {
    if (Atomics.compareExchange(untaken, 0, left, left - 1) === left) {
      kernel(...calls[left - 1]);
      Atomics.sub(unfinished, 0, 1);
      made++;
    }
  }
  return made;
}
