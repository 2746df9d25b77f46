/** The first lines of a file, from which its layout is recognised. */
import type { ByteStream } from '../bytes';
import { LONGEST_LINE, longLineError } from '../limits';
import { checkText } from './decode';
import type { Syntax } from './records';

export interface Head {
  /** Whole lines, which remain to be read from the stream. */
  sample: Buffer;
  /** The first one's number. */
  line: number;
  newline: Syntax['newline'];
}

/** Long lines tell more each, so fewer are needed. */
const ENOUGH = [
  { length: 0, lines: 400 },
  { length: 1 << 16, lines: 16 },
  { length: 1 << 20, lines: 8 },
  { length: 1 << 22, lines: 6 },
  { length: 1 << 24, lines: 3 },
  { length: LONGEST_LINE, lines: 0 },
];

const FIRST_LOOK = 1 << 17;

function isEnough(length: number, lines: number): boolean {
  return ENOUGH.some((least) => length > least.length && lines >= least.lines);
}

/** Passes over whole lines until `done`. Gives where the rest starts, and how many were passed. */
function passLines(
  bytes: Buffer,
  newline: string,
  done: (at: number, lines: number) => boolean,
): { at: number; lines: number } {
  const byte = newline.charCodeAt(0);
  let at = 0;
  let lines = 0;
  for (let end = bytes.indexOf(byte); end >= 0 && !done(at, lines); end = bytes.indexOf(byte, at)) {
    at = end + 1;
    lines++;
  }
  return { at, lines };
}

function newlineOf(bytes: Buffer, ended: boolean): Syntax['newline'] {
  const [feeds, returns] = ['\n', '\r'].map(
    (newline) =>
      passLines(bytes.subarray(0, LONGEST_LINE), newline, (_, lines) => lines > 5000).lines,
  );
  // Python's csv module writes CR CR LF on Windows.
  return returns > 2 * feeds + 1 || (ended && feeds === 0) ? '\r' : '\n';
}

/** Looks at as much as shows the layout, having passed over `skip` lines. */
export async function readHead(stream: ByteStream, skip = 0): Promise<Head> {
  const { file } = stream;
  let settled: Syntax['newline'] | undefined;
  let line = 1;
  for (let length = FIRST_LOOK; ;) {
    const seen = await stream.peek(length);
    const ended = seen.length < length;
    const newline: Syntax['newline'] = settled ?? newlineOf(seen, ended);
    const bytes = ended ? Buffer.concat([seen, Buffer.from(newline)]) : seen;
    const skipping = line <= skip;
    const { at, lines } = passLines(bytes, newline, (passed, count) =>
      skipping ? line + count > skip : isEnough(passed, count),
    );
    // Binary data is named as such, though it may have no line or begin with no valid character.
    checkText(file, bytes.subarray(0, bytes.indexOf(0) + 1 || at), line, newline);

    if (skipping && lines > 0 && seen.length > 0) {
      stream.skip(at);
      line += lines;
      settled = newline;
    } else if (ended || (!skipping && isEnough(at, lines))) {
      return { sample: bytes.subarray(0, at), line, newline };
    } else if (length - at > LONGEST_LINE) {
      throw longLineError(file, line + lines);
    } else {
      length = Math.ceil(1.5 * length);
    }
  }
}
