/** From a file and the user's options to the numbers of a regression. */
import { resolve } from 'node:path';
import { type Monitor, UNMONITORED } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import type { RegressionData } from '../model/core/regression';
import {
  type DataOptions,
  dataOptionsSchema,
  type DataSource,
  readOptionsSchema,
} from '../model/data/data-options';
import type { ReadReport } from '../model/data/dataset';
import type { FitSettings } from '../solvers/problem';
import { Cache } from './cache';
import { codeResponse } from './design/binary';
import { askFirst, chooseColumns, questionsOf } from './design/choice';
import { checkCoding, codeColumns, type Coding } from './design/coding';
import { groupColumns } from './design/groups';
import { sharedMatrix } from './design/matrix';
import { readNotices, readReport } from './design/report';
import { findResponse, noResponseError } from './design/response';
import { fitSettings } from './design/settings';
import { fileState } from './formats/bytes';
import type { NameIndex } from './names';
import type { Response } from './roles/response-like';
import { readTable } from './table/read';
import type { Table } from './table/table';

/** Shared with later jobs through the cache, so never to be changed. */
export interface DesignData {
  /** `x` is on a SharedArrayBuffer. `y` is there if the source has a response. */
  data: Omit<RegressionData, 'y'> & { y?: Float64Array };
  settings: FitSettings;
  notices: Notice[];
  report: ReadReport;
  variables: NameIndex;
  terms: Coding['terms'];
  /** Of `settings.groups`, where there are any. */
  groupNames?: string[];
  /** The file's rows that `data` holds; absent when it holds all. */
  rows?: Int32Array;
  /** What it was made from, for reading the files that go with it. */
  table: Table;
  options: DataOptions;
  /** Of the response's column, in whichever file that is. */
  responseName?: string;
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
  response: Response | null,
  monitor: Monitor,
): Promise<DesignData> {
  const choice = chooseColumns(table, response, source);
  askFirst(questionsOf(choice, source));
  const coding = codeColumns(choice, source);
  checkCoding(table, coding);
  const { settings, notices } = await fitSettings(source, table, coding);
  const {
    groups,
    groupNames,
    notices: ofGroups,
  } = await groupColumns(table, coding, source.groups);

  const { n, p, rows, weights, variables } = coding;
  const coded = response && codeResponse(response, rows, source.positive);
  const x = sharedMatrix(coding, monitor);
  return {
    data: { n, p, x, y: coded?.y, weights, names: variables.names, binary: coded?.binary },
    settings: groups ? { ...settings, groups } : settings,
    groupNames,
    notices: [...readNotices(choice, coding), ...(coded?.notices ?? []), ...notices, ...ofGroups],
    report: readReport(choice),
    variables,
    terms: coding.terms,
    rows,
    table,
    options: source,
    responseName: response?.column.name,
  };
}

/** For questions that need no response. If there is one, it is still no predictor. */
export async function loadDesign(
  source: DataSource,
  monitor = UNMONITORED,
  needsResponse = false,
): Promise<DesignData> {
  const table = await loadTable(source, monitor);
  const key = await cacheKey(
    [source.responseFile, source.penaltyFactors, source.groups],
    dataOptionsSchema.parse(source),
  );
  const last = designs.get(table);
  if (last?.key === key && (last.design.data.y !== undefined || !needsResponse)) {
    return last.design;
  }
  designs.delete(table);
  const response = await findResponse(table, source);
  if (response === null && needsResponse) {
    throw noResponseError(table);
  }
  const design = await assemble(table, source, response, monitor);
  designs.set(table, { key, design });
  return design;
}

/** For questions in which no column is the response. */
export async function loadWithoutResponse(
  source: DataSource,
  monitor: Monitor,
): Promise<DesignData> {
  return assemble(await loadTable(source, monitor), source, null, monitor);
}

export function loadDataset(source: DataSource, monitor = UNMONITORED): Promise<Dataset> {
  return loadDesign(source, monitor, true) as Promise<Dataset>;
}
