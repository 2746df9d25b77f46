/** An experiment's table as LaTeX, Markdown or CSV. */
import { escapeMarkdown, markdownRow } from '../../model/core/report';
import { isPlainMean, type Summary } from '../../model/experiment/summary';
import {
  flatTable,
  headingsOf,
  type MeasureTable,
  startsBlock,
  type TableCell,
  type TableFormat,
} from '../../model/experiment/table';
import { parseLabel, plain } from '../../model/figure/label';
import { type Cell, toCsv } from '../csv';
import { blankSeal, seal } from '../files/seal';
import { texLabel } from './tex-text';

function tex(typed: string): string {
  return texLabel(parseLabel(typed));
}

/** The braces keep a leading [ or * from being read as part of the last row's \\. */
function keyTex(typed: string): string {
  return tex(typed).replace(/^\s*[[*]/, '{$&}');
}

/** What is no plain mean is set in italics. */
function cellTex({ summary, value, remark }: TableCell): string[] {
  const isPlain = !summary || isPlainMean(summary);
  return [value, remark].map((text) => (isPlain ? tex(text) : `\\textit{${tex(text)}}`));
}

function texRow(cells: string[]): string {
  return `  ${cells.join(' & ')} \\\\`;
}

/** Each measure takes two of LaTeX's columns, so that means and their errors both line up. */
function headTex(table: MeasureTable): string[] {
  const { keyColumns } = table;
  const { upper, lower } = headingsOf(table);
  const across = (text: string, span = 1): string => `\\multicolumn{${2 * span}}{c}{${tex(text)}}`;
  let last = keyColumns.length;
  const rules = upper.flatMap(({ span }) => {
    const first = last + 1;
    last += 2 * span;
    return span > 1 ? [`\\cmidrule(lr){${first}-${last}}`] : [];
  });
  const upperRow = [
    ...keyColumns.map(() => ''),
    ...upper.map(({ text, span }) => across(text, span)),
  ];
  return [
    ...(upper.length > 0 ? [texRow(upperRow)] : []),
    ...(rules.length > 0 ? [`  ${rules.join('')}`] : []),
    texRow([
      ...keyColumns.map(({ heading }) => keyTex(heading)),
      ...lower.map((text) => across(text)),
    ]),
  ];
}

/** Tried in turn while the table is wider than the paper's text. */
const NARROWER = ['\\small\\tabcolsep=4pt\\relax', '\\footnotesize\\tabcolsep=3pt\\relax'];

/** No float, so that the paper keeps its own caption, label and placement. */
function tableLatex(table: MeasureTable, origin?: string): Buffer {
  const { keyColumns, columns, rows, notes } = table;
  const alignment = [
    ...keyColumns.map((_, k) => (typeof rows[0]?.keys[k] === 'number' ? 'r' : 'l')),
    ...columns.map(() => 'r@{\\ }l'),
  ];
  const body = rows.flatMap(({ keyTexts, sharedKeys, cells }, at) => [
    ...(startsBlock(table, at) ? ['  \\addlinespace'] : []),
    texRow([
      ...keyTexts.map((key, k) => (k < sharedKeys ? '' : keyTex(key))),
      ...cells.flatMap(cellTex),
    ]),
  ]);
  const tabular = [
    `\\begin{tabular}{${alignment.join(' ')}}`,
    '  \\toprule',
    ...headTex(table),
    '  \\midrule',
    ...body,
    '  \\bottomrule',
    '\\end{tabular}%',
  ];
  const measured = [
    '\\begingroup\\def\\lassotable{%',
    ...tabular,
    '}\\sbox0{\\lassotable}%',
    ...NARROWER.map((size) => `\\ifdim\\wd0>\\linewidth\\sbox0{${size}\\lassotable}\\fi`),
  ];
  const noted = [
    '\\begin{minipage}{\\wd0}\\box0',
    '\\smallskip\\footnotesize\\raggedright',
    ...notes.map((note) => `${tex(note)}\\par`),
    '\\end{minipage}%',
  ];
  const lines = [
    `% ${plain(table.description)} Needs \\usepackage{booktabs}.`,
    ...measured,
    ...(notes.length > 0 ? noted : ['\\usebox0%']),
    '\\endgroup%',
    `% ${blankSeal(origin)}\n`,
  ];
  return seal(lines.join('\n'));
}

function tableMarkdown(table: MeasureTable, origin?: string): Buffer {
  const text = (typed: string): string => escapeMarkdown(plain(typed));
  const { headings, rows } = flatTable(table);
  const grid = [
    headings.map(text),
    headings.map((_, k) => (typeof table.rows[0]?.keys[k] === 'string' ? '---' : '---:')),
    ...rows.map((row) => row.map(text)),
  ];
  const blocks = [
    grid.map(markdownRow).join('\n'),
    [table.description, ...table.notes].map(text).join(' '),
    `<!-- ${blankSeal(origin)} -->\n`,
  ];
  return seal(blocks.join('\n\n'));
}

/** `mean` and `se` hold plain means only. The others are there only if some row needs them. */
const CSV_FIELDS: Record<string, (summary: Summary) => Cell> = {
  mean: (summary) => (isPlainMean(summary) ? summary.mean : null),
  se: (summary) => (isPlainMean(summary) ? summary.se : null),
  atLeast: ({ bound }) => bound?.atLeast,
  atMost: ({ bound }) => bound?.atMost,
  reached: ({ conditional, count }) => conditional && count,
  meanWhereReached: ({ conditional, bound, mean }) => (conditional && !bound ? mean : undefined),
};

function tableCsv({ keyColumns, columns, rows }: MeasureTable): string {
  const fields = columns.flatMap(({ measure, isDifference }, at) =>
    Object.entries(CSV_FIELDS)
      .map(([field, read]) => ({
        name: [measure, ...(isDifference ? ['difference'] : []), field].join('_'),
        values: rows.map(({ cells }) => (cells[at].summary ? read(cells[at].summary) : undefined)),
        isAlways: field === 'mean' || field === 'se',
      }))
      .filter(({ values, isAlways }) => isAlways || values.some((value) => value !== undefined)),
  );
  return toCsv(
    [...keyColumns.map(({ name }) => name), 'replicates', ...fields.map(({ name }) => name)],
    rows.map(({ keys, replicates }, at) => [
      ...keys.map((key) => (typeof key === 'string' ? plain(key) : key)),
      replicates,
      ...fields.map(({ values }) => values[at]),
    ]),
  );
}

/** `origin` is a hash of what the table was made from. */
export function renderTable(
  table: MeasureTable,
  format: TableFormat,
  origin?: string,
): string | Buffer {
  return { tex: tableLatex, md: tableMarkdown, csv: tableCsv }[format](table, origin);
}
