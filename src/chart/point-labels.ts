/** Names beside points: as many as have room, earlier points first. None covers another, or a point. */
import type { Panel } from '../model/figure/figure';
import { clipLine, contains, overlap } from './geometry';
import { markerLook } from './paints';
import type { Frame } from './scale';
import { type Box, corners, type Surface } from './surface';
import { HALF_HEIGHT, Type } from './text';
import type { Theme } from './theme';

/** More than any panel has room for. Zooming brings others into view. */
const MOST_TRIED = 400;
/** Up to this many links, a label looks for the place that hides the least of them. */
const MOST_AVOIDED = 600;
/** Past this many points, labels are smaller. */
const FEW_POINTS = 40;
/** In text sizes. */
const LONGEST = 10;

interface Dot {
  label: string;
  x: number;
  y: number;
  radius: number;
}

function dotsInView(panel: Panel, frame: Frame, theme: Theme): Dot[] {
  return panel.series.flatMap((series) => {
    if (series.kind !== 'points' || !series.labels || series.hidesLabels) {
      return [];
    }
    const [xs, ys] = [frame.x.placeAll(series.x), frame.y.placeAll(series.y)];
    const { radius } = markerLook(series, theme);
    return series.labels
      .map((label, i) => ({ label, x: xs[i], y: ys[i], radius }))
      .filter(({ x, y }) => contains(frame.box, x, y));
  });
}

/** The length of the links that a box would cover. Among very many, it takes some to be. */
function coverMeter(panel: Panel, frame: Frame): (box: Box) => number {
  const links = panel.series.filter((series) => series.kind === 'links');
  if (links.reduce((count, { from }) => count + from.length, 0) > MOST_AVOIDED) {
    return () => 1;
  }
  const segments = links.flatMap(({ x, y, from, to }) => {
    const [xs, ys] = [frame.x.placeAll(x), frame.y.placeAll(y)];
    return Array.from(from, (start, k) => [
      [xs[start], xs[to[k]]],
      [ys[start], ys[to[k]]],
    ]);
  });
  return (box) =>
    segments
      .filter(([xs]) => Math.min(xs[0], xs[1]) < box.right && Math.max(xs[0], xs[1]) > box.left)
      .flatMap(([xs, ys]) => clipLine(xs, ys, box))
      .reduce((sum, [x0, y0, x1, y1]) => sum + Math.hypot(x1 - x0, y1 - y0), 0);
}

/** Best first: above, below, right, left, and then the corners. */
function spotsBeside({ x, y, radius }: Dot, width: number, size: number): Box[] {
  const gap = radius + 0.2 * size;
  const [right, centre, left] = [x + gap, x - width / 2, x - gap - width];
  const [level, above, below] = [y - size / 2, y - gap - size, y + gap];
  const topLefts = [
    [centre, above],
    [centre, below],
    [right, level],
    [left, level],
    ...[above + radius, below - radius].flatMap((top) => [
      [right, top],
      [left, top],
    ]),
  ];
  return topLefts.map(([left, top]) => ({ left, top, right: left + width, bottom: top + size }));
}

export function drawPointLabels(surface: Surface, panel: Panel, frame: Frame, theme: Theme): void {
  const dots = dotsInView(panel, frame, theme);
  const size = theme.textSize * (dots.length > FEW_POINTS ? 0.8 : 1);
  const type = new Type(size, surface.measure);
  const coverOf = coverMeter(panel, frame);
  const taken = dots.map(({ x, y, radius }) => ({
    left: x - radius,
    right: x + radius,
    top: y - radius,
    bottom: y + radius,
  }));
  const isFree = (spot: Box): boolean =>
    contains(frame.box, spot.left, spot.top) &&
    contains(frame.box, spot.right, spot.bottom) &&
    !taken.some((other) => overlap(other, spot));

  /** A name that all but touches another point could be taken for that one's. */
  const isAmbiguous = ({ left, right, top, bottom }: Box, own: Dot): boolean => {
    const near = {
      left: left - size,
      right: right + size,
      top: top - size / 2,
      bottom: bottom + size / 2,
    };
    return dots.some((other) => other !== own && contains(near, other.x, other.y));
  };

  for (const dot of dots.slice(0, MOST_TRIED)) {
    const label = type.shorten(dot.label, LONGEST * size);
    const [best] = spotsBeside(dot, type.width(label), size)
      .filter(isFree)
      .map((spot) => ({ spot, covered: coverOf(spot), ambiguous: Number(isAmbiguous(spot, dot)) }))
      .sort((a, b) => a.ambiguous - b.ambiguous || a.covered - b.covered);
    if (best) {
      const { left, right, top, bottom } = best.spot;
      // Two names side by side must not read as one.
      taken.push({ left: left - 0.4 * size, right: right + 0.4 * size, top, bottom });
      if (best.covered > 0) {
        surface.polygon(corners(best.spot), { fill: theme.blank, fillOpacity: 0.6 });
      }
      const y = (top + bottom) / 2 + HALF_HEIGHT * size;
      surface.label({ label, x: left, y, size, colour: theme.ink, align: 'start' });
    }
  }
}
