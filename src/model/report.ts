import type { Figure } from './figure';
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
}

/** A check's answer in words, for the terminal, the Checks tab and Markdown alike. All plain text. */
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

/** The table's title, saying so when only its first `shown` rows follow. */
export function tableCaption({ title, total }: ReportTable, shown: number): string {
  return shown < total ? `${title} (${formatCount(shown)} of ${formatCount(total)})` : title;
}

function escapeMarkdown(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, ' ').replace(/[\\`*_[\]<>|~$&#]/g, '\\$&');
}

function markdownTable(table: ReportTable): string {
  const rows = table.rows.slice(0, 25);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const text = (cell: Cell): string =>
    typeof cell === 'number' ? formatNumber(cell) : escapeMarkdown(cell);
  return [
    `### ${escapeMarkdown(tableCaption(table, rows.length))}`,
    '',
    line(table.columns.map(text)),
    line(table.columns.map((_, k) => (typeof rows[0]?.[k] === 'number' ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(text))),
  ].join('\n');
}

export function reportMarkdown(report: Report): string {
  const blocks = [
    `## ${report.title}`,
    `**${escapeMarkdown(report.headline)}**`,
    ...report.notices.map(({ message }) => `> Note: ${escapeMarkdown(message)}`),
    report.facts.map((fact) => `- ${fact.map(escapeMarkdown).join(': ')}`).join('\n'),
    ...report.tables.map(markdownTable),
    `Data: ${escapeMarkdown(report.subject)} ${escapeMarkdown(report.footnote)}`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
