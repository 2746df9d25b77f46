/** Questions about a data file itself. The table is read once, and cached for those that follow. */
import { loadTable } from '../../data/dataset';
import { cellAt, windowOf } from '../../data/summary/browse';
import { completeDesign } from '../../data/summary/complete';
import { correlate } from '../../data/summary/correlations';
import { summarise } from '../../data/summary/overview';
import type { Table } from '../../data/table/table';
import type { DataSource } from '../../model/data/data-options';
import type { CorrelationSummary, DatasetSummary } from '../../model/data/dataset';
import type { RankSummary, TableCell, TableWindow, WindowRange } from '../../model/data/dataset';
import { type EncodedJson, encodeJson } from '../../model/protocol/wire';
import type { Place } from '../../model/core/errors';
import type { Job, JobContext } from '../job';

interface Request {
  source: DataSource;
}

function read({ source }: Request, { stage, monitor }: JobContext): Promise<Table> {
  stage('Reading');
  return loadTable(source, monitor);
}

const summariseDataset: Job<Request, DatasetSummary> = async (request, context) => {
  const table = await read(request, context);
  context.stage('Summarising');
  return summarise(table, request.source, context.monitor);
};

type Digest = Pick<DatasetSummary, 'n' | 'p' | 'report' | 'problem'> & {
  whole: EncodedJson<DatasetSummary>;
};

/** For the extension host, which would stall on copying the summaries of many thousands of columns. */
const digestDataset: Job<Request, Digest> = async (request, context) => {
  const summary = await summariseDataset(request, context);
  const { n, p, report, problem } = summary;
  return { n, p, report, problem, whole: encodeJson(summary) };
};

const correlateDataset: Job<Request, CorrelationSummary> = async (request, context) => {
  const design = await completeDesign(await read(request, context), request.source);
  context.stage('Correlating');
  return correlate(design, context.monitor);
};

const rankDataset: Job<Request, RankSummary> = async (request, context) => {
  const design = await completeDesign(await read(request, context), request.source);
  const { assessRank } = await import('../../data/summary/rank');
  context.stage('Finding the rank');
  return assessRank(design, request.source, context.monitor);
};

const tableWindow: Job<Request & WindowRange, TableWindow> = async (request, context) =>
  windowOf(await read(request, context), request);

const locateCell: Job<Request & { place: Place }, TableCell> = async (request, context) =>
  cellAt(await read(request, context), request.place);

export const jobs = {
  summariseDataset,
  digestDataset,
  correlateDataset,
  rankDataset,
  tableWindow,
  locateCell,
};
