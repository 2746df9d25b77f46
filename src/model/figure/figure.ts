/**
 * A figure by its meaning. The screen and every export format draw from this one model. It is plain
 * data with finite numbers only, so that it can cross threads and reach a webview.
 */

/**
 * A plain string is always literal text, so users' names are safe in it. A `math` part is a small
 * subset of TeX: Greek commands, `_`, `^`, `\star`, `\mathrm{…}`, relations and norms.
 */
export type Label = string | (string | { math: string })[];

export interface Figure {
  /** Kebab-case; what a command selects it by, and the default file name. */
  id: string;
  title?: Label;
  /** One or two sentences that say what the picture shows: its text alternative. */
  description: string;
  /** For the paper: the setting, replicates and seed. The description serves when it is absent. */
  caption?: Label;
  panels: Panel[];
  /** Panels to a row. */
  columns?: number;
  /** For exports: a journal's column preset, or a length such as "120mm" or "3.5in". */
  size?: { width?: string; height?: string };
  /** How much there is of an unfinished result. Every file of the figure says it. */
  partial?: string;
  /** A hash of what it was made from, for its file to record. */
  origin?: string;
}

/** One of the things that set a panel apart, such as a swept key at one of its values. */
export interface Facet {
  /** What the CSV calls it, and what it holds there. */
  name: string;
  value: number | string;
  label: Label;
}

export interface Panel {
  title?: Label;
  /** Stands upright on the frame's right. */
  sideTitle?: Label;
  /** What a paper's text refers to it by, such as "a". */
  letter?: string;
  /** Panels with facets share their axes and one legend. The last facet changes fastest. */
  facets?: Facet[];
  x: Axis;
  y: Axis;
  /** Drawn in order, later ones on top. */
  series: Series[];
  rules?: Rule[];
  /** It only helps to read the other panels, so a CSV of their numbers leaves it out. */
  isContext?: boolean;
  /** Positions mean nothing, as in a network, so there is no frame and there are no ticks. */
  hidesAxes?: boolean;
}

export interface Axis {
  label: Label;
  /** What the pointer and the CSV call it; by default the label as plain text. */
  name?: string;
  scale?: 'linear' | 'log';
  min?: number;
  max?: number;
  reversed?: boolean;
  /** Ticks at whole numbers only. */
  integer?: boolean;
  /** Names for the positions 0, 1, 2, … in place of numbers. */
  categories?: string[];
  /** Its ticks have no numbers, since a neighbour's serve for it. */
  isBare?: boolean;
}

export type Values = ArrayLike<number>;

/** A slot of the colour-blind-safe palette, or a role. Each medium picks the actual colour. */
export type Colour = number | 'ink' | 'muted' | 'warning';
export type Dash = 'solid' | 'dashed' | 'dotted' | 'dash-dot' | 'long-dash' | 'dash-dot-dot';
/** A cap is the end of a range. */
export type Marker = 'circle' | 'square' | 'triangle' | 'diamond' | 'cross' | 'cap';

interface SeriesBase {
  /** What the pointer and the CSV call it. */
  name: string;
  /** The name of a set of series that are highlighted together. */
  group?: string;
  /** Its legend entry; none when absent. */
  legend?: Label;
  colour: Colour;
  x: Values;
  /** It only helps to read other series, so a CSV of their numbers leaves it out. */
  isContext?: boolean;
}

export interface LineSeries extends SeriesBase {
  kind: 'line';
  y: Values;
  dash?: Dash;
  weight?: 'thin' | 'normal' | 'bold';
  opacity?: number;
  /** Set along it at intervals, to tell it from lines of its colour and dash. */
  marker?: Marker;
  /** Written beside the line's last point. */
  endLabel?: Label;
}

export interface PointSeries extends SeriesBase {
  kind: 'points';
  y: Values;
  marker?: Marker;
  size?: 'small' | 'normal' | 'large';
  /** How opaque a marker's inside is, from 0 to 1. By default that follows from the colour. */
  fill?: number;
  /** A name for each point. Those that have room are written, earlier ones first. */
  labels?: string[];
  /** The points are too close for a name to be told whose it is, so only the pointer shows them. */
  hidesLabels?: boolean;
  /** The ends of error bars. */
  low?: Values;
  high?: Values;
  /** How far to the right it is drawn, in line widths, so that bars at one x do not hide each other. */
  nudge?: number;
}

/** The area between two curves. */
export interface BandSeries extends SeriesBase {
  kind: 'band';
  low: Values;
  high: Values;
}

/** Bars from zero, centred on `x`. */
export interface BarSeries extends SeriesBase {
  kind: 'bars';
  y: Values;
  width: number;
  /** As for points. */
  fill?: number;
}

/** Rectangles centred on (`x`, `y`), shaded by a `value` from 0 to 1. */
export interface CellSeries extends SeriesBase {
  kind: 'cells';
  y: Values;
  value: Values;
  /** What `value` means. It heads a key to the shades. */
  shade?: Label;
  width: number;
  height: number;
}

/** Straight lines between pairs of the points (`x`, `y`), which are not themselves drawn. */
export interface LinkSeries extends SeriesBase {
  kind: 'links';
  y: Values;
  /** Of the points. */
  labels: string[];
  /** For each link, the points that it joins. */
  from: Values;
  to: Values;
  /** For each link. Its absolute size sets the width, which is greatest at `fullValue`. */
  value: Values;
  fullValue: number;
  /** What `value` means. */
  valueName: string;
  dash?: Dash;
}

export type Series = LineSeries | LinkSeries | PointSeries | BandSeries | BarSeries | CellSeries;

/** A line across the whole panel at one value of an axis. */
export interface Rule {
  axis: 'x' | 'y';
  value: number;
  legend?: Label;
  colour?: Colour;
  dash?: Dash;
}
