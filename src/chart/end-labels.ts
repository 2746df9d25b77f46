/** Names beside the right-hand ends of lines: as many as have room, earlier lines first. */
import type { Label, LineSeries, Panel } from '../model/figure/figure';
import { plainText } from '../model/figure/label';
import { clipLine, contains, overlap } from './geometry';
import { frameOf, type Frame, type Ranges } from './scale';
import type { Box, Surface } from './surface';
import { HALF_HEIGHT, Type } from './text';
import { colourOf, type Theme } from './theme';

/** In text sizes: the length of a leader, and the least distance between labels. */
const LEADER = 1.2;
const PITCH = 1.1;
/** In pitches: the farthest that a label may move from its line. */
const MOST_SHIFT = 3.5;
/** A line that ends in this last share of the panel is labelled in the gutter beside it. */
const EDGE = 0.15;
/** Labels inside the panel hide data, and each costs a pass over it. */
const MOST_INSIDE = 12;

interface End {
  line: LineSeries;
  label: Label;
  x: number;
  y: number;
  atEdge: boolean;
}

/** Each labelled line's right-hand end, or the point where it crosses the right-hand side. */
function endsOf(panel: Panel, frame: Frame): End[] {
  const { box } = frame;
  return panel.series.flatMap((line) => {
    if (line.kind !== 'line' || line.endLabel === undefined) {
      return [];
    }
    const [xs, ys] = [frame.x.placeAll(line.x), frame.y.placeAll(line.y)];
    const shown = (position: number): boolean => !Number.isNaN(position);
    const [first, last] = [xs.findIndex(shown), xs.findLastIndex(shown)];
    const tip = xs[first] > xs[last] ? first : last;
    let [x, y] = [xs[tip], ys[tip]];
    if (!contains(box, x, y)) {
      const strip = { ...box, left: box.right - 0.01 };
      [x, y] = clipLine(xs, ys, strip).at(-1) ?? [NaN, NaN];
    }
    const atEdge = x >= box.right - EDGE * (box.right - box.left);
    return contains(box, x, y) ? [{ line, label: line.endLabel, x, y, atEdge }] : [];
  });
}

/** The room that end labels need on the right of a panel whose whole width is `width`. */
export function gutterWidth(panel: Panel, ranges: Ranges, width: number, type: Type): number {
  const frame = frameOf(panel, ranges, { left: 0, top: 0, right: width, bottom: width });
  const longest = endsOf(panel, frame)
    .filter((end) => end.atEdge)
    .map(({ label }) => ({ label, length: plainText(label).length }))
    .sort((a, b) => b.length - a.length)
    .slice(0, 40);
  const text = type.widest(longest.map(({ label }) => label));
  return text > 0 ? Math.min(text + (LEADER + 0.3) * type.size, 0.35 * width) : 0;
}

/**
 * The positions nearest to the rising `targets`, in least squares, that lie `pitch` apart between
 * `low` and `high`. It is isotonic regression of target − i · pitch, by pooling adjacent violators.
 */
export function spread(targets: number[], pitch: number, low: number, high: number): number[] {
  const pools: { mean: number; count: number }[] = [];
  targets.forEach((target, i) => {
    let pool = { mean: target - i * pitch, count: 1 };
    for (let last = pools.at(-1); last && last.mean > pool.mean; last = pools.at(-1)) {
      const count = last.count + pool.count;
      pool = { mean: (last.mean * last.count + pool.mean * pool.count) / count, count };
      pools.pop();
    }
    pools.push(pool);
  });
  const highest = high - (targets.length - 1) * pitch;
  return pools
    .flatMap(({ mean, count }) => Array<number>(count).fill(Math.min(highest, Math.max(low, mean))))
    .map((position, i) => position + i * pitch);
}

function stack(ends: End[], pitch: number, { box }: Frame): { end: End; y: number }[] {
  const capacity = Math.floor((box.bottom - box.top) / pitch) + 1;
  let placed: { end: End; y: number }[] = [];
  for (const candidate of ends) {
    if (placed.length >= capacity) {
      break;
    }
    const trial = [...placed.map(({ end }) => end), candidate].sort((a, b) => a.y - b.y);
    const targets = trial.map((end) => end.y);
    const ys = spread(targets, pitch, box.top, box.bottom);
    if (ys.every((y, i) => Math.abs(y - targets[i]) <= MOST_SHIFT * pitch)) {
      placed = trial.map((end, i) => ({ end, y: ys[i] }));
    }
  }
  return placed;
}

export function drawEndLabels(
  surface: Surface,
  panel: Panel,
  frame: Frame & { gutter: number },
  theme: Theme,
): void {
  const type = new Type(theme.textSize, surface.measure);
  const { size } = type;
  const write = (label: Label, x: number, y: number): void =>
    surface.label({ label, x, y: y + HALF_HEIGHT * size, size, colour: theme.ink, align: 'start' });
  const ends = endsOf(panel, frame);

  const left = frame.box.right + LEADER * size;
  const atEdge = ends.filter((end) => end.atEdge);
  for (const { end, y } of stack(atEdge, PITCH * size, frame)) {
    const leader = [end.x + 0.15 * size, end.y, frame.box.right + 0.2 * size, end.y];
    surface.line([...leader, left - 0.45 * size, y, left - 0.2 * size, y], {
      stroke: colourOf(end.line.colour, theme),
      width: 0.4 * theme.lineWidth,
    });
    write(type.shorten(end.label, frame.gutter - LEADER * size), left, y);
  }

  const written: Box[] = [];
  for (const end of ends.filter(({ atEdge }) => !atEdge).slice(0, MOST_INSIDE)) {
    const label = type.shorten(end.label, 0.4 * (frame.box.right - frame.box.left));
    const free = spotsAround(end, type.width(label), size).filter(
      (spot) =>
        contains(frame.box, spot.left, spot.top) &&
        contains(frame.box, spot.right, spot.bottom) &&
        !written.some((other) => overlap(other, spot)),
    );
    const spot = free.find((box) => !isCrossed(box, panel, frame)) ?? free.at(0);
    if (spot) {
      written.push(spot);
      write(label, spot.left, (spot.top + spot.bottom) / 2);
    }
  }
}

/** Places for a label inside the panel, best first: right of the end, above, left and below. */
function spotsAround({ x, y }: End, width: number, size: number): Box[] {
  const [right, centre, left] = [x + 0.3 * size, x - width / 2, x - width - 0.4 * size];
  const [level, above, below] = [y - size / 2, y - 1.25 * size, y + 0.25 * size];
  const topLefts = [
    [right, level],
    [centre, above],
    [right, above],
    [left, above],
    [left, level],
    [right, below],
    [centre, below],
  ];
  return topLefts.map(([left, top]) => ({ left, top, right: left + width, bottom: top + size }));
}

function isCrossed(box: Box, panel: Panel, { x, y }: Frame): boolean {
  return panel.series.some(
    (line) =>
      line.kind === 'line' && clipLine(x.placeAll(line.x), y.placeAll(line.y), box).length > 0,
  );
}
