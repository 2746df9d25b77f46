/** The size of the largest table, and how a larger one is recognised without reading it. */
import { open } from 'node:fs/promises';
import { formatCount } from '../../model/format';
import type { Head } from './head';
import type { Layout } from './layout';
import { countOccurrences, fileError } from './text';

export const MOST_CELLS = 50_000_000;
export const MOST_COLUMNS = 2_000_000;

const PROBES = 32;
const PROBE_BYTES = 1 << 18;
/** An estimate this close to the limit decides nothing: the rows are then counted as they come. */
const MARGIN = 1.02;

/** The limit is on the design, so a wide table has one field to spare for labels or a response. */
export function mostRowsOf(width: number): number {
  return Math.floor(MOST_CELLS / (width > 20 ? width - 1 : width));
}

export function tooManyCells(file: string, found: string): Error {
  const message = `the table has ${found}, and the limit is 50 million cells. Save fewer rows or columns.`;
  return fileError(file, 'too-large', message);
}

export function checkColumnCount(file: string, columns: number): void {
  if (columns > MOST_COLUMNS) {
    const message =
      `the table has ${formatCount(columns)} columns, and the limit is ` +
      `${formatCount(MOST_COLUMNS)}. Save fewer of them.`;
    throw fileError(file, 'too-large', message);
  }
}

/** The number of lines, from stretches spread over the file: its first rows may be unusually short. */
async function probeLines(file: string, size: number, newline: string): Promise<number> {
  const handle = await open(file);
  try {
    const buffer = Buffer.alloc(PROBE_BYTES);
    let bytes = 0;
    let lines = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const position = Math.floor((size * probe) / PROBES);
      const { bytesRead } = await handle.read(buffer, 0, PROBE_BYTES, position);
      const found = countOccurrences(buffer.toString('latin1', 0, bytesRead), newline);
      lines += found;
      bytes += found > 0 ? bytesRead : 0;
    }
    return bytes > 0 ? (size * lines) / bytes : Infinity;
  } finally {
    await handle.close();
  }
}

/** How many rows to make room for. Refuses a file that is clearly beyond `mostRows`. */
export async function expectRows(
  file: string,
  size: number,
  head: Head,
  layout: Layout,
  mostRows: number,
): Promise<number> {
  const lines = head.sample.split(head.newline).slice(layout.dataLine - head.line, -1);
  const filled = lines.filter((line) => line.trim() !== '').length;
  const length = lines.reduce((sum, line) => sum + line.length + 1, 0);
  const bodySize = Math.max(0, size - (head.sample.length - length));
  let rows = (bodySize * filled) / Math.max(1, length);
  if (rows > MARGIN * mostRows) {
    const probed = await probeLines(file, size, head.newline);
    rows = Math.min(rows, (probed * filled) / lines.length);
  }
  if (rows > MARGIN * mostRows + 1) {
    const about = formatCount(Number(rows.toPrecision(3)));
    throw tooManyCells(file, `about ${about} rows of ${formatCount(layout.width)} fields`);
  }
  // Room that is never written to takes no memory, whereas growing takes a copy.
  return Math.min(Math.ceil(1.5 * rows), mostRows) + 1;
}
