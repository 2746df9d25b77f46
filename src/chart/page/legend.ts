/** A legend on paper: rows of entries, outside the panels. */
import type { Label } from '../../model/figure/figure';
import { drawSwatch, SWATCH_WIDTH, type LegendEntry } from '../legend';
import type { Surface } from '../surface';
import { HALF_HEIGHT, LINE_SPACING, type Type } from '../text';
import { PRINT } from '../theme';

const TEXT_OFFSET = (SWATCH_WIDTH + 0.45) * PRINT.textSize;
const ENTRY_GAP = 1.3 * PRINT.textSize;
const SPACE_ABOVE = 4;

export interface LegendBlock {
  width: number;
  height: number;
  /** From the block's top left corner. */
  entries: { entry: LegendEntry; lines: Label[]; x: number; y: number }[];
}

/** A table with as few rows as fit in `room`, read across. */
export function layOutLegend(entries: LegendEntry[], room: number, type: Type): LegendBlock {
  if (entries.length === 0) {
    return { width: 0, height: 0, entries: [] };
  }
  const lines = entries.map((entry) => type.wrap(entry.label, room - TEXT_OFFSET));
  const widths = columnWidths(
    lines.map((wrapped) => TEXT_OFFSET + type.widest(wrapped) + ENTRY_GAP),
    room + ENTRY_GAP,
  );
  const block: LegendBlock = { width: sum(widths) - ENTRY_GAP, height: SPACE_ABOVE, entries: [] };
  for (let first = 0; first < entries.length; first += widths.length) {
    const row = lines.slice(first, first + widths.length);
    row.forEach((wrapped, column) => {
      const x = sum(widths.slice(0, column));
      block.entries.push({ entry: entries[first + column], lines: wrapped, x, y: block.height });
    });
    block.height += type.lineHeight * Math.max(1, ...row.map((wrapped) => wrapped.length)) + 1;
  }
  return block;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function columnWidths(entryWidths: number[], room: number): number[] {
  for (let rows = 1; ; rows++) {
    const widths = Array<number>(Math.ceil(entryWidths.length / rows)).fill(0);
    entryWidths.forEach((width, i) => {
      widths[i % widths.length] = Math.max(widths[i % widths.length], width);
    });
    if (widths.length === 1 || sum(widths) <= room) {
      return widths;
    }
  }
}

export function drawLegend(surface: Surface, block: LegendBlock, left: number, top: number): void {
  const size = PRINT.textSize;
  for (const { entry, lines, x, y } of block.entries) {
    const middle = top + y + 0.6 * size;
    drawSwatch(surface, entry, left + x, middle, PRINT);
    lines.forEach((label, line) =>
      surface.label({
        label,
        x: left + x + TEXT_OFFSET,
        y: middle + (HALF_HEIGHT + LINE_SPACING * line) * size,
        size,
        colour: PRINT.ink,
        align: 'start',
      }),
    );
  }
}
