/** The files that an experiment's plots name, and whether they are what it would write now. */
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { ExperimentPlan } from '../../experiments/run/plan';
import type { Plot } from '../../experiments/spec/setting';
import type { Output } from '../../export/outputs';
import type { OutputStatus } from '../../model/experiment/outputs';
import type { Figure } from '../../model/figure/figure';

/**
 * A hash of all that decides a plot's figure: the numbers, which the plan's key stands for, and the
 * words and looks. The file's comments, layout and folder are no part of it.
 */
function originOf({ key, experiment }: ExperimentPlan, { id, panels, looks }: Plot): string {
  const names = experiment.settings.map((setting) => [
    setting.case,
    setting.swept,
    setting.design.kind === 'file' ? path.basename(setting.design.source.path) : null,
    ...setting.methods.flatMap(({ label }, at) => (label === undefined ? [] : [[at, label]])),
  ]);
  const decisive = [key, names, experiment.theory, id, panels, looks];
  return createHash('sha256').update(JSON.stringify(decisive)).digest('hex');
}

/** The figures that they are made from are parallel to the plots. */
export function plotOutputs(plan: ExperimentPlan): Output<{ figures: Figure[] }>[] {
  return plan.experiment.plots.flatMap((plot, position) => {
    const origin = originOf(plan, plot);
    const figure = ({ figures }: { figures: Figure[] }): Figure => figures[position];
    return plot.outputs.map((file) => ({ path: file, origin, figure }));
  });
}

async function stateOf(file: string, origin?: string): Promise<OutputStatus['state']> {
  const { destinationOf } = await import('../../export/files/disk');
  const { readOccupant } = await import('../../export/files/targets');
  // What cannot be read cannot be vouched for. An attempt to write it will say why.
  const occupant = await destinationOf(file)
    .then(readOccupant)
    .catch(() => ({ foreign: true, oldOrigin: undefined }));
  if (!occupant) {
    return 'missing';
  }
  if (occupant.foreign) {
    return 'foreign';
  }
  if (occupant.oldOrigin === undefined) {
    return 'unrecorded';
  }
  return occupant.oldOrigin === origin ? 'current' : 'behind';
}

/** Reads the outputs, and neither simulates nor writes. Their paths are given relative to `folder`. */
export async function checkOutputs(plan: ExperimentPlan, folder: string): Promise<OutputStatus[]> {
  const statuses: OutputStatus[] = [];
  for (const { path: file, origin } of plotOutputs(plan)) {
    statuses.push({ path: path.relative(folder, file), state: await stateOf(file, origin) });
  }
  return statuses;
}
