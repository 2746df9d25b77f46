/** A file's bytes, unpacked if it is gzipped. */
import { closeSync, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Transform } from 'node:stream';
import { InputError } from '../../model/core/errors';
import { fileError } from '../file-error';

const PIECE_BYTES = 1 << 18;

const FILE_FAULTS = new Map([
  ['ENOENT', 'there is no such file. Check the path'],
  ['ENOTDIR', 'there is no such file. Check the path'],
  ['EISDIR', 'it is a folder. Name a file in it'],
  ['EACCES', 'permission is denied. Check who may read it'],
  ['EPERM', 'permission is denied. Check who may read it'],
  ['EBUSY', 'another program has locked it. Close it there'],
]);

function unreadable(file: string, error: unknown): InputError {
  if (error instanceof InputError) {
    return error;
  }
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (code.startsWith('Z_')) {
    return damaged(file, 'gzip file', error);
  }
  return new InputError(`Cannot read ${file}: ${FILE_FAULTS.get(code) ?? message}.`, {
    code: 'unreadable-file',
    places: [{ file }],
  });
}

/** For what a format's library throws. */
export function damaged(file: string, kind: string, error: unknown): InputError {
  const cause = (error instanceof Error ? error.message : String(error)).slice(0, 200);
  const message = `this ${kind} is damaged or cut short (${cause}). Save or copy it again.`;
  return fileError(file, 'damaged-file', message);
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

interface Source {
  /** Writes some bytes and says how many: none at the end. */
  fill(into: Buffer): number | Promise<number>;
  /** How many of the file's own bytes have been used. */
  position(): number;
  close(): void;
}

/** Bytes in order. It never goes back, so the file may be a pipe. */
export class ByteStream {
  /** Taken from the source, but not yet read. */
  private held: Buffer = Buffer.alloc(0);
  /** What `held` lies in. */
  private room: Buffer = this.held;

  constructor(
    readonly file: string,
    private readonly source: Source,
    readonly isPacked = false,
  ) {}

  get position(): number {
    return this.source.position();
  }

  /** Fills `into`, unless the bytes end first. Gives their number. */
  async read(into: Buffer): Promise<number> {
    let length = this.held.copy(into);
    this.skip(length);
    try {
      for (let more = 1; more > 0 && length < into.length; length += more) {
        more = await this.source.fill(into.subarray(length));
      }
    } catch (error) {
      throw unreadable(this.file, error);
    }
    return length;
  }

  /** The next bytes, which remain to be read. They are fewer only at the end, and last until the next look. */
  async peek(length: number): Promise<Buffer> {
    if (this.held.length < length) {
      // Room that is not written to takes no memory, whereas each outgrown buffer lingers.
      const size = length < PIECE_BYTES ? length : 8 * length;
      const room = length <= this.room.length ? this.room : Buffer.allocUnsafe(size);
      const filled = await this.read(room.subarray(0, length));
      this.room = room;
      this.held = room.subarray(0, filled);
    }
    return this.held.subarray(0, length);
  }

  /** Passes over bytes that `peek` has given. */
  skip(length: number): void {
    this.held = this.held.subarray(length);
    if (this.held.length === 0) {
      this.held = this.room = Buffer.alloc(0);
    }
  }

  async *pieces(size = PIECE_BYTES): AsyncGenerator<Buffer, void> {
    for (;;) {
      const piece = Buffer.allocUnsafe(size);
      const length = await this.read(piece);
      if (length === 0) {
        return;
      }
      yield piece.subarray(0, length);
    }
  }

  /** What a transform makes of the rest. Text comes out as UTF-8. */
  async through(transform: Transform, isPacked = this.isPacked): Promise<ByteStream> {
    const { pipeline } = await import('node:stream');
    // Small pieces keep `position` close to what has come out. An error is reported by `next`.
    const output: AsyncIterable<Buffer | string> = pipeline(
      this.pieces(1 << 15),
      transform,
      () => undefined,
    );
    const pieces = output[Symbol.asyncIterator]();
    let piece: Buffer = Buffer.alloc(0);

    const fill = async (into: Buffer): Promise<number> => {
      if (piece.length === 0) {
        const { value = '' } = await pieces.next();
        piece = typeof value === 'string' ? Buffer.from(value) : value;
      }
      const length = piece.copy(into);
      piece = piece.subarray(length);
      return length;
    };
    const close = (): void => {
      transform.destroy();
      this.close();
    };
    const position = (): number => this.position;
    return new ByteStream(this.file, { fill, position, close }, isPacked);
  }

  close(): void {
    this.source.close();
  }
}

/** It does not wait on the event loop, which would take a tenth of the time, and is not the editor's. */
function fileSource(file: string): Source {
  let descriptor: number | undefined;
  let position = 0;
  let closed = false;
  return {
    fill(into) {
      const length = closed ? 0 : readSync((descriptor ??= openSync(file, 'r')), into);
      position += length;
      return length;
    },
    position: () => position,
    close() {
      if (descriptor !== undefined && !closed) {
        closeSync(descriptor);
      }
      closed = true;
    },
  };
}

/** Runs a step in opening a file, which is closed if the step fails. */
export async function closingOnError<Result>(
  bytes: ByteStream,
  step: () => Promise<Result>,
): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    bytes.close();
    throw error;
  }
}

export function openBytes(file: string): Promise<ByteStream> {
  const bytes = new ByteStream(file, fileSource(file));
  return closingOnError(bytes, async () => {
    if ((await bytes.peek(2)).toString('latin1') !== '\x1f\x8b') {
      return bytes;
    }
    const { createGunzip } = await import('node:zlib');
    return bytes.through(createGunzip({ chunkSize: PIECE_BYTES }), true);
  });
}
