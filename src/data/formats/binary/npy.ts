/** NumPy's arrays, a piece at a time. */
import { parse } from 'npyjs';
import { formatCount } from '../../../model/core/format';
import type { Monitor } from '../../../model/core/monitor';
import type { ReadOptions } from '../../../model/data/data-options';
import { fileError } from '../../file-error';
import { type ByteStream, damaged } from '../bytes';
import type { OpenFile } from '../format';
import { Grid } from '../grid';
import { bandRows } from '../limits';
import { cellOf, checkStated, decoding, writeColumn } from './cells';

const KIND = 'NumPy array';
const PIECE_CELLS = 1 << 16;

/** Booleans, whole numbers and floats, with the low byte first. The digit is their size. */
const PLAIN_TYPE = /'descr'\s*:\s*'[<|](?:b(?=1)|[iu]|f(?=[248]))([1248])'/;

/** The header ends with the first newline after its length, which takes at most 12 bytes with the rest. */
async function readHeader(bytes: ByteStream): Promise<Buffer> {
  const start = await bytes.peek(1 << 16);
  const length = start.indexOf('\n', 12) + 1;
  if (length === 0) {
    throw damaged(bytes.file, KIND, 'its header has no end');
  }
  bytes.skip(length);
  return start.subarray(0, length);
}

function itemSize(file: string, header: Buffer): number {
  const size = PLAIN_TYPE.exec(header.toString('latin1'))?.[1];
  if (size === undefined) {
    const message =
      'the array holds text, objects, records, complex or big-endian numbers. Save numbers with ' +
      'numpy.save(file, X.astype(float)), or a table with names as Parquet or CSV.';
    throw fileError(file, 'array-type', message);
  }
  return Number(size);
}

function writeRows(grid: Grid, row: number, values: ArrayLike<unknown>): void {
  const { width } = grid;
  const numbers = new Float64Array(values.length);
  const texts: number[] = [];
  for (let k = 0; k < values.length; k++) {
    const cell = cellOf(values[k]);
    if (typeof cell === 'number') {
      numbers[k] = cell;
    } else {
      texts.push(k);
    }
  }
  grid.writeRows(row, values.length / width, numbers);
  for (const k of texts) {
    grid.set(grid.indexOf(row + Math.floor(k / width), k % width), cellOf(values[k]));
  }
}

export async function open(bytes: ByteStream, options: ReadOptions): Promise<OpenFile> {
  const { file } = bytes;
  const header = await readHeader(bytes);
  const size = itemSize(file, header);
  const { shape, fortranOrder } = await decoding(file, KIND, () =>
    parse(Uint8Array.from(header).buffer),
  );
  if (shape.length > 2) {
    const message =
      `the array has ${shape.length} dimensions (${shape.map(formatCount).join(' × ')}), and a ` +
      'table has two. Save X.reshape(len(X), -1), or one slice of it.';
    throw fileError(file, 'array-shape', message);
  }
  const [rows = 1, width = 1] = shape;
  if (!Number.isInteger(rows * width) || rows < 0 || width < 0) {
    throw damaged(file, KIND, 'its header has no shape');
  }
  checkStated(file, { rows, width, named: false }, options);

  /** The library reads whatever follows a header, so it is given the header and the next piece. */
  async function next(count: number): Promise<ArrayLike<unknown>> {
    const piece = Buffer.alloc(header.length + count * size);
    if ((await bytes.read(piece.subarray(header.copy(piece)))) < count * size) {
      throw damaged(file, KIND, 'it ends before its last value');
    }
    const { data } = await decoding(file, KIND, () => parse(piece.buffer));
    return data as unknown as ArrayLike<unknown>;
  }

  async function read(_: unknown, monitor: Monitor): Promise<Grid> {
    const grid = new Grid(file, width, rows, options.transpose);
    grid.addRows(rows, 1);
    if (fortranOrder) {
      for (let field = 0; field < width; field++) {
        for (let row = 0; row < rows; row += PIECE_CELLS) {
          monitor(field / width);
          writeColumn(grid, row, field, await next(Math.min(PIECE_CELLS, rows - row)));
        }
      }
      return grid;
    }
    const band = bandRows(width);
    for (let row = 0; row < rows; row += band) {
      monitor(row / rows);
      writeRows(grid, row, await next(width * Math.min(band, rows - row)));
    }
    return grid;
  }

  return {
    origin: { format: 'npy' },
    records: [],
    columns: { width, header: null },
    read,
    close: async () => bytes.close(),
  };
}
