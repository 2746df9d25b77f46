/** When a path that is being followed sends what it has so far. */
import type { Monitor } from '../../model/core/monitor';
import type { DataPathOptions, RecordedPath } from '../../solvers/data-path';

/** In milliseconds. A path that ends within this is only ever seen whole. */
const LEAST_INTERVAL = 400;
/** With this many multiplications in a whole path it will not end so soon, and waits only a moment. */
const LONG_PATH = 4e9;
const MOMENT = 50;
/** Drawing a part takes longer as the path grows, so each wait is this share of the time so far. */
const SLOWING = 1 / 3;

/** Gives the options that make a path `send` its start once it has taken a while, and then as it grows. */
export function pacedParts(
  { n, p }: { n: number; p: number },
  monitor: Monitor,
  send: (start: RecordedPath) => void,
): Required<Pick<DataPathOptions, 'monitor' | 'onStep'>> {
  const now = (): number => performance.now();
  const delay = n * p * Math.min(n, p) >= LONG_PATH ? MOMENT : LEAST_INTERVAL;
  // From the first step, or the time that goes on preparing would leave a start of one knot.
  let started = Infinity;
  let due = Infinity;
  let unsent: (() => RecordedPath | undefined) | undefined;

  return {
    onStep(soFar) {
      unsent = soFar;
      if (started === Infinity) {
        started = now();
        due = started + delay;
      }
    },
    // Not at the step itself: one that came too early must not wait for a slow one after it.
    monitor(fraction) {
      monitor(fraction);
      if (unsent && now() >= due) {
        const start = unsent();
        unsent = undefined;
        if (start) {
          send(start);
          due = now() + Math.max(LEAST_INTERVAL, SLOWING * (now() - started));
        }
      }
    },
  };
}
