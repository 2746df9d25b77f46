/** What the three checks share on the command line. */
import type { Answer as CheckAnswer } from '../jobs/checks/answer';
import type { DataSource } from '../model/data-options';
import type { Notice } from '../model/notice';
import { type Report, reportMarkdown, tableCaption } from '../model/report';
import * as z from 'zod';
import type { Answer } from './command';
import { checkFigureOutput, figureOutputShape, writeFigureOutput } from './figure-output';
import { textTable } from './text';

const MOST_ROWS = 10;

const outputSchema = z.object({
  markdown: z.boolean().default(false).describe('Print the report as Markdown.'),
  ...figureOutputShape,
});

export const checkOutputShape = outputSchema.shape;

function reportText({ subject, headline, facts, tables, footnote }: Report): string {
  const width = Math.max(...facts.map(([label]) => label.length));
  return [
    subject,
    headline,
    facts.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join('\n'),
    ...tables.map((table) => {
      const rows = table.rows.slice(0, MOST_ROWS);
      return `${tableCaption(table, rows.length)}\n${textTable(table.columns, rows)}`;
    }),
    footnote,
  ].join('\n\n');
}

/** Runs a check, and writes its figure if asked. `files` are those it reads besides the data's. */
export async function answerCheck(
  options: z.output<typeof outputSchema>,
  source: DataSource,
  files: (string | undefined)[],
  check: () => Promise<CheckAnswer<{ notices: Notice[] }>>,
): Promise<Answer> {
  const inputs = [source.path, source.responseFile, source.penaltyFactors, ...files].filter(
    (file) => file !== undefined,
  );
  await checkFigureOutput(options, inputs);
  const { result, read, report } = await check();
  const plot = options.plot ?? report.figures[0].id;
  const written = await writeFigureOutput(report.figures, { ...options, plot }, inputs);
  const notices = [...result.notices, ...written.notices];
  const json = { ...result, read, notices };
  return options.markdown
    ? { json, text: () => reportMarkdown({ ...report, notices }) }
    : { json, text: () => reportText(report), notices };
}
