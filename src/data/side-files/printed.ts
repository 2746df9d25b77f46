/** A sparse matrix as R prints it at the console: in blocks of columns, with dots for zeros. */
import type { Place } from '../../model/core/errors';
import { countOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { fileError } from '../file-error';
import { parseNumber } from '../formats/numbers';
import { readText } from '../formats/text/decode';

const BANNER = /^\W*(\d+) x (\d+) sparse Matrix of class "+\w+"/m;
/** What R Markdown and reprex put before each line of output. */
const KNITTED = /^#[#>]( |$)/;
const REMEDY = 'Save it with write.csv(as.matrix(coef(fit)), file) instead.';

export interface LabelledColumn {
  label: string;
  values: ArrayLike<number>;
  place(row: number): Place;
}

export interface LabelledColumns {
  rowLabels: string[] | null;
  columns: LabelledColumn[];
  notices?: Notice[];
}

interface Line {
  words: string[];
  number: number;
}

async function readIfPrinted(file: string): Promise<string | undefined> {
  let text = '';
  for await (const piece of readText(file)) {
    // A web page or a notebook pads with non-breaking spaces.
    text += piece.replaceAll('\u00a0', ' ');
    if (text.length > 1000 && !BANNER.test(text.slice(0, 1000))) {
      return undefined;
    }
  }
  return BANNER.test(text) ? text : undefined;
}

function valueOf(word: string): number {
  return word === '.' ? 0 : parseNumber(word, '.');
}

/** A name may hold spaces and end in a number, so a block is as wide as its shortest run of values. */
function countValues(rows: readonly Line[]): number {
  const run = ({ words }: Line): number =>
    words.length -
    1 -
    Math.max(
      0,
      words.findLastIndex((word) => !Number.isFinite(valueOf(word))),
    );
  const widths = rows.map(run);
  return widths.reduce((least, width) => Math.min(least, width));
}

function readBlock(file: string, header: Line, rows: readonly Line[]): LabelledColumns {
  const width = countValues(rows);
  if (width === 0) {
    const row =
      rows.find(({ words }) => words.length < 2 || !Number.isFinite(valueOf(words.at(-1) ?? ''))) ??
      rows[0];
    const message = `${quoted(row.words.join(' '))} is not a name followed by numbers. ${REMEDY}`;
    throw fileError(file, 'stray-text', message, row.number);
  }
  const columns = Array.from({ length: width }, (_, j): LabelledColumn => ({
    label: header.words.length === width ? header.words[j] : '',
    values: rows.map(({ words }) => valueOf(words[words.length - width + j])),
    place: (i) => ({ file, line: rows[i].number, column: j + 2 }),
  }));
  return { rowLabels: rows.map(({ words }) => words.slice(0, -width).join(' ')), columns };
}

/** Undefined if the file does not start with R's line about the matrix. */
export async function readPrintedMatrix(file: string): Promise<LabelledColumns | undefined> {
  const text = await readIfPrinted(file);
  if (text === undefined) {
    return undefined;
  }
  const [rowCount, columnCount] = (BANNER.exec(text) ?? []).slice(1).map(Number);
  const all = text.split(/\r*\n|\r/).map((line) => line.replace(KNITTED, ''));
  const start = all.findIndex((line) => BANNER.test(line)) + 1;
  // Lines of names may be blank, so blocks are found from their first row's label.
  const lines = all
    .map((line, index) => ({ words: line.trim().split(/\s+/), number: index + 1 }))
    .slice(start)
    .filter(({ words }) => words[0] !== '' && words[0] !== '[[' && words[0] !== '>');
  const isHeader = ({ number }: Line): boolean =>
    /^\s/.test(all[number - 1]) && !/^\s*\[\d+,\]/.test(all[number - 1]);

  const blocks: LabelledColumns[] = [];
  for (let at = 0; at < lines.length; at += rowCount) {
    const named =
      isHeader(lines[at]) || lines[at].words.every((word) => Number.isNaN(valueOf(word)));
    const header = named ? lines[at++] : { words: [], number: 0 };
    if (rowCount === 0 || at + rowCount > lines.length) {
      break;
    }
    blocks.push(readBlock(file, header, lines.slice(at, at + rowCount)));
  }
  const columns = blocks.flatMap((block) => block.columns);
  const labels = blocks.map(({ rowLabels }) => rowLabels?.join('\n'));
  if (columns.length !== columnCount || new Set(labels).size !== 1) {
    const size = `${countOf(rowCount, 'row')} and ${countOf(columnCount, 'column')}`;
    throw fileError(file, 'cut-short', `the print-out does not show its ${size}. ${REMEDY}`, start);
  }
  const { rowLabels } = blocks[0];
  return { rowLabels: rowLabels?.[0] === '[1,]' ? null : rowLabels, columns };
}
