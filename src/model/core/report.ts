import type { Figure } from '../figure/figure';
import { formatCount, formatNumber } from './format';
import type { Notice } from './notice';

export type Cell = string | number;

export interface ReportTable {
  id: string;
  title: string;
  columns: string[];
  /** The most important first, and perhaps not all of them. */
  rows: Cell[][];
  /** How many rows there are in full. */
  total: number;
  /** The rows are the answer itself, so no format leaves any out. */
  inFull?: true;
}

/** A check or a list of discoveries in words, for the terminal, a tab and a document. All plain text. */
export interface Report {
  title: string;
  /** What was read. */
  subject: string;
  tone: 'good' | 'warning' | 'bad';
  headline: string;
  notices: Notice[];
  facts: [label: string, value: string][];
  figures: Figure[];
  tables: ReportTable[];
  /** What the answer assumes. */
  footnote: string;
  /** A paragraph for a paper. It includes the footnote, and takes its place in a document. */
  methods?: string;
}

/** More rows than anyone scrolls through; the JSON output has them all. */
const MOST_ROWS = 2000;

export function reportTable<Item>(
  heading: Pick<ReportTable, 'id' | 'title' | 'columns'>,
  items: readonly Item[],
  cells: (item: Item) => Cell[],
): ReportTable {
  return { ...heading, rows: items.slice(0, MOST_ROWS).map(cells), total: items.length };
}

export function shownRows({ rows, inFull }: ReportTable, most: number): Cell[][] {
  return inFull ? rows : rows.slice(0, most);
}

export function isNumericColumn({ rows }: ReportTable, column: number): boolean {
  return rows.some((row) => typeof row[column] === 'number');
}

/** The table's title, saying so when only its first `shown` rows follow. */
export function tableCaption({ title, total }: ReportTable, shown: number): string {
  return shown < total ? `${title} (${formatCount(shown)} of ${formatCount(total)})` : title;
}

export function escapeMarkdown(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, ' ').replace(/[\\`*_[\]<>|~$&#]/g, '\\$&');
}

export function markdownRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function markdownTable(table: ReportTable): string {
  const rows = shownRows(table, 25);
  const text = (cell: Cell): string =>
    typeof cell === 'number' ? formatNumber(cell) : escapeMarkdown(cell);
  return [
    `### ${escapeMarkdown(tableCaption(table, rows.length))}`,
    '',
    markdownRow(table.columns.map(text)),
    markdownRow(table.columns.map((_, k) => (isNumericColumn(table, k) ? '---:' : '---'))),
    ...rows.map((row) => markdownRow(row.map(text))),
  ].join('\n');
}

/** `inWords` gives a notice in the terms of the shell that asks. `figureFile` holds the first figure. */
export function reportMarkdown(
  report: Report,
  inWords: (notice: Notice) => string,
  figureFile?: string,
): string {
  const { subject, footnote, methods, figures } = report;
  const caption = figureFile && escapeMarkdown(figures[0].description);
  const blocks = [
    `## ${report.title}`,
    `**${escapeMarkdown(report.headline)}**`,
    ...report.notices.map((notice) => `> Note: ${escapeMarkdown(inWords(notice))}`),
    report.facts.map((fact) => `- ${fact.map(escapeMarkdown).join(': ')}`).join('\n'),
    ...report.tables.map(markdownTable),
    ...(caption ? [`![${caption}](${figureFile})`] : []),
    ...(methods ? ['### Methods', escapeMarkdown(methods)] : []),
    `Data: ${escapeMarkdown(methods ? subject : `${subject} ${footnote}`)}`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
