/**
 * How long computations stay cancellable. They call it every few milliseconds of work, with the
 * share done where they know it. It is cheap, and throws `CancelledError` once the user cancels.
 */
export type Monitor = (fraction?: number) => void;

export const UNMONITORED: Monitor = () => undefined;

/** A monitor for step `index` of `count` equal steps. */
export function stepMonitor(monitor: Monitor, index: number, count: number): Monitor {
  return (fraction = 0) => monitor((index + fraction) / count);
}

/** For work in several stages. */
export interface StagedMonitor {
  monitor: Monitor;
  /** Names the stage that `monitor`'s fractions now belong to, such as "Reading". */
  stage(message: string): void;
}
