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

const MOST_LINES = 300;

/** Long lines tell more each, so fewer are needed. Past the last length, the line is refused. */
const ENOUGH = [
  { length: 1 << 15, lines: 60 },
  { length: 1 << 19, lines: 8 },
  { length: 1 << 24, lines: 3 },
  { length: 1 << 26, lines: 0 },
];

/** Where the text after `count` lines starts, and how many lines there were, if fewer. */
function passLines(text: string, newline: string, count: number): { at: number; lines: number } {
  let at = 0;
  let lines = 0;
  for (
    let end = text.indexOf(newline);
    end >= 0 && lines < count;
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
  const isEnough = ({ length, lines }: (typeof ENOUGH)[number]): boolean =>
    text.length > length && counts[newline] - (line - 1) >= lines;

  while (!ended && !ENOUGH.some(isEnough)) {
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
      const { at, lines } = passLines(text, newline, skip + 1 - line);
      text = text.slice(at);
      line += lines;
    }
  }
  text = line <= skip && ended ? '' : text;
  const whole = ended ? text + newline : text;
  return { text, sample: whole.slice(0, passLines(whole, newline, MOST_LINES).at), line, newline };
}
