import type { LineSeries, LinkSeries, Panel, Series } from '../model/figure/figure';
import { nearestShare } from './geometry';
import { blockOf } from './marks';
import type { Frame } from './scale';
import type { Position } from './surface';

export interface Hit {
  series: Series;
  /** The point, link, bar or cell; absent on a line, where the hit may lie between points. */
  index?: number;
  /** The series' own values there. */
  x: number;
  y: number;
  distance: number;
}

/** The series nearest to a position, if any is within `reach`. One pass over the points. */
export function nearestSeries(
  panel: Panel,
  frame: Frame,
  position: Position,
  reach: number,
): Hit | undefined {
  let best: Hit | undefined;
  for (const series of panel.series) {
    const within = best?.distance ?? reach;
    if (series.kind === 'line') {
      best = onLine(series, frame, position, within) ?? best;
    } else if (series.kind === 'links') {
      best = onLink(series, frame, position, within, reach / 8) ?? best;
    } else if (series.kind !== 'band') {
      const [xs, ys] = [frame.x.placeAll(series.x), frame.y.placeAll(series.y)];
      for (let index = 0; index < xs.length; index++) {
        // A marker wins over the line through it, and a line close by over the block under it.
        const distance =
          series.kind === 'points'
            ? Math.hypot(xs[index] - position.x, ys[index] - position.y) - reach / 4
            : reach / 3 + distanceToBlock(series, index, frame, position);
        if (distance <= (best?.distance ?? reach)) {
          best = { series, index, x: series.x[index], y: series.y[index], distance };
        }
      }
    }
  }
  return best;
}

function distanceToBlock(
  series: Extract<Series, { width: number }>,
  index: number,
  frame: Frame,
  { x, y }: Position,
): number {
  const { left, top, right, bottom } = blockOf(series, index, frame);
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** A link counts as `handicap` further off, so that a point wins over the links that meet at it. */
function onLink(
  series: LinkSeries,
  frame: Frame,
  { x, y }: Position,
  reach: number,
  handicap: number,
): Hit | undefined {
  const [xs, ys] = [frame.x.placeAll(series.x), frame.y.placeAll(series.y)];
  let best: Hit | undefined;
  for (let index = 0; index < series.from.length; index++) {
    const [from, to] = [series.from[index], series.to[index]];
    const [dx, dy] = [xs[to] - xs[from], ys[to] - ys[from]];
    const share = nearestShare(x - xs[from], y - ys[from], dx, dy);
    const [atX, atY] = [xs[from] + share * dx, ys[from] + share * dy];
    const distance = Math.hypot(atX - x, atY - y) + handicap;
    if (distance <= (best?.distance ?? reach)) {
      best = { series, index, distance, x: frame.x.valueAt(atX), y: frame.y.valueAt(atY) };
    }
  }
  return best;
}

function onLine(
  series: LineSeries,
  frame: Frame,
  { x, y }: Position,
  reach: number,
): Hit | undefined {
  const [xs, ys] = [frame.x.placeAll(series.x), frame.y.placeAll(series.y)];
  let best: Hit | undefined;
  let least = reach;
  for (let i = 1; i < xs.length; i++) {
    if (Math.min(xs[i - 1], xs[i]) > x + least || Math.max(xs[i - 1], xs[i]) < x - least) {
      continue;
    }
    const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
    const share = nearestShare(x - xs[i - 1], y - ys[i - 1], dx, dy);
    const [atX, atY] = [xs[i - 1] + share * dx, ys[i - 1] + share * dy];
    const distance = Math.hypot(atX - x, atY - y);
    if (distance <= least) {
      least = distance;
      // On a flat or upright stretch the value is known exactly, and 0 must not read as 1e-17.
      best = {
        series,
        distance,
        x: dx === 0 ? series.x[i] : frame.x.valueAt(atX),
        y: dy === 0 ? series.y[i] : frame.y.valueAt(atY),
      };
    }
  }
  return best;
}
