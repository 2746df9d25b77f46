/** Counts a text's lines before it is read, so that its grid has the right size or it is refused. */
import { formatCount } from '../../../model/core/format';
import type { Monitor } from '../../../model/core/monitor';
import { Arena } from '../../../numerics/arena';
import type { ByteStream } from '../bytes';
import type { RowPlan } from '../format';
import { checkCellCount, LONGEST_LINE, mostRowsOf, tooManyCells } from '../limits';
import { byteArray } from '../numbers';
import type { Head } from './head';
import { occurrences } from './records';

const PIECE_BYTES = 1 << 18;

/** Once this share of the limit is counted, a file is refused if it is on course for `EXCESS` times it. */
const TELLING_SHARE = 0.1;
const EXCESS = 1.25;
/** So few lines beyond the limit may be notes or blank. They are then counted as they are read. */
const MARGIN = 1.001;

/** The share of the first lines of data that are not empty. */
function filledShare({ sample, newline, line }: Head, dataLine: number): number {
  const start = sample.toString('latin1', 0, 1 << 20);
  const lines = start.split(newline).slice(dataLine - line, -1);
  return (1 + lines.filter((text) => text.trim() !== '').length) / (1 + lines.length);
}

/** How many rows to make room for. `bytes` are the whole text, from a file of `size` bytes. */
export async function countRows(
  bytes: ByteStream,
  size: number,
  head: Head,
  { width, dataLine }: RowPlan,
  monitor: Monitor,
): Promise<number> {
  const mostRows = mostRowsOf(width);
  const filled = filledShare(head, dataLine);
  const arena = new Arena();
  try {
    const piece = byteArray(arena, PIECE_BYTES);
    let lines = 1 - dataLine;
    let unended = false;
    // The reader refuses a line that is too long, so nothing beyond one needs room.
    for (let unbroken = 0; unbroken <= LONGEST_LINE; monitor(0)) {
      const length = await bytes.read(piece);
      if (length === 0) {
        break;
      }
      const found = occurrences(head.newline, piece, 0, length);
      lines += found;
      unbroken = found > 0 ? 0 : unbroken + length;
      unended = piece[length - 1] !== head.newline.charCodeAt(0);

      const expected = (lines * filled * size) / bytes.position;
      if (lines > TELLING_SHARE * mostRows && expected > EXCESS * mostRows) {
        const about = formatCount(Number(expected.toPrecision(2)));
        throw tooManyCells(bytes.file, `about ${about} rows of ${formatCount(width)} fields`);
      }
      checkCellCount(bytes.file, (lines * filled) / MARGIN - 2, width);
    }
    return Math.min(lines + Number(unended), mostRows);
  } finally {
    arena.release();
  }
}
