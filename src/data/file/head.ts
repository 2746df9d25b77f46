/** The first lines of a file, from which its layout is recognised. */
import type { Syntax } from './records';
import { checkText, countOccurrences } from './text';

export interface Head {
  /** All the text taken from the stream so far, from `line` on. */
  text: string;
  /** Its first whole lines. */
  sample: string;
  line: number;
  newline: Syntax['newline'];
}

/** Long lines tell more each, so fewer are needed. Past the last length, the line is refused. */
const ENOUGH = [
  { length: 0, lines: 400 },
  { length: 1 << 16, lines: 16 },
  { length: 1 << 20, lines: 8 },
  { length: 1 << 24, lines: 3 },
  { length: 1 << 26, lines: 0 },
];

function isEnough(length: number, lines: number): boolean {
  return ENOUGH.some((least) => length > least.length && lines >= least.lines);
}

/** Passes over whole lines until `done`. Gives where the rest starts, and how many were passed. */
function passLines(
  text: string,
  newline: string,
  done: (at: number, lines: number) => boolean,
): { at: number; lines: number } {
  let at = 0;
  let lines = 0;
  for (
    let end = text.indexOf(newline);
    end >= 0 && !done(at, lines);
    end = text.indexOf(newline, at)
  ) {
    at = end + 1;
    lines++;
  }
  return { at, lines };
}

/** Takes from `pieces` as much as shows the layout, having passed over `skip` lines. */
export async function readHead(
  file: string,
  pieces: AsyncIterator<string>,
  skip = 0,
): Promise<Head> {
  const counts = { '\n': 0, '\r': 0 };
  let newline: Syntax['newline'] = '\n';
  let text = '';
  let line = 1;
  let ended = false;

  while (!ended && !isEnough(text.length, counts[newline] - (line - 1))) {
    const next = await pieces.next();
    ended = next.done === true;
    const piece: string = next.done ? '' : next.value;
    const before = { ...counts };
    counts['\n'] += countOccurrences(piece, '\n');
    counts['\r'] += countOccurrences(piece, '\r');
    // Python's csv module writes CR CR LF on Windows.
    newline = counts['\r'] > 2 * counts['\n'] + 1 || (ended && counts['\n'] === 0) ? '\r' : '\n';
    checkText(file, piece, before[newline] + 1, newline);
    text += piece;
    if (line <= skip) {
      const { at, lines } = passLines(text, newline, (_, passed) => line + passed > skip);
      text = text.slice(at);
      line += lines;
    }
  }
  text = line <= skip && ended ? '' : text;
  const whole = ended ? text + newline : text;
  return { text, sample: whole.slice(0, passLines(whole, newline, isEnough).at), line, newline };
}
