/** Delimited text. */
import type { Monitor } from '../../../model/core/monitor';
import type { ReadOptions } from '../../../model/data/data-options';
import { fileError } from '../../file-error';
import { type ByteStream, closingOnError, fileState, openBytes } from '../bytes';
import type { OpenFile, RowPlan, TextRecord } from '../format';
import { Grid } from '../grid';
import { asUtf8 } from './decode';
import { delimiterOf } from './delimiters';
import { detectDelimiter } from './dialect';
import { type Head, readHead } from './head';
import { splitRecords } from './records';
import { readRows } from './rows';
import { countRows } from './size';

/** A pipe cannot be read twice, so its grid grows as it goes. */
async function expectRows(
  file: string,
  options: ReadOptions,
  head: Head,
  plan: RowPlan,
  monitor: Monitor,
): Promise<number | undefined> {
  const { size } = await fileState(file);
  if (size === 0) {
    return undefined;
  }
  let bytes = await openBytes(file);
  try {
    bytes = await asUtf8(bytes, options.encoding);
    return await countRows(bytes, size, head, plan, monitor);
  } finally {
    bytes.close();
  }
}

function splitHead(
  file: string,
  { sample, newline, line }: Head,
  options: ReadOptions,
): { delimiter: string; records: TextRecord[] } {
  const tried = new Map<string, TextRecord[]>();
  const split = (delimiter: string): TextRecord[] => {
    const records = tried.get(delimiter) ?? splitRecords(sample, { delimiter, newline }, line);
    tried.set(delimiter, records);
    return records;
  };
  const delimiter = delimiterOf(
    options.delimiter ?? detectDelimiter(sample, split, options.decimal),
  );
  const records = split(delimiter);
  if (records.length === 0 && sample.includes('"') && /[^\s",;]/.test(sample.toString())) {
    throw fileError(file, 'bad-quotes', 'a quotation mark is never closed. Close it.', line);
  }
  return { delimiter, records };
}

export async function open(raw: ByteStream, options: ReadOptions): Promise<OpenFile> {
  const { file } = raw;
  const bytes = await asUtf8(raw, options.encoding);
  return closingOnError(bytes, async () => {
    const head = await readHead(bytes, options.skip);
    const { delimiter, records } = splitHead(file, head, options);

    async function read(plan: RowPlan, monitor: Monitor): Promise<Grid> {
      const expected = await expectRows(file, options, head, plan, monitor);
      const grid = new Grid(file, plan.width, expected ?? 1, options.transpose);
      await readRows(
        bytes,
        head.line,
        { delimiter, newline: head.newline },
        plan,
        grid,
        (rows = 0) => monitor(expected ? Math.min(1, rows / expected) : undefined),
      );
      return grid;
    }

    const origin = { format: 'text' } as const;
    return { origin, records, delimiter, read, close: async () => bytes.close() };
  });
}
