/** A panel's axes on paper: the room that they need, and their drawing. Lengths are in points. */
import type { Axis, Label, Panel } from '../../model/figure/figure';
import { gutterWidth } from '../end-labels';
import type { Frame, Range, Ranges } from '../scale';
import { corners, type Box, type Measure, type PlacedLabel, type Surface } from '../surface';
import { HALF_HEIGHT, LINE_SPACING, Type } from '../text';
import { PRINT } from '../theme';
import { minorTicks, ticksOf, type Tick } from '../ticks';

export const AXIS_WIDTH = 0.5;
export const TICK_LENGTH = 2.5;
export const MINOR_TICK_LENGTH = 1.3;
export const TICK_GAP = 2;
const LABEL_GAP = 3;
const LABEL_LINE = LINE_SPACING * PRINT.labelSize;

export interface Size {
  width: number;
  height: number;
}

interface AxisLayout {
  ticks: Tick[];
  minorTicks: number[];
  /** Tick labels stand on end where they would touch. */
  upward: boolean;
  /** From the frame to the far side of the tick labels. */
  depth: number;
  lines: Label[];
}

export interface AxesLayout {
  x: AxisLayout;
  y: AxisLayout;
  title: Label[];
  /** How far right of the frame's centre the title stands, to clear the letter. */
  titleShift: number;
  letter?: Label;
  sideTitle: Label[];
  isFramed: boolean;
  /** The room for end labels. */
  gutter: number;
  /** The room needed on each side of the frame. */
  margins: Box;
}

/** `cell` is the panel's whole size, and `plot` the size expected of its frame. */
export function layOutAxes(
  panel: Panel,
  ranges: Ranges,
  { cell, plot }: Record<'cell' | 'plot', Size>,
  measure: Measure,
): AxesLayout {
  const small = new Type(PRINT.textSize, measure);
  const large = new Type(PRINT.labelSize, measure);
  const layOut = (side: 'x' | 'y', axis: Axis, range: Range, length: number): AxisLayout => {
    if (panel.hidesAxes) {
      return { ticks: [], minorTicks: [], upward: false, depth: 0, lines: [] };
    }
    const room = 0.33 * (side === 'x' ? cell.height : cell.width);
    const all = ticksOf(axis, range, side, length / small.size);
    const widest = small.widest(all.map((tick) => tick.label));
    const upward = side === 'x' && !!axis.categories && (widest + 3) * all.length > length;
    const across = side === 'y' || upward;
    const ticks = all.map(({ value, label }) => ({
      value,
      label: across && axis.categories ? small.shorten(label, room) : label,
    }));
    const textDepth = across ? small.widest(ticks.map((tick) => tick.label)) : small.size;
    return {
      ticks,
      minorTicks: minorTicks(axis, range),
      upward,
      depth: TICK_LENGTH + (axis.isBare ? 0 : TICK_GAP + textDepth),
      lines: large.wrap(axis.label, length + 8),
    };
  };
  const x = layOut('x', panel.x, ranges.x, plot.width);
  const y = layOut('y', panel.y, ranges.y, plot.height);
  const letter = panel.letter && `(${panel.letter})`;
  const indent = letter ? large.width(letter) + LABEL_GAP : 0;
  const title = large.wrap(panel.title, letter ? plot.width - indent : plot.width + 8);
  const titleShift = letter ? Math.max(0, indent - (plot.width - large.widest(title)) / 2) : 0;
  const sideTitle = large.wrap(panel.sideTitle, plot.height + 8);
  const sideDepth = sideTitle.length > 0 ? LABEL_GAP + LABEL_LINE * sideTitle.length : 0;
  const gutter = gutterWidth(panel, ranges, cell.width, small);
  const outermost = x.ticks.at(panel.x.reversed ? 0 : -1)?.label ?? '';
  const overhang = panel.x.categories ? 0 : small.width(outermost) / 2;
  const depthOf = ({ depth, lines }: AxisLayout): number =>
    depth + (lines.length > 0 ? LABEL_GAP + LABEL_LINE * lines.length : 0);
  const margins = {
    left: depthOf(y),
    top: 5 + LABEL_LINE * Math.max(title.length, letter ? 1 : 0),
    right: Math.max(gutter + sideDepth, overhang, 5),
    bottom: depthOf(x),
  };
  return {
    x,
    y,
    title,
    titleShift,
    letter,
    sideTitle,
    isFramed: !panel.hidesAxes,
    gutter,
    margins,
  };
}

