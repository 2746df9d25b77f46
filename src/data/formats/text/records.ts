/** From text to records of fields, as strings. */
import { type Arena, withArena } from '../../../numerics/arena';
import { kernels } from '../../../numerics/wasm';
import type { TextRecord } from '../format';
import { byteArray } from '../numbers';
import { cleanCell, JUDGED_AT_EACH_END, judgedPart } from '../record';

const LONG_ROW = 1000;

export interface Syntax {
  delimiter: string;
  /** With CRLF this is LF, and the CR is trimmed with the padding: files may mix the two. */
  newline: '\n' | '\r';
}

/** How often an ASCII character occurs in bytes of WebAssembly memory. */
export function occurrences(character: string, bytes: Buffer, from = 0, to = bytes.length): number {
  return kernels.countByte(bytes.byteOffset + from, bytes.byteOffset + to, character.charCodeAt(0));
}

/** What `cleanCell` may change: anything but ASCII with single spaces between its words. */
const UNCLEAN = /[^\0!-~](?<![!-~] (?=[!-~]))/;

/** The cells that a kernel has written, each ended by a zero byte. */
export function cellsIn(bytes: Buffer, from: number, to: number): string[] {
  if (from === to) {
    return [];
  }
  const joined = bytes.toString('utf8', from, to - 1);
  const fields = joined.split('\0');
  return UNCLEAN.test(joined) ? fields.map(cleanCell) : fields;
}

function abridge(bytes: Buffer): string[] {
  const count = occurrences('\0', bytes);
  if (count <= 2 * JUDGED_AT_EACH_END) {
    return cellsIn(bytes, 0, bytes.length);
  }
  let [firstEnd, lastStart] = [0, bytes.length];
  for (let k = 0; k < JUDGED_AT_EACH_END; k++) {
    firstEnd = bytes.indexOf(0, firstEnd) + 1;
    lastStart = bytes.lastIndexOf(0, lastStart - 2) + 1;
  }
  const between = new Array<string>(count - 2 * JUDGED_AT_EACH_END).fill('0');
  return cellsIn(bytes, 0, firstEnd).concat(between, cellsIn(bytes, lastStart, bytes.length));
}

/** Whether a record is long and no comment, and the cells at its ends match, the first aside. */
function isLongOf(cells: string[], pattern: RegExp): boolean {
  return (
    cells.length > LONG_ROW &&
    !/^[#!]/.test(cells[0]) &&
    judgedPart(cells).every((cell, k) => k === 0 || pattern.test(cell))
  );
}

interface SplitRecord {
  /** Where the next record starts. */
  next: number;
  lines: number;
  strayQuote: boolean;
  /** They must be asked for before the next record is split. */
  cells(): string[];
  /** The same at both ends, but with "0" for each cell between, and so with few new strings. */
  abridged(): string[];
}

/** Splits whole lines, which lie in WebAssembly memory. A thread uses one splitter at a time. */
export class Splitter {
  private readonly copied: Buffer;
  private readonly result: Int32Array;

  constructor(
    arena: Arena,
    private readonly text: Buffer,
    private readonly syntax: Syntax,
  ) {
    const delimiter = Buffer.from(syntax.delimiter);
    const { length } = delimiter;
    kernels.useSyntax(delimiter.readUIntLE(0, length), length, syntax.newline.charCodeAt(0));
    this.copied = byteArray(arena, text.length);
    this.result = arena.indices(2);
  }

  /** Nothing if the text ends within quotation marks. */
  recordAt(at: number): SplitRecord | undefined {
    const { text, copied, result } = this;
    const start = text.byteOffset;
    const end = kernels.splitRecord(
      start + at,
      start + text.length,
      copied.byteOffset,
      result.byteOffset,
    );
    if (end === 0) {
      return undefined;
    }
    const next = (end >>> 0) - start;
    return {
      next,
      lines: occurrences(this.syntax.newline, text, at, next),
      strayQuote: result[1] === 1,
      cells: () => cellsIn(copied, 0, result[0]),
      abridged: () => abridge(copied.subarray(0, result[0])),
    };
  }
}

/** The records of some whole lines that are not blank. It never fails, so a syntax can be tried out. */
export function splitRecords(lines: Buffer, syntax: Syntax, firstLine = 1): TextRecord[] {
  return withArena((arena) => {
    const text = byteArray(arena, lines.length);
    lines.copy(text);
    const splitter = new Splitter(arena, text, syntax);
    const records: TextRecord[] = [];
    let isBelowFullRow = false;
    for (let at = 0, line = firstLine; at < text.length;) {
      const record = splitter.recordAt(at);
      if (record === undefined) {
        break;
      }
      // Numbers below a full row are no header, and data are judged by their ends.
      const abridged = isBelowFullRow ? record.abridged() : [];
      const cells: string[] = isLongOf(abridged, /^[-+]?[\d.]/) ? abridged : record.cells();
      isBelowFullRow ||= isLongOf(cells, /./);
      if (cells.some((cell) => cell !== '')) {
        records.push({ cells, line, quotes: occurrences('"', text, at, record.next) });
      }
      at = record.next;
      line += record.lines;
    }
    return records;
  });
}
