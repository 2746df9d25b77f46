/** The files that an experiment's plots and tables name, and whether they are what it would write now. */
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { ExperimentPlan } from '../../experiments/run/plan';
import type { Output } from '../../export/outputs';
import type { OutputStatus } from '../../model/experiment/outputs';
import type { ExperimentReport } from '../../model/experiment/result';
import { type TableFormat, tableFormatOf } from '../../model/experiment/table';
import type { Figure } from '../../model/figure/figure';

/**
 * A hash of all that decides a figure or a table: the numbers, which the plan's key stands for, and the
 * words and looks. The file's comments, layout and folder are no part of it.
 */
function originOf({ key, experiment }: ExperimentPlan, own: unknown[]): string {
  const names = experiment.settings.map((setting) => [
    setting.case,
    setting.swept,
    setting.design.kind === 'file' ? path.basename(setting.design.source.path) : null,
    ...setting.methods.flatMap(({ label }, at) => (label === undefined ? [] : [[at, label]])),
  ]);
  const decisive = [key, names, ...own];
  return createHash('sha256').update(JSON.stringify(decisive)).digest('hex');
}

/** What the files are made from. Each list is parallel to the experiment's. */
export type Reported = Pick<ExperimentReport, 'figures' | 'tables'>;

function plotOutputs(plan: ExperimentPlan): Output<Reported>[] {
  const { plots, theory } = plan.experiment;
  return plots.flatMap(({ id, panels, looks, outputs }, position) => {
    const origin = originOf(plan, [theory, id, panels, looks]);
    const figure = ({ figures }: Reported): Figure => figures[position];
    return outputs.map((file) => ({ path: file, origin, figure }));
  });
}

function tableOutputs(plan: ExperimentPlan): Output<Reported>[] {
  return plan.experiment.tables.flatMap(({ outputs, ...keys }, position) => {
    const origin = originOf(plan, [{ ...keys, id: undefined }]);
    return outputs.map((file) => ({
      path: file,
      origin,
      async text({ tables }: Reported) {
        const { renderTable } = await import('../../export/formats/measure-table');
        return renderTable(tables[position], tableFormatOf(file) as TableFormat, origin);
      },
    }));
  });
}

export function listedOutputs(plan: ExperimentPlan): Output<Reported>[] {
  return [...plotOutputs(plan), ...tableOutputs(plan)];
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
  for (const { path: file, origin } of listedOutputs(plan)) {
    statuses.push({ path: path.relative(folder, file), state: await stateOf(file, origin) });
  }
  return statuses;
}
