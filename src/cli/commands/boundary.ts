import * as z from 'zod';
import type { BoundaryReport, BoundaryValues } from '../../jobs/theory/boundary';
import { settingSchema, shareSchema } from '../../model/theory-setting';
import { defineCommand } from '../command';
import { checkFigureOutput, figureOutputShape, writeFigureOutput } from '../figure-output';
import { textTable } from '../text';

export const command = defineCommand({
  options: z.object({
    ...settingSchema.shape,
    tpp: z.array(shareSchema('A TPP')).min(1).optional().meta({
      valueName: 'u,…',
      description: 'The TPPs to report. The default is round values up to the largest.',
    }),
    fdp: shareSchema('An FDP').optional().meta({
      valueName: 'q',
      description: 'Reports the best TPP at this FDP, and the fewest rows for each of --tpp.',
    }),
    ...figureOutputShape,
  }),

  async run({ options, runner }) {
    const request = { setting: options, tpps: options.tpp, fdp: options.fdp };
    await checkFigureOutput(options, []);
    const report = await runner.run('theory.boundary', request);

    const figures = options.out ? await runner.run('theory.boundaryFigures', request) : [];
    const plot = options.plot ?? figures[0]?.id;
    const { files, notices } = await writeFigureOutput(figures, { ...options, plot }, []);

    return {
      json: { ...report.values, files },
      text: () => [describe(report), ...files.map(({ path }) => `Wrote ${path}`)].join('\n\n'),
      notices: [...report.notices, ...notices],
    };
  },
});

function describe({ headline, setting, phase, values, facts, plan }: BoundaryReport): string {
  const factLines = facts.map(
    ({ label, value, note }) => `${label}: ${value}${note ? ` (${note})` : ''}`,
  );
  return [
    headline,
    `Setting: ${setting}\n${phase}`,
    pointsTable(values),
    factLines.join('\n'),
    plan && textTable(plan.headers, plan.rows),
    plan?.note,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function pointsTable({ points, priorPoints }: BoundaryValues): string {
  const priorHeaders = ['FDP of your effects', 'λ (sum scale)', 'Mean squared error'];
  const rows = points.map(({ tpp, fdp }, index) => {
    const own = priorPoints?.[index];
    return [tpp, fdp, ...(own ? [own.fdp, own.lambda, own.mse] : [])].map((cell) => cell ?? '–');
  });
  return textTable(['TPP', 'Lowest FDP (q*)', ...(priorPoints ? priorHeaders : [])], rows);
}
