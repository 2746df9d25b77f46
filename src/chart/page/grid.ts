/** Frames of one size in rows and columns, with room between them for their axes. */
import { InputError } from '../../model/core/errors';
import { isFaceted } from '../../model/figure/facets';
import type { Panel } from '../../model/figure/figure';
import { layOutAxes, type AxesLayout, type Size } from './axes';
import { frameOf, fullRanges, type Frame, type Ranges } from '../scale';
import type { Box, Measure } from '../surface';
import { LINE_SPACING } from '../text';
import { PRINT } from '../theme';

const PANEL_GAP = 8;
const FACET_GAP = 4;
/** A frame's height over its panel's whole width, when the figure states no height. */
const ASPECT = 0.62;
const TALLEST_FRAME = 220;
const SMALLEST_FRAME = 24;
/** Facets' frames fill more of their cells. They give up height, down to this, to fit a page. */
const FACET_ASPECT = 0.7;
const LOWEST_FACET = 45;
/** 190 mm, which leaves a journal's page room for the legend and a caption. */
const TALLEST_FACETS = 540;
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
  /** The height to leave under a panel's axes, for something of the given width. */
  footerHeight(panel: number, width: number): number;
}

export interface GridPanel {
  panel: Panel;
  ranges: Ranges;
  axes: AxesLayout;
  frame: Frame;
  footer: Omit<Box, 'bottom'>;
}

interface Fit {
  axes: AxesLayout[];
  columns: Tracks;
  rows: Tracks;
  /** Of every frame. */
  plot: Size;
}

export function layOutGrid(
  request: GridRequest,
  measure: Measure,
): { panels: GridPanel[]; bottom: number } {
  const ranges = request.panels.map(fullRanges);
  const guess = { width: 0.8 * cellWidth(request), height: naturalHeight(request) };
  let fit = fitAround(guess, request, ranges, measure);
  for (let round = 1; round < ROUNDS; round++) {
    fit = fitAround(fit.plot, request, ranges, measure);
  }

  const { axes, columns, rows, plot } = fit;
  const panels = request.panels.map((panel, i): GridPanel => {
    const left = request.left + columns.start(i, plot.width);
    const top = request.top + rows.start(i, plot.height);
    const box = { left, top, right: left + plot.width, bottom: top + plot.height };
    const [before, after] = columns.margins(i);
    return {
      panel,
      ranges: ranges[i],
      // The labels of a column's vertical axes line up.
      axes: { ...axes[i], margins: { ...axes[i].margins, left: before } },
      frame: frameOf(panel, ranges[i], box),
      footer: {
        left: left - before,
        right: box.right + after,
        top: box.bottom + rows.margins(i)[1],
      },
    };
  });
  return { panels, bottom: request.top + rows.length(plot.height) };
}

/** The margins that frames of the expected size need, and the size that those margins leave. */
function fitAround(expected: Size, request: GridRequest, ranges: Ranges[], measure: Measure): Fit {
  const sizes = {
    cell: { width: cellWidth(request), height: expected.height + 40 },
    plot: expected,
  };
  const axes = request.panels.map((panel, i) => layOutAxes(panel, ranges[i], sizes, measure));

  const across = axes.map(({ margins }) => [margins.left, margins.right]);
  const columns = new Tracks(across, gapOf(request), (i) => i % request.columns);
  const width = usable(columns.frameSize(request.width), 'wider, or give it fewer columns');

  const down = axes.map(({ margins }, i) => {
    const [before, after] = columns.margins(i);
    return [margins.top, margins.bottom, request.footerHeight(i, before + width + after)];
  });
  const rows = new Tracks(down, gapOf(request), (i) => Math.floor(i / request.columns));
  const tallest = isFaceted(request)
    ? Math.max(rows.frameSize(TALLEST_FACETS), LOWEST_FACET)
    : Infinity;
  const height =
    request.height === undefined
      ? Math.min(naturalHeight(request), tallest)
      : rows.frameSize(request.height);
  return { axes, columns, rows, plot: { width, height: usable(height, 'taller') } };
}

function usable(length: number, remedy: string): number {
  if (length < SMALLEST_FRAME) {
    throw new InputError(`The figure is too small for its panels and labels. Make it ${remedy}.`);
  }
  return length;
}

function gapOf(request: GridRequest): number {
  return isFaceted(request) ? FACET_GAP : PANEL_GAP;
}

function cellWidth(request: GridRequest): number {
  return (request.width + gapOf(request)) / request.columns - gapOf(request);
}

/** Tall enough for a line of text beside each category. */
function naturalHeight(request: GridRequest): number {
  const { panels } = request;
  const categories = Math.max(0, ...panels.map((panel) => panel.y.categories?.length ?? 0));
  const listed = Math.min(categories, MOST_CATEGORIES) * LINE_SPACING * PRINT.textSize;
  const aspect = isFaceted(request) && request.columns > 2 ? FACET_ASPECT : ASPECT;
  return Math.max(Math.min(aspect * cellWidth(request), TALLEST_FRAME), listed, 60);
}

/** The columns, or the rows. Each has the largest of its panels' margins: one before, the rest after. */
class Tracks {
  private readonly widest: number[][] = [];

  constructor(
    margins: number[][],
    private readonly gap: number,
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
    return margins.reduce((a, b) => a + b, count * (frameSize + this.gap) - this.gap);
  }

  frameSize(length: number): number {
    return (length - this.length(0)) / this.widest.length;
  }

  start(panel: number, frameSize: number): number {
    return this.length(frameSize, this.trackOf(panel)) + this.gap + this.margins(panel)[0];
  }
}
