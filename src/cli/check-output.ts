/** What the three checks share on the command line. */
import * as z from 'zod';
import { declareOutputs } from '../export/outputs';
import { render } from '../export/render';
import { type CheckId, type CheckRequests, filesOfCheck } from '../model/checks/checks';
import { type Report, reportMarkdown, shownRows, tableCaption } from '../model/core/report';
import { type DataOptions, filesOfSource } from '../model/data/data-options';
import { type CommandDefinition, defineCommand } from './command';
import { DATA_ARGUMENT, dataSourceOf } from './data-flags';
import { chooseFigure, figureOutput, figureOutputShape } from './figure-output';
import { withFlags } from './terms';
import { textTable } from './text';

const MOST_ROWS = 10;

const outputSchema = z.object({
  markdown: z.boolean().default(false).describe('Print the report as Markdown.'),
  ...figureOutputShape,
});

export function reportText({ subject, headline, facts, tables, footnote }: Report): string {
  const width = Math.max(...facts.map(([label]) => label.length));
  return [
    subject,
    headline,
    facts.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join('\n'),
    ...tables.map((table) => {
      const rows = shownRows(table, MOST_ROWS);
      return `${tableCaption(table, rows.length)}\n${textTable(table.columns, rows)}`;
    }),
    footnote,
  ].join('\n\n');
}

/** The command that runs a check with these options, and writes its figure if asked. */
export function checkCommand(id: CheckId, shape: z.ZodRawShape): CommandDefinition {
  return defineCommand({
    argument: DATA_ARGUMENT,
    options: z.object({ ...shape, ...outputSchema.shape }),
    async run({ argument, options, runner, onProgress }) {
      const source = dataSourceOf(argument, options as DataOptions);
      const request = { ...options, source } as CheckRequests[CheckId];
      const outputs = figureOutput(options, ({ figures }: Report) =>
        chooseFigure(figures, options.plot ?? figures[0].id),
      );
      const inputs = [...filesOfSource(source), ...filesOfCheck(request)];
      const save = await declareOutputs(outputs, { render, inputs, force: options.force });

      const { result, read, report } = await runner.run(`checks.${id}`, request, { onProgress });
      return {
        json: { ...result, read },
        text: () => reportText(report),
        markdown: options.markdown
          ? (notices) => reportMarkdown({ ...report, notices }, withFlags)
          : undefined,
        notices: result.notices,
        written: await save(report),
      };
    },
  });
}
