import { loadDataset } from '../../data/dataset';
import { loadTruth } from '../../data/side-files/truth';
import type { DataSource, TruthOptions } from '../../model/data/data-options';
import type { ReadReport } from '../../model/data/dataset';
import type { Notice } from '../../model/core/notice';
import type { MethodChoice, NamedFit, PathOutline } from '../../model/path/path';
import { type StoredPath, storePath } from '../../model/path/stored-path';
import { fitMethod } from '../../methods/on-data';
import { checkMethod } from '../../methods/spec';
import type { JobContext } from '../job';
import { nameFit, variableDescriber } from '../../reports/path/fits';
import { groupsOf } from '../../reports/path/groups';
import { outlineOf, signalsOf } from '../../reports/path/outline';

export interface SolveRequest extends MethodChoice, TruthOptions {
  source: DataSource;
  /** Where to give the fit. */
  lambdas?: number[];
  /** A λ that the path must reach. */
  reach?: number;
  /** How many threads the path may use. */
  cores?: number;
  /** Whether to keep every coefficient, for figures and for fits at other places. */
  store: boolean;
}

export interface Solved {
  report: ReadReport;
  /** What the reader has to say. The path's own notices are in the outline. */
  readNotices: Notice[];
  readSeconds: number;
  variables: readonly string[];
  outline: PathOutline;
  fits: NamedFit[];
  /** Of a method without a λ: the models that criteria choose, or else the largest. */
  marked: { label: string; fit: NamedFit }[];
  stored?: StoredPath;
}

export async function solve(request: SolveRequest, context: JobContext): Promise<Solved> {
  const started = performance.now();
  context.stage('Reading');
  const dataset = await loadDataset(request.source, context.monitor);
  const truth = await loadTruth(request, dataset);
  const readSeconds = (performance.now() - started) / 1000;

  context.stage('Following the path');
  const { lambdas, minRatio, seed, cores } = request;
  const reach = { lambda: request.reach, columns: truth && signalsOf(truth, dataset) };
  const options = { lambdas, minRatio, reach, seed, cores, monitor: context.monitor };
  const path = fitMethod(checkMethod(request.method), dataset.data, dataset.settings, options);
  const outline = outlineOf(path, dataset, truth);
  const describe = variableDescriber(dataset, groupsOf(path, dataset));
  return {
    report: dataset.report,
    readNotices: dataset.notices,
    readSeconds,
    variables: dataset.data.names,
    outline,
    fits: path.fits.map((fit) => nameFit(fit, path.shape, describe)),
    marked: marksOf(outline).map(({ label, size }) => ({
      label,
      fit: nameFit(path.points[size], path.shape, describe),
    })),
    stored: request.store ? storePath(path, describe) : undefined,
  };
}

function marksOf({ shape, marks, steps }: PathOutline): PathOutline['marks'] {
  return shape === 'sizes' && marks.length === 0
    ? [{ label: 'largest', size: steps.length - 1 }]
    : marks.filter(({ size }) => size < steps.length);
}