/** The lines of the axis labels and of the title. */
export function placeAxisLabels(
  axes: AxesLayout,
  box: Box,
): Record<'x' | 'y' | 'title', PlacedLabel[]> {
  const style = { size: PRINT.labelSize, colour: PRINT.ink, align: 'middle' } as const;
  const [centre, middle] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const ascent = 0.85 * PRINT.labelSize;
  return {
    x: axes.x.lines.map((label, line) => {
      const y = box.bottom + axes.x.depth + LABEL_GAP + ascent + LABEL_LINE * line;
      return { ...style, label, x: centre, y };
    }),
    y: axes.y.lines.map((label, line) => {
      const x = box.left - axes.margins.left + ascent + LABEL_LINE * line;
      return { ...style, label, x, y: middle, upward: true };
    }),
    title: axes.title.map((label, line) => {
      const y = box.top - 5 - LABEL_LINE * (axes.title.length - 1 - line);
      return { ...style, label, x: centre + axes.titleShift, y };
    }),
  };
}

/** The panel's letter, and the lines of its side title. */
export function placeHeadings({ letter, sideTitle, gutter }: AxesLayout, box: Box): PlacedLabel[] {
  const style = { size: PRINT.labelSize, colour: PRINT.ink };
  const first = box.right + gutter + LABEL_GAP + PRINT.labelSize;
  const y = (box.top + box.bottom) / 2;
  const lines = sideTitle.map((label, line): PlacedLabel => {
    return { ...style, label, x: first + LABEL_LINE * line, y, align: 'middle', upward: true };
  });
  return letter
    ? [{ ...style, label: letter, x: box.left, y: box.top - 5, align: 'start' }, ...lines]
    : lines;
}

export function drawAxes(surface: Surface, axes: AxesLayout, frame: Frame): void {
  const { box } = frame;
  const paint = { stroke: PRINT.ink, width: AXIS_WIDTH };
  const style = { size: PRINT.textSize, colour: PRINT.ink };
  const half = HALF_HEIGHT * style.size;
  const offset = TICK_LENGTH + TICK_GAP;
  if (axes.isFramed) {
    surface.polygon(corners(box), paint);
  }

  const mark = (side: 'x' | 'y', value: number, length: number): number => {
    const at = frame[side].place(value);
    const below = [at, box.bottom, at, box.bottom + length];
    surface.line(side === 'x' ? below : [box.left, at, box.left - length, at], paint);
    return at;
  };
  axes.x.minorTicks.forEach((value) => mark('x', value, MINOR_TICK_LENGTH));
  axes.y.minorTicks.forEach((value) => mark('y', value, MINOR_TICK_LENGTH));
  const number = (placed: PlacedLabel): void => {
    if (placed.label !== '') {
      surface.label(placed);
    }
  };
  for (const { value, label } of axes.x.ticks) {
    const [x, y] = [mark('x', value, TICK_LENGTH), box.bottom + offset];
    number(
      axes.x.upward
        ? { ...style, label, x: x + half, y, align: 'end', upward: true }
        : { ...style, label, x, y: y + 0.8 * style.size, align: 'middle' },
    );
  }
  for (const { value, label } of axes.y.ticks) {
    const y = mark('y', value, TICK_LENGTH) + half;
    number({ ...style, label, x: box.left - offset, y, align: 'end' });
  }
  Object.values(placeAxisLabels(axes, box))
    .flat()
    .forEach((placed) => surface.label(placed));
}
