/** Frames of one size in rows and columns, with room between them for their axes. */
import { InputError } from '../model/errors';
import type { Panel } from '../model/figure';
import { layOutAxes, type AxesLayout } from './page-axes';
import { frameOf, fullRanges, type Frame, type Ranges } from './scale';
import type { Box, Measure } from './surface';
import { LINE_SPACING } from './text';
import { PRINT } from './theme';

const PANEL_GAP = 8;
/** A frame's height over its panel's whole width, when the figure states no height. */
const ASPECT = 0.62;
const TALLEST_FRAME = 220;
const SMALLEST_FRAME = 24;
const MOST_CATEGORIES = 50;
/** Margins depend on ticks and wrapping, which depend on the frame that the margins leave. */
const ROUNDS = 3;

export interface GridRequest {
  panels: Panel[];
  columns: number;
  left: number;
  top: number;
  width: number;
  /** Absent when the height should follow the width. */
  height?: number;
  /** The room to leave under each panel's axes. */
  footers: number[];
}

export interface GridPanel {
  panel: Panel;
  ranges: Ranges;
  axes: AxesLayout;
  frame: Frame;
  /** Where its footer goes. */
  footer: Omit<Box, 'bottom'>;
}

export function cellWidthOf(width: number, columns: number): number {
  return (width + PANEL_GAP) / columns - PANEL_GAP;
}

export function layOutGrid(
  request: GridRequest,
  measure: Measure,
): { panels: GridPanel[]; bottom: number } {
  const { panels, columns, footers } = request;
  const ranges = panels.map(fullRanges);
  const cellWidth = cellWidthOf(request.width, columns);
  const natural = naturalHeight(panels, cellWidth);
  let plot = { width: 0.8 * cellWidth, height: natural };
  for (let round = 1; ; round++) {
    const cell = { width: cellWidth, height: plot.height + 40 };
    const axes = panels.map((panel, i) => layOutAxes(panel, ranges[i], { cell, plot }, measure));
    const across = axes.map(({ margins }) => [margins.left, margins.right]);
    const down = axes.map(({ margins }, i) => [margins.top, margins.bottom, footers[i]]);
    const xs = new Tracks(across, (i) => i % columns);
    const ys = new Tracks(down, (i) => Math.floor(i / columns));
    const width = xs.frameSize(request.width);
    const height = request.height === undefined ? natural : ys.frameSize(request.height);
    if (!(Math.min(width, height) >= SMALLEST_FRAME)) {
      const remedy = width < height ? 'wider, or give it fewer columns' : 'taller';
      throw new InputError(`The figure is too small for its panels and labels. Make it ${remedy}.`);
    }
    plot = { width, height };
    if (round === ROUNDS) {
      const placed = panels.map((panel, i): GridPanel => {
        const [left, top] = [request.left + xs.start(i, width), request.top + ys.start(i, height)];
        const box = { left, top, right: left + width, bottom: top + height };
        const [before, after] = xs.margins(i);
        axes[i].margins.left = before;
        return {
          panel,
          ranges: ranges[i],
          axes: axes[i],
          frame: frameOf(panel, ranges[i], box),
          footer: {
            left: left - before,
            right: box.right + after,
            top: box.bottom + ys.margins(i)[1],
          },
        };
      });
      return { panels: placed, bottom: request.top + ys.length(height) };
    }
  }
}

/** Tall enough for a line of text beside each category. */
function naturalHeight(panels: Panel[], width: number): number {
  const categories = Math.max(0, ...panels.map((panel) => panel.y.categories?.length ?? 0));
  const listed = Math.min(categories, MOST_CATEGORIES) * LINE_SPACING * PRINT.textSize;
  return Math.max(Math.min(ASPECT * width, TALLEST_FRAME), listed, 60);
}

/** The columns, or the rows. Each has the largest of its panels' margins: one before, the rest after. */
class Tracks {
  private readonly widest: number[][] = [];

  constructor(
    margins: number[][],
    private readonly trackOf: (panel: number) => number,
  ) {
    margins.forEach((own, panel) => {
      const others = this.widest[trackOf(panel)] ?? own;
      this.widest[trackOf(panel)] = own.map((margin, k) => Math.max(margin, others[k]));
    });
  }

  margins(panel: number): number[] {
    return this.widest[this.trackOf(panel)];
  }

  /** From the start of the first track to the end of the first `count`. */
  length(frameSize: number, count = this.widest.length): number {
    const margins = this.widest.slice(0, count).flat();
    return margins.reduce((a, b) => a + b, count * (frameSize + PANEL_GAP) - PANEL_GAP);
  }

  frameSize(length: number): number {
    return (length - this.length(0)) / this.widest.length;
  }

  start(panel: number, frameSize: number): number {
    return this.length(frameSize, this.trackOf(panel)) + PANEL_GAP + this.margins(panel)[0];
  }
}
