import { loadDataset } from '../../data/dataset';
import { loadTruth } from '../../data/side-files/truth';
import type { DataSource, TruthOptions } from '../../model/data/data-options';
import type { ReadReport } from '../../model/data/dataset';
import type { Notice } from '../../model/core/notice';
import type { MethodChoice, NamedFit, PathOutline } from '../../model/path/path';
import { PathStore, type PathVariable, type StoredPath } from '../../model/path/stored-path';
import { fitMethod, type LabelledPath, labelPath } from '../../methods/on-data';
import { checkMethod } from '../../methods/spec';
import type { JobContext } from '../job';
import { nameFit, variableDescriber } from '../../reports/path/fits';
import { groupsOf } from '../../reports/path/groups';
import { outlineOf, signalsOf } from '../../reports/path/outline';
import { pacedParts } from './parts';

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
  /** A path that takes a while then sends ever longer starts of itself. */
  inParts?: boolean;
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

export async function solve(request: SolveRequest, context: JobContext<Solved>): Promise<Solved> {
  const started = performance.now();
  context.stage('Reading');
  const dataset = await loadDataset(request.source, context.monitor);
  const truth = await loadTruth(request, dataset);
  const readSeconds = (performance.now() - started) / 1000;

  context.stage('Following the path');
  const method = checkMethod(request.method);
  const store = new PathStore();
  let describe: ((column: number) => PathVariable) | undefined;

  function solvedOf(recorded: LabelledPath): Solved {
    const { shape, points, fits, end } = recorded;
    const outline = outlineOf(recorded, dataset, truth);
    const variable = (describe ??= variableDescriber(dataset, groupsOf(recorded, dataset)));
    return {
      report: dataset.report,
      readNotices: dataset.notices,
      readSeconds,
      variables: dataset.data.names,
      outline,
      fits: fits.map((fit) => nameFit(fit, shape, variable)),
      marked: marksOf(outline).map(({ label, size }) => ({
        label,
        fit: nameFit(points[size], shape, variable),
      })),
      stored: request.store
        ? store.store(recorded, variable, end.reason === 'unfinished')
        : undefined,
    };
  }

  const { lambdas, minRatio, seed, cores } = request;
  const reach = { lambda: request.reach, columns: truth && signalsOf(truth, dataset) };
  const { monitor, sendPart } = context;
  const watching =
    request.inParts && sendPart
      ? pacedParts(dataset.data, monitor, (start) => sendPart(solvedOf(labelPath(method, start))))
      : { monitor };
  const options = { lambdas, minRatio, reach, seed, cores, onlyFits: !request.store, ...watching };
  return solvedOf(fitMethod(method, dataset.data, dataset.settings, options));
}

function marksOf({ shape, marks, steps }: PathOutline): PathOutline['marks'] {
  return shape === 'sizes' && marks.length === 0
    ? [{ label: 'largest', size: steps.length - 1 }]
    : marks.filter(({ size }) => size < steps.length);
}
