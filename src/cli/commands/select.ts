import * as z from 'zod';
import { declareOutputs, type Output } from '../../export/outputs';
import { render } from '../../export/render';
import { gatherCalibration, gatherDiscoveries } from '../../jobs/discoveries/gather';
import type { DiscoveryWork } from '../../jobs/discoveries/plan';
import { InputError } from '../../model/core/errors';
import { type Report, reportMarkdown } from '../../model/core/report';
import { ungroupedOptionsSchema, filesOfSource } from '../../model/data/data-options';
import { DEFAULT_REPLICATES } from '../../model/discoveries/calibration';
import { discoveriesAt, type DiscoveryList } from '../../model/discoveries/list';
import { DEFAULT_FDR, drawCount, fdrSchema } from '../../model/discoveries/procedures';
import { discoveryOptionsSchema, type DiscoveryResult } from '../../model/discoveries/result';
import { discoveryReport } from '../../reports/discoveries/report';
import { reportText } from '../check-output';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';
import { figureOutputShape } from '../figure-output';
import { reportOrPlotOutputs } from '../report-output';
import { withFlags } from '../terms';

/** Paths on fewer cells than this, all told, are done before workers would have warmed up. */
const CELLS_WORTH_WORKERS = 20_000_000;

const optionsSchema = z.object({
  fdr: fdrSchema,
  ...discoveryOptionsSchema.shape,
  calibrate: z
    .boolean()
    .default(false)
    .describe('Plant signals in this design, and measure the FDP and power that are achieved'),
  replicates: z
    .int()
    .min(10)
    .max(10_000)
    .optional()
    .describe(`The responses that --calibrate simulates (default: ${DEFAULT_REPLICATES})`)
    .meta({ valueName: 'N' }),
  markdown: z.boolean().default(false).describe('Print the report as Markdown'),
  ...figureOutputShape,
  out: figureOutputShape.out
    .describe('Write the report (.md, .tex), its plot (.pdf, .svg) or all the variables (.csv)')
    .meta({ valueName: 'FILE' }),
  plot: figureOutputShape.plot
    .describe('Make --out a plot in any format: statistics (the default), levels or calibration')
    .meta({ valueName: 'ID' }),
  ...ungroupedOptionsSchema.shape,
});

type SelectFlags = z.output<typeof optionsSchema>;
type Findings = Report & { list: DiscoveryList };

function outputsOf({ out, plot, calibrate }: SelectFlags): Output<Findings>[] {
  const plots = ['statistics', 'levels', ...(calibrate ? ['calibration'] : [])];
  return reportOrPlotOutputs({ out, plot }, plots, async ({ list }: Findings) =>
    (await import('../../reports/discoveries/csv')).variablesCsv(list),
  );
}

/** A draw of model-X knockoffs is six long paths on 2p columns; any other is a short one or two. */
function isWorthWorkers({ prepared: { spec }, data }: DiscoveryWork): boolean {
  const paths = drawCount(spec) * (spec.name === 'model-x' ? 50 : 1);
  return drawCount(spec) > 1 && paths * data.x.length > CELLS_WORTH_WORKERS;
}

function selectJson(result: DiscoveryResult, { list, headline, methods }: Findings): object {
  const { names, evidence, seed, n, guarantee, read } = result;
  return {
    ...list,
    draws: list.draws.done,
    options: { ...evidence.spec, name: undefined },
    seed,
    n,
    p: names.length,
    guarantee,
    dependent: result.dependent.map((j) => names[j]),
    headline,
    methods,
    read,
  };
}

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: optionsSchema,

  async run({ argument, options, runner, pool, onProgress }) {
    const { fdr = DEFAULT_FDR, calibrate, replicates, force } = options;
    if (replicates !== undefined && !calibrate) {
      throw new InputError('--replicates is the size of a calibration. Add --calibrate.');
    }
    const source = dataSourceOf(argument, options);
    const inputs = [...filesOfSource(source), options.folds];
    const save = await declareOutputs(outputsOf(options), { render, inputs, force });

    const request = { ...discoveryOptionsSchema.parse(options), source };
    const plan = await runner.run('discoveries.plan', request, { onProgress });
    const workers = calibrate || isWorthWorkers(plan.work) ? pool() : runner;
    const result = await gatherDiscoveries(workers, plan, { onProgress });
    if (calibrate) {
      result.calibration = await gatherCalibration(workers, plan, { replicates, onProgress });
    }

    const list = discoveriesAt(result, fdr);
    const findings = { ...discoveryReport(result, fdr, list), list };
    const written = await save(findings);
    return {
      json: selectJson(result, findings),
      text: () => reportText(findings),
      markdown: options.markdown
        ? (notices) => reportMarkdown({ ...findings, notices }, withFlags)
        : undefined,
      notices: result.notices,
      written,
    };
  },
});
