import type { Label } from '../model/figure/figure';

/** Coordinates run right and down: in pixels on screen, and in points on paper. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Position {
  x: number;
  y: number;
}

/** x₀, y₀, x₁, y₁, … */
export type Points = number[];

export interface Paint {
  stroke?: string;
  width?: number;
  /** Lengths on and off. */
  dash?: number[];
  opacity?: number;
  fill?: string;
  fillOpacity?: number;
}

/** `y` is the baseline. Upward text reads from the bottom of the page to its top. */
export interface PlacedLabel {
  label: Label;
  x: number;
  y: number;
  size: number;
  colour: string;
  align: 'start' | 'middle' | 'end';
  upward?: boolean;
}

/** The width of some text at size 1. */
export type Measure = (text: string, italic: boolean) => number;

/** All that a medium must do to show a figure. Shapes arrive already cut to their panel. */
export interface Surface {
  measure: Measure;
  line(points: Points, paint: Paint): void;
  polygon(points: Points, paint: Paint): void;
  circle(x: number, y: number, radius: number, paint: Paint): void;
  label(placed: PlacedLabel): void;
}

export function corners({ left, top, right, bottom }: Box): Points {
  return [left, top, right, top, right, bottom, left, bottom];
}
