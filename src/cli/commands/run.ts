import path from 'node:path';
import * as z from 'zod';
import { findingsOf } from '../../experiments/findings';
import { runSummary, summarise } from '../../experiments/summaries';
import type { WrittenFile } from '../../export/write';
import { planExperiment, runExperiment } from '../../jobs/experiment/run';
import type { ExperimentReport } from '../../model/experiment-result';
import { defineCommand } from '../command';
import { fileOptions, RunFiles } from '../experiment-files';
import { experimentSource } from '../experiment-source';
import { textTable } from '../text';

/** Below this much work, starting workers takes longer than they save. */
const WORTH_WORKERS_SECONDS = 0.5;

function reportText(
  { headline, settings, table }: Omit<ExperimentReport, 'figures'>,
  files: WrittenFile[],
): string {
  const written = files.map((file) => {
    const name = path.relative('.', file.path);
    return file.changed ? `Wrote ${name}` : `${name} is up to date`;
  });
  const rows = table.rows.length > 0 ? textTable(table.columns, table.rows) : '';
  const hint = rows === '' && files.length === 0 ? 'Add --out FILE to draw the curves.' : '';
  return [headline, settings.join('\n'), rows, written.join('\n'), hint]
    .filter(Boolean)
    .join('\n\n');
}

export const command = defineCommand({
  argument: { name: 'experiment', description: 'a .lasso.json file, or a preset such as figure-2' },
  options: z.object({
    workers: z
      .int()
      .min(1)
      .max(256)
      .optional()
      .describe('threads to use, which never changes a result (default: by cores and memory)')
      .meta({ valueName: 'N' }),
    ...fileOptions.shape,
  }),

  async run({ argument, options, runner, pool, onProgress }) {
    const source = await experimentSource(argument);
    const plan = await planExperiment(runner, source, { onProgress });
    const inputs = source.file === undefined ? plan.inputs : [source.file, ...plan.inputs];
    const files = new RunFiles(runner, plan, options, inputs);
    await files.prepare();

    const { workers } = options;
    const alone =
      workers === undefined ? plan.estimate.seconds < WORTH_WORKERS_SECONDS : workers === 1;
    const result = await runExperiment(alone ? runner : pool(workers), plan, { onProgress });

    const { experiment } = plan;
    const findings = findingsOf(experiment, result);
    const report = summarise(experiment, result);
    const figures = files.needsFigures
      ? (await runner.run('experiment.reportExperiment', { experiment, result })).figures
      : [];
    const written = await files.write(result, figures);
    return {
      json: { headline: report.headline, lambdaScale: 'sum', runs: findings.map(runSummary) },
      text: () => reportText(report, written.files),
      notices: [...report.notices, ...written.notices],
    };
  },
});
