import * as z from 'zod';
import { declareOutputs, type Output } from '../../export/outputs';
import { render } from '../../export/render';
import { InputError } from '../../model/core/errors';
import { type Report, reportMarkdown } from '../../model/core/report';
import { filesOfSource } from '../../model/data/data-options';
import { edgeList, scoreEdges } from '../../model/graph/edges';
import {
  graphDataSchema,
  type GraphFit,
  graphOptionsSchema,
  type GraphResult,
} from '../../model/graph/graph';
import { fitsTable, graphFigures, graphReport } from '../../reports/graph/report';
import { reportText } from '../check-output';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';
import { figureOutputShape } from '../figure-output';
import { reportOrPlotOutputs } from '../report-output';
import { withFlags } from '../terms';

const optionsSchema = z.object({
  lambda: z
    .array(z.number().min(0))
    .optional()
    .describe('Fit at each of these λ, in place of choosing one; the report is of the last')
    .meta({ valueName: 'λ,…' }),
  ...graphOptionsSchema.shape,
  markdown: z.boolean().default(false).describe('Print the report as Markdown'),
  ...figureOutputShape,
  out: figureOutputShape.out
    .describe('Write the picture (.pdf, .svg), the edges (.csv) or the report (.md, .tex)')
    .meta({ valueName: 'FILE' }),
  plot: figureOutputShape.plot
    .describe(
      'Make --out a plot in any format: network (the default), edges, fdp, ebic or tradeoff',
    )
    .meta({ valueName: 'ID' }),
  ...graphDataSchema.shape,
});

type GraphFlags = z.output<typeof optionsSchema>;

/** `asked` holds only the fits that were asked for: those at `--lambda`, or the chosen one. */
type Findings = Report & { asked: GraphResult };

function outputsOf({ out, plot, lambda, truth }: GraphFlags): Output<Findings>[] {
  const plots = [
    'network',
    'edges',
    'fdp',
    ...(lambda ? [] : ['ebic']),
    ...(truth ? ['tradeoff'] : []),
  ];
  return reportOrPlotOutputs({ out, plot }, plots, async ({ asked }: Findings) =>
    (await import('../../reports/graph/csv')).edgesCsv(asked),
  );
}

function graphJson(result: GraphResult, { asked, headline }: Findings): object {
  const { names, n, effectiveN, lambdaMax, choice, truth, fits, read } = result;
  const measures = (fit: GraphFit): object => ({
    ebic: fit.refit?.ebic,
    violation: fit.violation,
    estimatedFalse: fit.estimatedFalse,
    ...(truth && scoreEdges(fit, truth)),
  });
  return {
    n,
    effectiveN,
    p: names.length,
    variables: names,
    lambdaMax,
    fits: asked.fits.map((fit) => ({
      lambda: fit.lambda,
      edges: edgeList(result, fit),
      diagonal: fit.diagonal,
      ...measures(fit),
    })),
    gamma: choice?.gamma,
    maxFdp: choice?.maxFdp,
    path:
      choice && fits.map((fit) => ({ lambda: fit.lambda, size: fit.a.length, ...measures(fit) })),
    headline,
    read,
  };
}

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: optionsSchema,

  async run({ argument, options, runner, onProgress }) {
    const { lambda: lambdas, gamma, maxFdp, truth, out, force } = options;
    if (lambdas && (gamma ?? maxFdp) !== undefined) {
      const flag = gamma === undefined ? '--max-fdp' : '--gamma';
      throw new InputError(`${flag} is for choosing λ. Give it or --lambda, not both.`);
    }
    const source = dataSourceOf(argument, options);
    const inputs = [...filesOfSource(source), truth];
    const save = await declareOutputs(outputsOf(options), { render, inputs, force });

    const request = { ...graphOptionsSchema.parse(options), source, lambdas };
    const result = await runner.run('graph.fit', request, { onProgress });
    const fits = result.choice ? [result.fits[result.choice.index]] : result.fits;
    const shown = fits[fits.length - 1];
    const report = graphReport(result, shown);
    const findings = {
      ...report,
      figures: out === undefined ? [] : graphFigures(result, shown),
      tables: [...(fits.length > 1 ? [fitsTable(result)] : []), ...report.tables],
      asked: { ...result, fits },
    };
    return {
      json: graphJson(result, findings),
      text: () => reportText(findings),
      markdown: options.markdown
        ? (notices) => reportMarkdown({ ...findings, notices }, withFlags)
        : undefined,
      notices: result.notices,
      written: await save(findings),
    };
  },
});
