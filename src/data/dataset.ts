/** From a file and the user's options to the numbers of a regression. */
import { resolve } from 'node:path';
import { dataOptionsSchema, type DataSource, readOptionsSchema } from '../model/data-options';
import type { ReadReport } from '../model/dataset';
import { type Monitor, UNMONITORED } from '../model/monitor';
import type { Notice } from '../model/notice';
import type { RegressionData } from '../model/regression';
import type { FitSettings } from '../solvers/problem';
import { Cache } from './cache';
import { readAligned } from './design/align';
import { checkCoding, codeColumns, writeMatrix } from './design/coding';
import { readNotices, readReport } from './design/report';
import { findResponse, noResponseError } from './design/response';
import { checkCells, keptRows, selectColumns } from './design/selection';
import { fitSettings } from './design/settings';
import { fileState } from './file/text';
import type { NameIndex } from './names';
import { readTable, type Table } from './table/table';
import { companionOptions } from './table/vector';

/** Shared with later jobs through the cache, so never to be changed. */
export interface DesignData {
  /** `x` is on a SharedArrayBuffer. `y` is there if the source has a response. */
  data: Omit<RegressionData, 'y'> & { y?: Float64Array };
  settings: FitSettings;
  notices: Notice[];
  report: ReadReport;
  variables: NameIndex;
  /** The file's rows that `data` holds; absent when it holds all. */
  rows?: Int32Array;
  /** What it was made from, for reading the files that go with it. */
  table: Table;
}

export interface Dataset extends DesignData {
  data: RegressionData;
}

const tables = new Cache<Table>(({ rows, columns }) => rows * columns.length);

/** The last design made from each table. It goes when its table leaves the cache. */
const designs = new WeakMap<Table, { key: string; design: DesignData }>();

async function cacheKey(files: (string | undefined)[], choices: unknown): Promise<string> {
  const states = files.map(async (file) => file && [resolve(file), (await fileState(file)).stamp]);
  return JSON.stringify([await Promise.all(states), choices]);
}

export async function loadTable(source: DataSource, monitor = UNMONITORED): Promise<Table> {
  const options = readOptionsSchema.parse(source);
  const key = await cacheKey([source.path], [source.path, options]);
  return tables.get(key, () => readTable(source.path, options, monitor));
}

async function assemble(
  table: Table,
  source: DataSource,
  needsResponse: boolean,
  monitor: Monitor,
): Promise<DesignData> {
  const response = await findResponse(table, source);
  const selection = selectColumns(table, response, source);
  if (response === null && needsResponse) {
    throw noResponseError(table);
  }
  checkCells(selection, source);
  const coding = codeColumns(selection.predictors, table.rows, keptRows(selection, source));
  checkCoding(table, coding);
  const { settings, notices } = await fitSettings(source, companionOptions(table), coding);

  const { n, p, rows, variables } = coding;
  const x = new Float64Array(new SharedArrayBuffer(n * p * Float64Array.BYTES_PER_ELEMENT));
  writeMatrix(coding, x, n, monitor);
  const y = response === null ? undefined : readAligned(response.column, response.order, rows);
  return {
    data: { n, p, x, y, names: variables.names },
    settings,
    notices: [...readNotices(selection, coding), ...notices],
    report: readReport(selection),
    variables,
    rows,
    table,
  };
}

async function load(
  source: DataSource,
  needsResponse: boolean,
  monitor: Monitor,
): Promise<DesignData> {
  const table = await loadTable(source, monitor);
  const key = await cacheKey(
    [source.responseFile, source.penaltyFactors],
    dataOptionsSchema.parse(source),
  );
  const last = designs.get(table);
  if (last?.key === key && (last.design.data.y !== undefined || !needsResponse)) {
    return last.design;
  }
  designs.delete(table);
  const design = await assemble(table, source, needsResponse, monitor);
  designs.set(table, { key, design });
  return design;
}

/** For questions that need no response. If there is one, it is still no predictor. */
export function loadDesign(source: DataSource, monitor = UNMONITORED): Promise<DesignData> {
  return load(source, false, monitor);
}

export function loadDataset(source: DataSource, monitor = UNMONITORED): Promise<Dataset> {
  return load(source, true, monitor) as Promise<Dataset>;
}
