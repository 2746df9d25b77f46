/** A sheet of an Excel workbook, as the records that its CSV would have. */
import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { formatCount, listOf, quoted } from '../../../model/core/format';
import type { Monitor } from '../../../model/core/monitor';
import { cellType } from '../../cell-text';
import { fileError } from '../../file-error';
import type { ByteStream } from '../bytes';
import { archiveError } from '../foreign';
import type { OpenFile, OpenOptions, RowPlan, TextRecord } from '../format';
import { Grid } from '../grid';
import { MOST_WORKBOOK_BYTES } from '../limits';
import { storedNumber } from '../numbers';
import { extent } from '../record';
import { cellOf, decoding, sizeOnDisk } from './cells';

const KIND = 'workbook';

/** The rows from which the layout is judged: at most so many, and fewer if they are long. */
const MOST_JUDGED_ROWS = 400;
const LEAST_JUDGED_ROWS = 16;
const JUDGED_CELLS = 10_000;

const MOST_OFFERED_SHEETS = 8;

type Row = unknown[];

interface Worksheet {
  name: string;
  rows: Row[];
}

function tooLarge(file: string, size: string): Error {
  const limit = `${MOST_WORKBOOK_BYTES / 1e6} MB`;
  const message = `the workbook takes ${size}, and the limit is ${limit} unpacked. Save the sheet as CSV.`;
  return fileError(file, 'too-large', message);
}

/** From the archive's directory, without unpacking anything. */
function checkArchive(file: string, archive: Buffer): void {
  const names: string[] = [];
  let unpacked = 0;
  unzipSync(archive, {
    filter({ name, originalSize }) {
      names.push(name);
      unpacked += name.endsWith('.xml') ? originalSize : 0;
      return false;
    },
  });
  if (!names.includes('xl/workbook.xml')) {
    throw archiveError(file, names);
  }
  if (unpacked > MOST_WORKBOOK_BYTES) {
    throw tooLarge(file, `${formatCount(Math.ceil(unpacked / 1e6))} MB unpacked`);
  }
}

async function readSheets(bytes: ByteStream): Promise<Worksheet[]> {
  const { file } = bytes;
  const size = await sizeOnDisk(bytes, KIND);
  if (size > MOST_WORKBOOK_BYTES) {
    const firstName = /^[^]{30}(.*?\.(npy|xml))?/.exec((await bytes.peek(200)).toString('latin1'));
    throw firstName?.[2] === 'xml'
      ? tooLarge(file, `${formatCount(Math.ceil(size / 1e6))} MB even packed`)
      : archiveError(file, [firstName?.[1] ?? '']);
  }
  const archive = await readFile(file);
  return decoding(file, 'workbook or zip archive', async () => {
    checkArchive(file, archive);
    // A sheet that is only a chart has no rows.
    const sheets = await readWorkbook(archive);
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data ?? [] }));
  });
}

/** A day is a fraction in a workbook, so its times are a little off. */
function contentOf(value: unknown): number | string {
  return cellOf(value instanceof Date ? new Date(1000 * Math.round(+value / 1000)) : value);
}

function textsOf(row: Row): string[] {
  return row.map((value) => String(contentOf(value)));
}

/** Notes and code books have words, and hardly a number. */
function holdsTable({ rows }: Worksheet): boolean {
  const isNumber = (value: unknown): boolean => cellType(String(contentOf(value))) === 'number';
  let numbers = 0;
  return rows.some((row) => row.some((value) => isNumber(value) && ++numbers > 2));
}

/** The one that was asked for, or the only one with a table. */
function chooseSheet(file: string, sheets: Worksheet[], options: OpenOptions): Worksheet {
  const wanted = options.sheet?.normalize().toLowerCase();
  const tables = sheets.filter(holdsTable);
  const chosen =
    wanted === undefined
      ? tables.length < 2 &&
        (tables.at(0) ?? sheets.find(({ rows }) => rows.length > 0) ?? sheets[0])
      : sheets.find(({ name }) => name.normalize().toLowerCase() === wanted);
  if (chosen) {
    return chosen;
  }
  const offered = (wanted === undefined ? tables : sheets).map(({ name }) => name);
  const names = listOf(offered.map(quoted), 20);
  const { sheetOption: option = 'sheet' } = options;
  if (option === null) {
    const message = `several sheets hold numbers: ${names}. Save the one that is meant as a file of its own.`;
    throw fileError(file, 'which-sheet', message);
  }
  const message =
    options.sheet === undefined
      ? `several sheets hold a table: ${names}. Say which to read.`
      : `there is no sheet called ${quoted(options.sheet)}. The workbook has ${names}.`;
  const remedies = offered
    .slice(0, MOST_OFFERED_SHEETS)
    .map((name) => ({ option, value: name, label: `Read ${quoted(name)}` }));
  throw fileError(file, 'which-sheet', message, undefined, remedies);
}

function firstRecords(rows: Row[], skip = 0): TextRecord[] {
  const fitting = JUDGED_CELLS / (rows.at(0)?.length ?? 1);
  const count = Math.min(Math.max(fitting, LEAST_JUDGED_ROWS), MOST_JUDGED_ROWS);
  const records: TextRecord[] = [];
  for (let index = skip; index < rows.length && records.length < count; index++) {
    const cells = textsOf(rows[index]);
    // A cell of text counts as quoted, so that names such as "1367" are known for names.
    const quotes = 2 * rows[index].filter((value) => typeof value === 'string').length;
    if (extent(cells) > 0) {
      records.push({ cells, line: index + 1, quotes });
    }
  }
  return records;
}

function storeRow(grid: Grid, row: Row, line: number, plan: RowPlan): void {
  grid.addRows(1, line);
  for (let field = 0; field < plan.width; field++) {
    const content = contentOf(row[field]);
    const mayBeNumber = typeof content === 'string' && !(field === 0 && plan.mayHaveLabels);
    const number = mayBeNumber ? storedNumber(content, plan.mark) : NaN;
    grid.set(grid.indexOf(grid.rows - 1, field), Number.isNaN(number) ? content : number);
  }
}

/** Whether a row needs no judging: it ends where the table does, and is no comment. */
function isPlain(row: Row, width: number): boolean {
  const end = row.findLastIndex((value) => value !== null) + 1;
  return end === width && !String(row[0]).startsWith('#');
}

export async function open(bytes: ByteStream, options: OpenOptions): Promise<OpenFile> {
  const { file } = bytes;
  const sheets = await readSheets(bytes);
  const { name, rows } = chooseSheet(file, sheets, options);

  async function read(plan: RowPlan, monitor: Monitor): Promise<Grid> {
    const grid = new Grid(file, plan.width, rows.length + 1 - plan.dataLine, options.transpose);
    for (let line = plan.dataLine; line <= rows.length; line++) {
      monitor(line / rows.length);
      const row = rows[line - 1];
      if (isPlain(row, plan.width) || plan.isRow(textsOf(row), line, grid.rows)) {
        storeRow(grid, row, line, plan);
      }
    }
    return grid;
  }

  return {
    origin: { format: 'xlsx', sheet: name, sheets: sheets.map((sheet) => sheet.name) },
    records: firstRecords(rows, options.skip),
    read,
    close: async () => bytes.close(),
  };
}
