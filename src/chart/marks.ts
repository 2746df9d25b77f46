/** Draws a panel's series and rules on any surface. */
import type {
  BandSeries,
  LineSeries,
  Panel,
  PointSeries,
  Rule,
  Series,
} from '../model/figure/figure';
import { clipLine, clipPolygon, contains, thin } from './geometry';
import {
  bandPaint,
  barPaint,
  cellPaint,
  linePaint,
  linkPaint,
  markerLook,
  rulePaint,
  type MarkerLook,
} from './paints';
import type { Frame } from './scale';
import { corners, type Box, type Paint, type Points, type Surface } from './surface';
import type { Theme } from './theme';

export interface ShapeSurface extends Pick<Surface, 'line' | 'polygon' | 'circle'> {
  /** For a medium that has markers of its own. */
  markers?(centres: Points, look: MarkerLook): void;
}

/** How far thinning may move a curve, in line widths: in print, under a dot at 600 dpi. */
const TOLERANCE = 0.1;

/** Between the markers along a line, in line widths. */
const MARKER_SPACING = 26;

/** In radii, scaled to look as heavy as the circle. */
const OUTLINES = {
  square: [-0.88, -0.88, 0.88, -0.88, 0.88, 0.88, -0.88, 0.88],
  triangle: [0, -1.3, 1.13, 0.65, -1.13, 0.65],
  diamond: [0, -1.3, 0.98, 0, 0, 1.3, -0.98, 0],
};

export function drawPanel(surface: ShapeSurface, panel: Panel, frame: Frame, theme: Theme): void {
  panel.series.forEach((series) => drawSeries(surface, series, frame, theme));
  panel.rules?.forEach((rule) => drawRule(surface, rule, frame, theme));
}

export function drawSeries(
  surface: ShapeSurface,
  series: Series,
  frame: Frame,
  theme: Theme,
): void {
  const tolerance = TOLERANCE * theme.lineWidth;
  const fill = (outline: Points, paint: Paint): void => {
    const visible = clipPolygon(outline, frame.box);
    if (visible.length >= 6) {
      surface.polygon(thin(visible, visible.length > 8 ? tolerance : 0), paint);
    }
  };
  switch (series.kind) {
    case 'line': {
      const paint = linePaint(series, theme);
      const pieces = clipLine(frame.x.placeAll(series.x), frame.y.placeAll(series.y), frame.box);
      pieces.forEach((piece) => surface.line(thin(piece, tolerance), paint));
      return markLine(surface, series, pieces, theme);
    }
    case 'links': {
      const [xs, ys] = [frame.x.placeAll(series.x), frame.y.placeAll(series.y)];
      for (let k = 0; k < series.from.length; k++) {
        const [from, to] = [series.from[k], series.to[k]];
        const [piece] = clipLine([xs[from], xs[to]], [ys[from], ys[to]], frame.box);
        if (piece) {
          surface.line(piece, linkPaint(series, series.value[k], theme));
        }
      }
      return;
    }
    case 'points':
      return drawPoints(surface, series, frame, theme);
    case 'band':
      return fill(bandOutline(series, frame), bandPaint(series, theme));
    case 'bars':
    case 'cells':
      for (let i = 0; i < series.x.length; i++) {
        if (series.kind === 'cells') {
          fill(corners(blockOf(series, i, frame)), cellPaint(series, series.value[i], theme));
        } else if (series.y[i] !== 0) {
          fill(corners(blockOf(series, i, frame)), barPaint(series, theme));
        }
      }
  }
}

export function drawRule(surface: ShapeSurface, rule: Rule, frame: Frame, theme: Theme): void {
  const { left, top, right, bottom } = frame.box;
  const at = frame[rule.axis].place(rule.value);
  const ends = rule.axis === 'x' ? [at, bottom, at, top] : [left, at, right, at];
  if (contains(frame.box, ends[0], ends[1])) {
    surface.line(ends, rulePaint(rule, theme));
  }
}

