/** Facets on screen: a canvas for each, sized so that all their frames are equal. In pixels. */
import { arrange, type Arrangement } from '../model/figure/facets';
import type { Panel } from '../model/figure/figure';
import { fullRanges } from './scale';
import type { Box, Measure } from './surface';
import { Type } from './text';
import type { Theme } from './theme';
import { ticksOf } from './ticks';

/** Below this, a row holds fewer panels. Each then has a whole title, and needs more room. */
const NARROWEST_FRAME = 76;
const NARROWEST_TITLED = 130;
const WIDEST_FRAME = 460;
const ASPECT = 0.7;
const [LOWEST_FRAME, TALLEST_FRAME] = [90, 260];
/** For tick marks, and for the half of a number that stands out past the frame's end. */
const EDGE = 12;
const TOP = 8;

export interface FacetCanvases extends Arrangement {
  columns: number;
  /** Parallel to `panels`. The insets run from the canvas's edges to the frame. */
  canvases: { width: number; height: number; insets: Box }[];
}

function layOut(
  facets: Panel[],
  columns: number,
  room: number,
  theme: Theme,
  measure: Measure,
): FacetCanvases & { frameWidth: number } {
  const arrangement = arrange(facets, columns);
  const { panels, yLabel } = arrangement;
  const small = new Type(theme.textSize, measure);
  const large = new Type(theme.labelSize, measure);
  const cell = room / columns;
  const height = Math.round(Math.min(Math.max(ASPECT * (cell - 40), LOWEST_FRAME), TALLEST_FRAME));
  const depth = (lines: unknown[]): number => Math.ceil(large.lineHeight * lines.length);

  const leftOf = (panel: Panel): number => {
    const ticks = ticksOf(panel.y, fullRanges(panel).y, 'y', height / small.size);
    // Zooming in adds a digit.
    const numbers = small.widest(ticks.map(({ label }) => label)) + small.width('0');
    return EDGE + (panel.y.isBare ? 0 : numbers + depth(large.wrap(panel.y.label, height)));
  };
  const lefts = Array.from({ length: columns }, (_, column) =>
    Math.ceil(Math.max(...panels.filter((__, at) => at % columns === column).map(leftOf))),
  );
  const beside =
    (yLabel === undefined ? 0 : depth([yLabel]) + 4) +
    Math.max(...panels.map(({ sideTitle }) => depth(large.wrap(sideTitle, height - 10))));
  const free = lefts.reduce((rest, left) => rest - left - EDGE, room - beside);
  const frameWidth = Math.max(1, Math.floor(Math.min(free / columns, WIDEST_FRAME)));

  const canvases = panels.map(({ x }, at) => {
    const below = x.isBare ? 0 : small.size + 6 + depth(large.wrap(x.label, frameWidth));
    const insets = { left: lefts[at % columns], top: TOP, right: EDGE, bottom: TOP + below };
    return { insets, width: insets.left + frameWidth + EDGE, height: TOP + height + insets.bottom };
  });
  return { ...arrangement, columns, canvases, frameWidth };
}

/** With as many of the `wanted` columns as fit, and if possible a number that divides them. */
export function facetCanvases(
  facets: Panel[],
  wanted: number,
  room: number,
  theme: Theme,
  measure: Measure,
): FacetCanvases {
  for (let columns = wanted; ; columns--) {
    if (columns <= 2 || wanted % columns === 0 || facets.length % columns === 0) {
      const layout = layOut(facets, columns, room, theme, measure);
      const narrowest = columns === wanted ? NARROWEST_FRAME : NARROWEST_TITLED;
      if (columns === 1 || layout.frameWidth >= narrowest) {
        return layout;
      }
    }
  }
}
