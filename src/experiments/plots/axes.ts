import type { Axis, LineSeries, Series } from '../../model/figure/figure';
import { FDP_AXIS } from '../../theory/series';

const FDP_TOPS = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8];

const ALL_BUT_FULL_POWER = 0.999;

/** Without the tail that climbs the frame once every signal is in. */
export function cutAtFullPower(line: LineSeries): LineSeries {
  const x = Array.from(line.x);
  const count = x.findIndex((tpp) => tpp > ALL_BUT_FULL_POWER) + 1 || x.length;
  return { ...line, x: x.slice(0, count), y: Array.from(line.y).slice(0, count) };
}

export function highest(series: Series[]): number {
  let top = 0;
  for (const one of series) {
    const values = 'high' in one && one.high ? one.high : 'y' in one ? one.y : [];
    top = Array.from(values).reduce((most, value) => Math.max(most, value), top);
  }
  return top;
}

/** A round top that moves seldom as replicates come in, and ignores theory curves that run off. */
export function fdpAxisFor(highestFdp: number): Axis {
  return { ...FDP_AXIS, max: FDP_TOPS.find((top) => top >= 1.03 * highestFdp) ?? 1 };
}
