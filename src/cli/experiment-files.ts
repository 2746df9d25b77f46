/** The files that `run` writes. All are checked before the run, and written only after it. */
import path from 'node:path';
import * as z from 'zod';
import type { Written } from '../export/figure-files';
import { checkTargets, writeFiles, type OutputFile } from '../export/write';
import type { Plan } from '../jobs/experiment/run';
import type { Runner } from '../jobs/runner';
import { InputError } from '../model/errors';
import type { ExperimentResult } from '../model/experiment-result';
import type { Figure } from '../model/figure';
import {
  checkFigureOutput,
  chooseFigure,
  figureOutputShape,
  writeFigureOutput,
} from './figure-output';

export const fileOptions = z.object({
  outputs: z.boolean().default(true).describe('write the files that plots list as "outputs"'),
  replicatesOut: z
    .string()
    .optional()
    .describe("write each replicate's summaries as CSV")
    .meta({ valueName: 'FILE' }),
  dataOut: z
    .string()
    .optional()
    .describe("write one replicate's X.csv, y.csv and beta.csv into a folder")
    .meta({ valueName: 'DIR' }),
  replicate: z
    .int()
    .min(1)
    .optional()
    .describe('which replicate --data-out writes (default: 1)')
    .meta({ valueName: 'N' }),
  setting: z
    .int()
    .min(1)
    .optional()
    .describe('which case and swept value --data-out writes, counted in order (default: 1)')
    .meta({ valueName: 'N' }),
  ...figureOutputShape,
});

export class RunFiles {
  private data: OutputFile[] = [];

  constructor(
    private readonly runner: Runner,
    private readonly plan: Plan,
    private readonly options: z.output<typeof fileOptions>,
    private readonly inputs: string[],
  ) {}

  get needsFigures(): boolean {
    return this.options.out !== undefined || this.outputs().length > 0;
  }

  async prepare(): Promise<void> {
    const { options, inputs } = this;
    const { out, plot, force, replicatesOut } = options;
    await checkFigureOutput(options, inputs);
    if (out !== undefined) {
      chooseFigure(this.plan.experiment.plots, plot);
    }
    this.data = await this.drawData();
    const outputs = this.outputs().map((output) => output.path);
    await checkTargets(outputs, { inputs, force, root: process.cwd() });

    const named = [out, replicatesOut].filter((name) => name !== undefined);
    const others = [...named, ...this.data.map((file) => file.path)];
    await checkTargets(others, { inputs, force });
    const all = [...outputs, ...others].map((name) => path.resolve(name));
    const twice = all.find((name, at) => all.indexOf(name) < at);
    if (twice !== undefined) {
      throw new InputError(`${path.basename(twice)} would be written twice. Choose another name.`);
    }
  }

  async write(result: ExperimentResult, figures: Figure[]): Promise<Written> {
    const { options, inputs, runner } = this;
    const { force, replicatesOut } = options;
    const outputs = this.outputs().map(({ plot, path }) => ({ figure: figures[plot], path }));
    const written = [await writeFigureOutput(figures, options, inputs)];
    if (outputs.length > 0) {
      const { writeFigures } = await import('../export/figure-files');
      written.push(await writeFigures(outputs, { inputs, force, root: process.cwd() }));
    }

    const tables = [...this.data];
    if (replicatesOut !== undefined) {
      const { experiment } = this.plan;
      const content = await runner.run('experiment.replicatesCsv', { experiment, result });
      tables.push({ path: replicatesOut, content });
    }
    written.push({ files: await writeFiles(tables, { inputs, force }), notices: [] });
    return {
      files: written.flatMap(({ files }) => files),
      notices: written.flatMap(({ notices }) => notices),
    };
  }

  private outputs(): { plot: number; path: string }[] {
    const plots = this.options.outputs ? this.plan.experiment.plots : [];
    return plots.flatMap(({ outputs }, plot) => outputs.map((path) => ({ plot, path })));
  }

  private async drawData(): Promise<OutputFile[]> {
    const { plan, options } = this;
    const { dataOut, replicate = 1, setting = 1 } = options;
    if (dataOut === undefined) {
      if (options.replicate !== undefined || options.setting !== undefined) {
        throw new InputError(
          '--replicate and --setting pick what --data-out writes. Add --data-out DIR.',
        );
      }
      return [];
    }
    if (setting > plan.tasks.length) {
      throw new InputError(
        `There is no setting ${setting} for --data-out: the experiment has ${plan.tasks.length}.`,
      );
    }
    const request = { plan, setting: setting - 1, replicate };
    const { x, y, beta } = await this.runner.run('experiment.replicateData', request);
    return Object.entries({ 'X.csv': x, 'y.csv': y, 'beta.csv': beta }).map(([name, content]) => ({
      path: path.join(dataOut, name),
      content,
    }));
  }
}
