import { isFaceted } from '../model/figure/facets';
import type { Label, Panel, Rule, Series } from '../model/figure/figure';
import { plainText } from '../model/figure/label';
import { drawMarker, type ShapeSurface } from './marks';
import {
  bandPaint,
  barPaint,
  cellPaint,
  linePaint,
  linkPaint,
  markerLook,
  rulePaint,
} from './paints';
import { corners } from './surface';
import { PRINT, type Theme } from './theme';

/** A line, its band and its points make one entry when they share a label and a colour. */
export interface LegendEntry {
  label: Label;
  marks: (Series | Rule)[];
}

export interface Legends {
  shared: LegendEntry[];
  /** One list for each panel. */
  own: LegendEntry[][];
}

/** In text sizes. */
export const SWATCH_WIDTH = 2.2;
const SHADES = 8;

/** Facets have one legend, as do panels of which one explains them all. Otherwise each has its own. */
export function legendsOf(panels: Panel[]): Legends {
  if (isFaceted({ panels })) {
    return { shared: entriesOfAll(panels), own: panels.map(() => []) };
  }
  const own = panels.map(entriesOf);
  const meanings = (entries: LegendEntry[]): number =>
    new Set(entries.map((entry) => plainText(entry.label) + lookOf(entry))).size;
  const all = meanings(own.flat());
  const shared = own.find((entries) => meanings(entries) === all);
  return shared ? { shared, own: panels.map(() => []) } : { shared: [], own };
}

/** What was simulated comes first, whichever panel it first appears in. */
function entriesOfAll(panels: Panel[]): LegendEntry[] {
  const entries = entriesOf({
    series: panels.flatMap(({ series }) => series),
    rules: panels.flatMap(({ rules = [] }) => rules),
  });
  const isColoured = ({ marks }: LegendEntry): boolean => typeof marks[0].colour === 'number';
  return [...entries.filter(isColoured), ...entries.filter((entry) => !isColoured(entry))];
}

/** Equal for entries whose swatches look the same. */
export function lookOf(entry: LegendEntry): string {
  const shapes: unknown[] = [];
  const record = (...shape: unknown[]): void => void shapes.push(shape);
  drawSwatch({ line: record, polygon: record, circle: record }, entry, 0, 0, PRINT);
  return JSON.stringify(shapes);
}

function entriesOf(panel: Pick<Panel, 'series' | 'rules'>): LegendEntry[] {
  const entries = new Map<string, LegendEntry>();
  const kindOf = (mark: Series | Rule): string => ('kind' in mark ? mark.kind : 'line');
  for (const mark of [...panel.series, ...(panel.rules ?? [])]) {
    const label = labelOf(mark);
    if (label !== undefined) {
      const key = `${mark.colour} ${plainText(label)}`;
      const entry = entries.get(key) ?? { label, marks: [] };
      entries.set(key, entry);
      if (!entry.marks.some((other) => kindOf(other) === kindOf(mark))) {
        entry.marks.push(mark);
      }
    }
  }
  return [...entries.values()];
}

function labelOf(mark: Series | Rule): Label | undefined {
  if ('shade' in mark && mark.shade !== undefined) {
    return [mark.shade, ', from 0 to 1'].flat();
  }
  return mark.legend;
}

/** `y` is the swatch's middle. */
export function drawSwatch(
  surface: ShapeSurface,
  entry: LegendEntry,
  left: number,
  y: number,
  theme: Theme,
): void {
  const width = SWATCH_WIDTH * theme.textSize;
  const right = left + width;
  const block = { left, right, top: y - 0.4 * theme.textSize, bottom: y + 0.4 * theme.textSize };
  for (const mark of entry.marks) {
    if (!('kind' in mark)) {
      surface.line([left, y, right, y], rulePaint(mark, theme));
    } else if (mark.kind === 'line') {
      // One faint line stands for a bundle of them, which looks darker.
      const opacity = Math.max(0.8, mark.opacity ?? 1);
      surface.line([left, y, right, y], linePaint({ ...mark, opacity }, theme));
      if (mark.marker) {
        drawMarker(surface, left + width / 2, y, markerLook(mark, theme));
      }
    } else if (mark.kind === 'points' && mark.marker === 'cap') {
      const [x, look] = [left + width / 2, markerLook(mark, theme)];
      const { stroke, width: thickness } = look.paint;
      surface.line([x, block.top, x, block.bottom], { stroke, width: thickness });
      [block.top, block.bottom].forEach((end) => drawMarker(surface, x, end, look));
    } else if (mark.kind === 'links') {
      // Its strongest link, so that the legend is a key to the widths.
      const strongest = Math.max(...Array.from(mark.value, Math.abs));
      surface.line([left, y, right, y], linkPaint(mark, strongest, theme));
    } else if (mark.kind === 'points') {
      drawMarker(surface, left + width / 2, y, markerLook(mark, theme));
    } else if (mark.kind === 'cells') {
      for (let i = 0; i < SHADES; i++) {
        const shade = { ...block, left: left + (width * i) / SHADES };
        surface.polygon(corners(shade), cellPaint(mark, i / (SHADES - 1), theme));
      }
    } else {
      const paint = mark.kind === 'band' ? bandPaint(mark, theme) : barPaint(mark, theme);
      surface.polygon(corners(block), paint);
    }
  }
}