/** Where one bar or cell lies. */
export function blockOf(series: Extract<Series, { width: number }>, i: number, frame: Frame): Box {
  const [x, y] = [series.x[i], series.y[i]];
  const heights = series.kind === 'bars' ? [0, y] : [y - series.height / 2, y + series.height / 2];
  const xs = [x - series.width / 2, x + series.width / 2].map((end) => frame.x.placeEnd(end));
  const ys = heights.map((end) => frame.y.placeEnd(end));
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
  };
}

function bandOutline({ x, low, high }: BandSeries, frame: Frame): Points {
  const xs = frame.x.placeAll(x);
  const shown = [...xs.keys()].filter((i) => Number.isFinite(xs[i] + low[i] + high[i]));
  return [
    ...shown.flatMap((i) => [xs[i], frame.y.placeEnd(high[i])]),
    ...shown.reverse().flatMap((i) => [xs[i], frame.y.placeEnd(low[i])]),
  ];
}

function markLine(surface: ShapeSurface, line: LineSeries, pieces: Points[], theme: Theme): void {
  if (!line.marker) {
    return;
  }
  const spacing = MARKER_SPACING * theme.lineWidth;
  const centres: Points = [];
  let ahead = spacing / 2;
  for (const points of pieces) {
    for (let i = 2; i < points.length; i += 2) {
      const [x, y] = [points[i - 2], points[i - 1]];
      const [dx, dy] = [points[i] - x, points[i + 1] - y];
      const length = Math.sqrt(dx * dx + dy * dy);
      for (; ahead < length; ahead += spacing) {
        centres.push(x + (dx * ahead) / length, y + (dy * ahead) / length);
      }
      ahead -= length;
    }
  }
  drawMarkers(surface, centres, markerLook(line, theme));
}

/** A marker on the edge is drawn whole. One that would repeat another exactly is left out. */
function drawPoints(surface: ShapeSurface, series: PointSeries, frame: Frame, theme: Theme): void {
  const look = markerLook(series, theme);
  const nudge = (series.nudge ?? 0) * theme.lineWidth;
  const { left, right } = frame.box;
  // A nudge moves no point into the frame, or out of it.
  const xs = frame.x
    .placeAll(series.x)
    .map((x) => (x < left || x > right ? x : Math.min(Math.max(x + nudge, left), right)));
  const ys = frame.y.placeAll(series.y);
  const whisker = { stroke: look.paint.stroke, width: look.paint.width };
  const grain = look.radius / 20;
  const taken = new Set<number>();
  const centres: Points = [];
  for (let i = 0; i < xs.length; i++) {
    if (series.low && series.high) {
      const ends = [series.low[i], series.high[i]].map((end) => frame.y.placeEnd(end));
      clipLine([xs[i], xs[i]], ends, frame.box).forEach((bar) => surface.line(bar, whisker));
    }
    const spot = Math.round(xs[i] / grain) * 1e6 + Math.round(ys[i] / grain);
    if (contains(frame.box, xs[i], ys[i]) && !taken.has(spot)) {
      taken.add(spot);
      centres.push(xs[i], ys[i]);
    }
  }
  drawMarkers(surface, centres, look);
}

function drawMarkers(surface: ShapeSurface, centres: Points, look: MarkerLook): void {
  if (surface.markers) {
    return surface.markers(centres, look);
  }
  for (let i = 0; i < centres.length; i += 2) {
    drawMarker(surface, centres[i], centres[i + 1], look);
  }
}

export function drawMarker(surface: ShapeSurface, x: number, y: number, look: MarkerLook): void {
  const { marker, radius, paint } = look;
  const about = (unit: Points): Points => unit.map((value, i) => (i % 2 ? y : x) + radius * value);
  if (marker === 'circle') {
    surface.circle(x, y, radius, paint);
  } else if (marker === 'cross') {
    const stroke = { stroke: paint.stroke, width: 0.4 * radius };
    surface.line(about([-1, -1, 1, 1]), stroke);
    surface.line(about([-1, 1, 1, -1]), stroke);
  } else if (marker === 'cap') {
    surface.line(about([-1.3, 0, 1.3, 0]), { stroke: paint.stroke, width: paint.width });
  } else {
    surface.polygon(about(OUTLINES[marker]), paint);
  }
}
