import * as z from 'zod';
import { findingsOf } from '../../experiments/results/findings';
import { experimentReport } from '../../reports/experiment/report';
import { runSummary } from '../../reports/experiment/summaries';
import { tableJson } from '../../reports/experiment/tables-json';
import { declareOutputs } from '../../export/outputs';
import { render } from '../../export/render';
import { fillStore, planExperiment, runExperiment } from '../../jobs/experiment/run';
import type { Runner } from '../../jobs/runner';
import type { ExperimentReport } from '../../model/experiment/result';
import { flatTable, type MeasureTable } from '../../model/experiment/table';
import { plain } from '../../model/figure/label';
import { defineCommand } from '../command';
import { checkAnswer } from '../experiment-check';
import { allDataAnswer, asksForAllData, withWayOn } from '../experiment-data';
import { experimentOutputs, fileOptions } from '../experiment-files';
import { experimentSource } from '../experiment-source';
import { openStore, refuseBesideShard, storeAnswer, storeOptions } from '../store/options';
import { textTable } from '../text';

/** Below this much work, starting workers takes longer than they save. */
const WORTH_WORKERS_SECONDS = 0.5;

function measureText(table: MeasureTable): string {
  const { headings, rows } = flatTable(table);
  const grid = textTable(
    headings.map(plain),
    rows.map((row) => row.map(plain)),
  );
  return [`${table.id}: ${table.description}`, grid, ...table.notes.map(plain)].join('\n');
}

function reportText(
  { headline, settings, table, tables }: ExperimentReport,
  wroteFiles: boolean,
): string {
  const rows = table.rows.length > 0 ? textTable(table.columns, table.rows) : '';
  const hint = rows === '' && !wroteFiles ? 'Add --out FILE to draw the curves.' : '';
  return [headline, settings.join('\n'), rows, ...tables.map(measureText), hint]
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
    check: z
      .boolean()
      .default(false)
      .describe('run nothing, and exit with 3 if any of the "outputs" is out of date'),
    ...storeOptions.shape,
    ...fileOptions.shape,
  }),

  async run(invocation) {
    const { argument, options, runner, pool, onProgress } = invocation;
    if (options.shard) {
      refuseBesideShard(options);
    }
    const source = await experimentSource(argument);
    if (asksForAllData(options)) {
      return allDataAnswer(source, invocation);
    }
    const plan = await planExperiment(runner, source, { onProgress }).catch((error: unknown) => {
      throw withWayOn(error, source);
    });
    if (options.check) {
      return checkAnswer(plan, options);
    }
    const holdings = await openStore(plan, options, { onProgress });
    const { workers, shard } = options;
    const seconds = holdings?.status.secondsLeft ?? plan.estimate.seconds;
    const alone = workers === undefined ? seconds < WORTH_WORKERS_SECONDS : workers === 1;
    const chooseRunner = (): Runner => (alone ? runner : pool(workers));
    if (holdings && shard) {
      await fillStore(chooseRunner(), plan, holdings, { onProgress });
      return storeAnswer(holdings, shard);
    }

    const outputs = await experimentOutputs(runner, plan, options);
    const inputs = [source.file, ...plan.inputs];
    const save = await declareOutputs(outputs, { render, inputs, force: options.force });

    const result = await runExperiment(chooseRunner(), plan, { onProgress, holdings, keeps: true });
    const stored = holdings && storeAnswer(holdings);

    const { experiment } = plan;
    const findings = findingsOf(experiment, result);
    const report = experimentReport(
      { experiment, result },
      outputs.some((output) => 'figure' in output),
    );
    const written = await save({ result, ...report });
    return {
      json: {
        headline: report.headline,
        lambdaScale: 'sum',
        runs: findings.map(runSummary),
        ...stored?.json,
        tables: report.tables.map(tableJson),
      },
      text: () =>
        [reportText(report, outputs.length > 0), stored?.text() ?? []].flat().join('\n\n'),
      notices: [...report.notices, ...(stored?.notices ?? [])],
      written,
    };
  },
});
