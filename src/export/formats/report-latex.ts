/** A report as a LaTeX document of its own, whose parts can be copied into a paper. */
import { formatNumber } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import {
  type Cell,
  isNumericColumn,
  type Report,
  type ReportTable,
  shownRows,
  tableCaption,
} from '../../model/core/report';
import { figureEnvironment } from '../latex';
import { texLabel } from './tex-text';

const MOST_ROWS = 25;
/** A column with a longer text than this is given a width, and its lines break. */
const LONGEST_LINE = 30;

const PREAMBLE = [
  '\\documentclass{article}',
  '\\usepackage[margin=25mm]{geometry}',
  '\\usepackage{array,booktabs,graphicx,longtable}',
  '\\setlength{\\LTcapwidth}{\\linewidth}',
  '\\setlength{\\parindent}{0pt}',
  '\\setlength{\\parskip}{1ex}',
  '\\setlength{\\emergencystretch}{3em}',
].join('\n');

/** All is literal but the names of the two cross-validated λ, which get their subscripts. */
function tex(text: string): string {
  const parts = text.split(/(?<=Lasso at )λ_(min|1se)\b/);
  return texLabel(
    parts.map((part, k) => (k % 2 === 0 ? part : { math: `\\lambda_{\\mathrm{${part}}}` })),
  );
}

/** The braces keep a leading [ or * from being read as part of the last row's \\. */
function cellTex(cell: Cell): string {
  if (typeof cell === 'string') {
    return `{${tex(cell).replaceAll('\\_', '\\_\\allowbreak{}')}}`;
  }
  return `$${formatNumber(cell).replace(/e(.*)/, ' \\times 10^{$1}')}$`;
}

function alignmentOf(table: ReportTable, column: number): string {
  if (isNumericColumn(table, column)) {
    return 'r';
  }
  const isLong = table.rows.some((row) => String(row[column]).length > LONGEST_LINE);
  return isLong ? '>{\\raggedright\\arraybackslash}p{65mm}' : 'l';
}

/** The head is not repeated on later pages: it would line up only on a second run of LaTeX. */
function tableTex(table: ReportTable): string {
  const rows = shownRows(table, MOST_ROWS);
  const line = (cells: Cell[]): string => `${cells.map(cellTex).join(' & ')} \\\\`;
  const alignment = table.columns.map((_, k) => alignmentOf(table, k)).join('');
  return [
    `\\begin{longtable}{${alignment}}`,
    `\\caption{${tex(tableCaption(table, rows.length))}} \\\\`,
    '\\toprule',
    line(table.columns),
    '\\midrule',
    ...rows.map(line),
    '\\bottomrule',
    '\\end{longtable}',
  ].join('\n');
}

/** `figureFile` holds the report's first figure. `inWords` gives a notice in a shell's terms. */
export function reportLatex(
  report: Report,
  inWords: (notice: Notice) => string,
  figureFile: string,
): string {
  const blocks = [
    PREAMBLE,
    '\\begin{document}',
    `\\section*{${tex(report.title)}}`,
    tex(report.headline),
    ...report.facts.map(([label, value]) => `\\textbf{${tex(label)}:} ${tex(value)}`),
    ...report.notices.map((notice) => `\\emph{Note:} ${tex(inWords(notice))}`),
    ...report.tables.map(tableTex),
    '\\subsection*{Methods}',
    tex(report.methods ?? report.footnote),
    `\\textbf{Data:} ${tex(report.subject)}`,
    figureEnvironment(report.figures[0], figureFile).replace('[tbp]', '[!htbp]').trimEnd(),
    '\\end{document}',
  ];
  return `${blocks.join('\n\n')}\n`;
}
