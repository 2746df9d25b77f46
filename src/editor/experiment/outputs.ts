/** Writes the files that an experiment's plots name in `outputs`. */
import * as vscode from 'vscode';
import { planExperiment } from '../../jobs/experiment/run';
import { InputError } from '../../model/errors';
import type { ExperimentSubject } from '../../model/experiment-protocol';
import type { ExperimentResult } from '../../model/experiment-result';
import { countOf } from '../../model/format';
import type { Supervision } from '../../model/protocol';
import { withProgress } from '../errors';
import { writeOutputs } from '../export/outputs';
import type { Host } from '../host';
import { simulationsOf } from './simulations';
import { sourceOf, titleOf, uriOf } from './subject';

/**
 * Runs the text as it is now, unless that is done or under way, and writes the outputs. Later edits
 * do not affect it. Gives the number of outputs that the plots name.
 */
export async function refreshOutputs(
  host: Host,
  subject: ExperimentSubject,
  { signal, onProgress }: Supervision & { signal: AbortSignal },
): Promise<number> {
  const { runner } = host;
  const uri = uriOf(subject);
  const plan = await planExperiment(runner, await sourceOf(subject), { signal });
  const { experiment, inputs } = plan;
  const count = experiment.plots.flatMap((plot) => plot.outputs).length;
  if (!uri || count === 0) {
    return 0;
  }

  const onPartial = ({ done, total }: ExperimentResult): void =>
    onProgress?.({ stage: 'Simulating', fraction: done / Math.max(total, 1) });
  const result = await simulationsOf(host).follow(plan, { signal, onPartial });
  const request = { experiment, result };
  const { figures } = await runner.run('experiment.reportExperiment', request, { signal });
  const outputs = experiment.plots.flatMap((plot, k) =>
    plot.outputs.map((path) => ({ figure: figures[k], path })),
  );
  const written = await writeOutputs(host, outputs, { source: uri, inputs, signal });
  if (written.length > 0) {
    vscode.window.setStatusBarMessage(
      `Lasso Lens wrote ${countOf(written.length, 'figure')}`,
      4000,
    );
  }
  return count;
}

/** "Export Figures". */
export async function exportOutputs(host: Host, subject: ExperimentSubject): Promise<void> {
  const count = await withProgress(`Exporting ${titleOf(subject)}`, (supervision) =>
    refreshOutputs(host, subject, supervision),
  );
  if (count === 0) {
    throw new InputError(
      'No plot names a file to write. In a saved experiment, give a plot ' +
        '"outputs": ["figures/name.pdf"]; or use the Export button on a plot.',
    );
  }
}
