/** Parquet files, a few columns at a time. */
import { open as openHandle } from 'node:fs/promises';
import {
  type AsyncBuffer,
  type ColumnData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  type RowGroup,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import * as z from 'zod';
import { quoted } from '../../../model/core/format';
import type { Monitor } from '../../../model/core/monitor';
import type { ReadOptions } from '../../../model/data/data-options';
import { fileError } from '../../file-error';
import { type ByteStream, damaged } from '../bytes';
import type { OpenFile } from '../format';
import { Grid } from '../grid';
import { cleanCell } from '../record';
import { checkStated, dateText, decoding, sizeOnDisk, writeColumn } from './cells';

const KIND = 'Parquet file';

/** How much is decoded at once. The library's work for each column grows with their number. */
const BATCH_CELLS = 1 << 18;
const BATCH_COLUMNS = 64;

/** pandas stores an index as last columns or, if it is a range, as a description. */
const rangeSchema = z.object({ name: z.unknown(), start: z.number(), step: z.number() });
const pandasSchema = z.object({ index_columns: z.array(z.union([z.string(), rangeSchema])) });

interface Columns {
  header: string[];
  /** By a column's name in the file. */
  fields: Map<string, number>;
  /** An index to be made up as the first field. */
  range?: z.infer<typeof rangeSchema>;
}

/** With the index first, as `to_csv` would write it, unless it only counts from 0. */
function arrangeColumns({ schema, key_value_metadata: notes }: FileMetaData): Columns {
  const described = notes?.find(({ key }) => key === 'pandas')?.value ?? '{}';
  const index = pandasSchema.safeParse(JSON.parse(described)).data?.index_columns ?? [];
  const range = index
    .filter((level) => typeof level !== 'string')
    .find(({ name, start, step }) => name !== null || start !== 0 || step !== 1);

  const stored = schema.slice(1).map(({ name }) => name);
  const levels = index.filter((level) => typeof level === 'string' && stored.includes(level));
  const names = [...(levels as string[]), ...stored.filter((name) => !levels.includes(name))];
  const made = range ? [String(range.name ?? '')] : [];
  const headingOf = (name: string, field: number): string => {
    const unnamed = field === 0 ? '' : `Unnamed: 0.${field}`;
    return /^__index_level_\d+__$/.test(name) ? unnamed : cleanCell(name);
  };
  return {
    header: [...made, ...names.map(headingOf)],
    fields: new Map(names.map((name, k) => [name, made.length + k])),
    range,
  };
}

function checkColumns(file: string, columns: SchemaElement[]): void {
  const nested = columns.find(
    (column) => column.num_children || column.repetition_type === 'REPEATED',
  );
  if (nested) {
    const message =
      `the column ${quoted(nested.name)} holds lists or records, and a cell holds one value. ` +
      'Save the table without it, or with a column for each of its parts.';
    throw fileError(file, 'nested-column', message);
  }
  const seen = new Set<string>();
  const repeated = columns.find(({ name }) => seen.size === seen.add(name).size);
  if (repeated) {
    const message = `two columns are called ${quoted(repeated.name)}. Give each a name of its own.`;
    throw fileError(file, 'duplicate-names', message);
  }
}

const UNITS_PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** The library leaves a time of day as a count, which would pass for a measurement, and bytes as bytes. */
function readable(
  { logical_type: logical, type }: SchemaElement,
  values: ArrayLike<unknown>,
): ArrayLike<unknown> {
  if (logical?.type === 'TIME') {
    const timeOf = (count: unknown): string =>
      dateText(new Date(Number(count) / UNITS_PER_MILLISECOND[logical.unit])).slice(11) ||
      '00:00:00';
    return Array.from(values, (count) => (count === null ? null : timeOf(count)));
  }
  if (type === 'FIXED_LEN_BYTE_ARRAY') {
    return Array.from(values, (value) =>
      value instanceof Uint8Array ? `0x${Buffer.from(value).toString('hex')}` : value,
    );
  }
  return values;
}

/** Some columns of a row group, read as if they were the whole file. */
async function readBatch(
  source: AsyncBuffer,
  whole: FileMetaData,
  group: RowGroup,
  [from, to]: [number, number],
): Promise<ColumnData[]> {
  const columns = whole.schema.slice(1 + from, 1 + to);
  const metadata: FileMetaData = {
    ...whole,
    num_rows: group.num_rows,
    schema: [{ ...whole.schema[0], num_children: columns.length }, ...columns],
    row_groups: [{ ...group, columns: group.columns.slice(from, to) }],
  };
  const chunks: ColumnData[] = [];
  await parquetRead({
    file: source,
    metadata,
    compressors,
    parsers: { jsonFromBytes: (bytes) => bytes && Buffer.from(bytes).toString() },
    onChunk: (chunk) => chunks.push(chunk),
  });
  return chunks;
}

async function readCells(
  source: AsyncBuffer,
  metadata: FileMetaData,
  { fields, range }: Columns,
  grid: Grid,
  monitor: Monitor,
): Promise<void> {
  const elements = new Map(metadata.schema.slice(1).map((element) => [element.name, element]));
  const cells = grid.rows * fields.size;
  let written = 0;
  let firstRow = 0;
  for (const group of metadata.row_groups) {
    const rows = Number(group.num_rows);
    const batch = Math.min(Math.ceil(BATCH_CELLS / rows), BATCH_COLUMNS);
    for (let from = 0; from < fields.size && rows > 0; from += batch) {
      monitor(written / cells);
      for (const chunk of await readBatch(source, metadata, group, [from, from + batch])) {
        const [element, field] = [elements.get(chunk.columnName), fields.get(chunk.columnName)];
        if (element && field !== undefined && firstRow + chunk.rowEnd <= grid.rows) {
          writeColumn(grid, firstRow + chunk.rowStart, field, readable(element, chunk.columnData));
          written += chunk.columnData.length;
        }
      }
    }
    firstRow += rows;
  }
  if (written !== cells) {
    throw damaged(grid.file, KIND, 'its columns do not have the length that it states');
  }
  for (let row = 0; range && row < grid.rows; row++) {
    grid.set(grid.indexOf(row, 0), range.start + row * range.step);
  }
}

export async function open(bytes: ByteStream, options: ReadOptions): Promise<OpenFile> {
  const { file } = bytes;
  const size = await sizeOnDisk(bytes, KIND);
  bytes.close();
  const handle = await openHandle(file);
  const source: AsyncBuffer = {
    byteLength: size,
    async slice(start, end = size) {
      const part = new Uint8Array(Math.min(end, size) - start);
      await handle.read(part, 0, part.length, start);
      return part.buffer;
    },
  };

  try {
    const metadata = await decoding(file, KIND, () =>
      parquetMetadataAsync(source, { geoparquet: false }),
    );
    checkColumns(file, metadata.schema.slice(1));
    const columns = await decoding(file, KIND, () => arrangeColumns(metadata));
    const { header } = columns;
    const [rows, width] = [Number(metadata.num_rows), header.length];
    checkStated(file, { rows, width, named: true }, options);

    async function read(_: unknown, monitor: Monitor): Promise<Grid> {
      const grid = new Grid(file, width, rows, options.transpose);
      grid.addRows(rows, 1);
      await decoding(file, KIND, () => readCells(source, metadata, columns, grid, monitor));
      return grid;
    }

    const close = (): Promise<void> => handle.close();
    return { origin: { format: 'parquet' }, records: [], columns: { width, header }, read, close };
  } catch (error) {
    await handle.close();
    throw error;
  }
}
