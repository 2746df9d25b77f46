import { type Dataset, loadDataset } from '../../data/dataset';
import { loadTruth } from '../../data/truth';
import type { DataSource, TruthOptions } from '../../model/data-options';
import type { ReadReport } from '../../model/dataset';
import type { Notice } from '../../model/notice';
import type { NamedFit, PathOutline } from '../../model/path';
import {
  type PathPoint,
  type PathVariable,
  type StoredPath,
  storePath,
} from '../../model/stored-path';
import { withArena } from '../../numerics/arena';
import { momentsAt } from '../../numerics/moments';
import type { JobContext } from '../job';
import { nameFit } from './fits';
import { isPenalized, outlineOf } from './outline';
import { type Trace, type TraceRequest, traceMethod } from './trace';

interface SolveRequest extends TraceRequest, TruthOptions {
  source: DataSource;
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
  const trace = await traceMethod(dataset, request, context.monitor);
  const outline = outlineOf(trace, dataset, truth);
  const describe = describer(dataset);
  return {
    report: dataset.report,
    readNotices: dataset.notices,
    readSeconds,
    variables: dataset.data.names,
    outline,
    fits: trace.fits.map((fit) => nameFit({ ...fit, position: fit.lambda }, trace.shape, describe)),
    marked: marksOf(trace).map(({ label, step }) => {
      const point = { ...trace.steps[step].fit, position: outline.steps[step].size };
      return { label, fit: nameFit(point, trace.shape, describe) };
    }),
    stored: request.store ? storePath(outline, pointsOf(trace, outline), describe) : undefined,
  };
}

function marksOf({ shape, marks, steps }: Trace): Trace['marks'] {
  return shape === 'sizes' && marks.length === 0
    ? [{ label: 'largest', step: steps.length - 1 }]
    : marks;
}

/** Only a path of knots goes on past its last step. */
function pointsOf({ shape, steps, end }: Trace, outline: PathOutline): PathPoint[] {
  const points = steps.map(({ lambda, fit }, t) => ({
    ...fit,
    position: lambda ?? outline.steps[t].size,
  }));
  const endsBelow = shape === 'knots' || steps.length === 0;
  return endsBelow ? [...points, { ...end.fit, position: end.lambda ?? 0 }] : points;
}

function describer(dataset: Dataset): (column: number) => PathVariable {
  const { n, x, names } = dataset.data;
  const known: PathVariable[] = [];
  return (column) =>
    (known[column] ??= {
      name: names[column],
      deviation: deviationOf(x.subarray(column * n, (column + 1) * n)),
      penalized: isPenalized(dataset, column),
    });
}

function deviationOf(values: Float64Array): number {
  return withArena((arena) => momentsAt(arena.copyOf(values).byteOffset, values.length).sd);
}
