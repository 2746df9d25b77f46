import type { Axis, Panel, Series, Values } from '../model/figure/figure';
import type { Box } from './surface';
import { power } from '../model/core/power';

export interface Range {
  min: number;
  max: number;
}

export interface Ranges {
  x: Range;
  y: Range;
}

/** A panel's place on a surface. */
export interface Frame {
  box: Box;
  x: Scale;
  y: Scale;
}

/** Maps an axis's values to positions from `start` to `end`. */
export class Scale {
  private readonly logarithmic: boolean;
  private readonly low: number;
  private readonly origin: number;
  private readonly slope: number;
  private readonly placed = new Map<Values, Float64Array>();

  constructor(axis: Axis, range: Range, start: number, end: number) {
    this.logarithmic = axis.scale === 'log';
    this.low = this.warp(range.min);
    this.origin = axis.reversed ? end : start;
    this.slope = (axis.reversed ? start - end : end - start) / (this.warp(range.max) - this.low);
  }

  /** NaN for a value that a logarithmic axis cannot show. */
  place(value: number): number {
    return this.origin + this.slope * (this.warp(value) - this.low);
  }

  /** For the ends of bars and bands, where such a value lies far past the lower end. */
  placeEnd(value: number): number {
    return this.place(this.logarithmic ? Math.max(value, Number.MIN_VALUE) : value);
  }

  /** Remembered, since lines share their abscissae and the pointer asks again at each move. */
  placeAll(values: Values): Float64Array {
    let positions = this.placed.get(values);
    if (!positions) {
      positions = new Float64Array(values.length);
      for (let i = 0; i < values.length; i++) {
        positions[i] = this.place(values[i]);
      }
      this.placed.set(values, positions);
    }
    return positions;
  }

  valueAt(position: number): number {
    const warped = this.low + (position - this.origin) / this.slope;
    return this.logarithmic ? power(10, warped) : warped;
  }

  /** The values between two positions. */
  between(first: number, second: number): Range {
    const [a, b] = [this.valueAt(first), this.valueAt(second)];
    return { min: Math.min(a, b), max: Math.max(a, b) };
  }

  private warp(value: number): number {
    if (!this.logarithmic) {
      return value;
    }
    return value > 0 ? Math.log10(value) : NaN;
  }
}

export function frameOf(panel: Panel, ranges: Ranges, box: Box): Frame {
  return {
    box,
    x: new Scale(panel.x, ranges.x, box.left, box.right),
    y: new Scale(panel.y, ranges.y, box.bottom, box.top),
  };
}

/** The ranges that the axes state, and where they state none, those that show everything. */
export function fullRanges(panel: Panel): Ranges {
  return { x: fullRange(panel, 'x'), y: fullRange(panel, 'y') };
}

const PADDING = 0.04;

function fullRange(panel: Panel, side: 'x' | 'y'): Range {
  const axis = panel[side];
  const found = axis.categories
    ? { min: -0.6, max: axis.categories.length - 0.4 }
    : paddedExtent(panel, side);
  const range = { min: axis.min ?? found.min, max: axis.max ?? found.max };
  if (axis.scale === 'log' && range.min <= 0) {
    range.min = found.min;
  }
  if (range.min < range.max) {
    return range;
  }
  return axis.max === undefined
    ? { min: range.min, max: around(range.min, axis).max }
    : { min: around(range.max, axis).min, max: range.max };
}

function around(value: number, axis: Axis): Range {
  const reach = Math.abs(value) / 2 || 1;
  return axis.scale === 'log'
    ? { min: value / 10, max: value * 10 }
    : { min: value - reach, max: value + reach };
}

function paddedExtent(panel: Panel, side: 'x' | 'y'): Range {
  const axis = panel[side];
  const { min, max } = extent(panel, side);
  if (min > max) {
    return axis.scale === 'log' ? { min: 1, max: 10 } : { min: 0, max: 1 };
  }
  if (max - min <= 1e-13 * Math.abs(max)) {
    return around(min, axis);
  }
  const kinds = new Set(panel.series.map((series) => series.kind));
  if (kinds.has('cells') || (side === 'x' && !kinds.has('points') && !kinds.has('bars'))) {
    return { min, max };
  }
  const padded = new Scale(axis, { min, max }, 0, 1).between(-PADDING, 1 + PADDING);
  return side === 'y' && kinds.has('bars') && min === 0 ? { min, max: padded.max } : padded;
}

function extent(panel: Panel, side: 'x' | 'y'): Range {
  const floor = panel[side].scale === 'log' ? 0 : -Infinity;
  const rules = (panel.rules ?? []).filter((rule) => rule.axis === side);
  const lists = new Set(panel.series.flatMap((series) => reaches(series, side)));
  lists.add(rules.map((rule) => rule.value));
  let [min, max] = [Infinity, -Infinity];
  for (const values of lists) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value > floor && value < Infinity) {
        min = value < min ? value : min;
        max = value > max ? value : max;
      }
    }
  }
  return { min, max };
}

/** The values that a series reaches along one axis. */
function reaches(series: Series, side: 'x' | 'y'): Values[] {
  const edges = (centres: Values, size: number): Values[] =>
    [-size / 2, size / 2].map((offset) => Array.from(centres, (centre) => centre + offset));
  if (side === 'x') {
    return 'width' in series ? edges(series.x, series.width) : [series.x];
  }
  switch (series.kind) {
    case 'line':
    case 'links':
      return [series.y];
    case 'points':
      return [series.y, series.low ?? [], series.high ?? []];
    case 'band':
      return [series.low, series.high];
    case 'bars':
      return [series.y, [0]];
    case 'cells':
      return edges(series.y, series.height);
  }
}
