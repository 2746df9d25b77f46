/** From a path to text, a piece at a time: a large table is longer than the longest string. */
import { closeSync, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { DecodeStream, getEncoding } from 'encoding-sniffer';
import { InputError } from '../../model/errors';

/** Small enough to stay in the processor's cache, and in V8's young generation. */
const PIECE_BYTES = 1 << 16;

const FILE_FAULTS = new Map([
  ['ENOENT', 'there is no such file. Check the path'],
  ['ENOTDIR', 'there is no such file. Check the path'],
  ['EISDIR', 'it is a folder. Name a file in it'],
  ['EACCES', 'permission is denied. Check who may read it'],
  ['EPERM', 'permission is denied. Check who may read it'],
  ['EBUSY', 'another program has locked it. Close it there'],
]);

/** An error whose message starts with the file's name, and with the line if one is given. */
export function fileError(file: string, code: string, message: string, line?: number): InputError {
  const where = line === undefined ? basename(file) : `${basename(file)}, line ${line}`;
  return new InputError(`${where}: ${message}`, { code, places: [{ file, line }] });
}

function unreadable(file: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`Cannot read ${file}: ${FILE_FAULTS.get(code) ?? message}.`, {
    code: 'unreadable-file',
    places: [{ file }],
  });
}

interface FileState {
  /** In bytes; 0 for a pipe. */
  size: number;
  /** Differs once the file has been written to or replaced. */
  stamp: string;
}

export async function fileState(file: string): Promise<FileState> {
  try {
    const stats = await stat(file);
    return stats.isFile()
      ? { size: stats.size, stamp: [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join() }
      : { size: 0, stamp: 'stream' };
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** The decoder passes over a name that it does not know, which would leave a typo unnoticed. */
function checkEncodingName(name: string): void {
  const resolve = (defaultEncoding: string): string =>
    getEncoding(new Uint8Array(), { userEncoding: name, defaultEncoding });
  if (resolve('utf-8') !== resolve('windows-1252') || resolve('utf-8') === 'replacement') {
    throw new InputError(
      `There is no encoding called "${name}". Try utf-8, windows-1252, utf-16le, shift_jis or gbk.`,
      { code: 'bad-encoding' },
    );
  }
}

/** Without waiting on the event loop, which took a tenth of the time. It never runs in the editor's. */
function* readBytes(file: string): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    for (;;) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const length = readSync(descriptor, piece);
      if (length === 0) {
        return;
      }
      yield piece.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export async function* readText(file: string, encoding = 'utf-8'): AsyncGenerator<string, void> {
  checkEncodingName(encoding);
  try {
    yield* pipeline(
      Readable.from(readBytes(file), { objectMode: false }),
      new DecodeStream({ userEncoding: encoding }),
      () => undefined, // An error also ends the iteration, and is reported there.
    );
  } catch (error) {
    throw unreadable(file, error);
  }
}

export function countOccurrences(text: string, part: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf(part, from); at >= 0 && at < to; at = text.indexOf(part, at + 1)) {
    count++;
    if (at === to - 1) {
      break;
    }
  }
  return count;
}

/** Refuses binary data, and bytes that the decoder had to replace. `line` is where `text` starts. */
export function checkText(file: string, text: string, line: number, newline: string): void {
  const lineAt = (index: number): number => line + countOccurrences(text, newline, 0, index);
  const zero = text.indexOf('\0');
  if (zero >= 0) {
    throw fileError(
      file,
      'binary-file',
      'this is binary data, not text. Save a workbook or an R, NumPy or MATLAB file as CSV, ' +
        'and unpack a compressed one. For UTF-16 text, use --encoding utf-16le.',
      lineAt(zero),
    );
  }
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0) {
    throw fileError(
      file,
      'bad-encoding',
      'some bytes are not valid in the encoding, which is UTF-8 unless another is named. ' +
        'Save the file as UTF-8, or name its encoding, such as --encoding windows-1252.',
      lineAt(replaced),
    );
  }
}
