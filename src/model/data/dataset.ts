/** What is known about a data file, as plain data for the command line and the views. */
import type { InputProblem } from '../core/errors';
import type { Notice } from '../core/notice';
import type { FormatId } from './file-kinds';

/** What kind of file a table came from. */
export interface Origin {
  format: FormatId;
  /** Of a workbook: the sheet that was read, and all that it has. */
  sheet?: string;
  sheets?: string[];
}

/** What was read and chosen. A choice has the name and the values of the option that overrides it. */
export interface ReadReport extends Origin {
  file: string;
  /** Observations, before any are dropped for missing values. */
  rows: number;
  /** Variables, without the row labels and before factors are coded. */
  columns: number;
  delimiter: string;
  decimal: '.' | ',';
  /** Null for the default: UTF-8, or what the byte-order mark says. */
  encoding: string | null;
  header: boolean;
  rowNames: boolean;
  skip: number;
  transpose: boolean;
  response: string | null;
  weights: string | null;
  description: string;
}

export type ColumnKind = 'number' | 'logical' | 'factor' | 'label';
export type ColumnRole =
  'response' | 'number' | 'factor' | 'key' | 'label' | 'date' | 'weight' | 'excluded';

export function roleName(role: ColumnRole): string {
  return role === 'excluded' ? 'left out' : role;
}

/** Notices that only repeat a column's role and reason, and so are not shown beside those. */
export function isRoutine({ code }: Notice): boolean {
  return /^(factor-coded|logical-coded|formatted-numbers|response-copy|identifier-labels|(identifier|label)-columns)$/.test(
    code,
  );
}

export interface ColumnSummary {
  name: string;
  kind: ColumnKind;
  role: ColumnRole;
  reason: string;
  /** Whether a question about it stands in the way of a fit. */
  doubtful: boolean;
  /** Cells that are missing, infinite or unreadable. The statistics are those of the others. */
  missing: number;
  mean: number | null;
  /** With divisor n − 1. */
  sd: number | null;
  min: number | null;
  max: number | null;
  /** Counts in equal bins from `min` to `max`, or of each level. Empty for labels. */
  histogram: number[];
  levels?: string[];
  /** Of a factor among the predictors. */
  baseline?: string;
}

export interface DatasetSummary {
  report: ReadReport;
  /** The rows of a fit: all of them, less those of weight zero and any incomplete ones that are dropped. */
  n: number;
  /** Predictors, after factors are coded. */
  p: number;
  response: string | null;
  responseChoices: string[];
  /** Of a response with two values. */
  responseLevels: [baseline: string, modelled: string] | null;
  /** Every column but the row labels, in the file's order. */
  columns: ColumnSummary[];
  /** Among the predictors and the response. */
  missingCells: number;
  incompleteRows: number;
  constantColumns: string[];
  /** Predictors that are equal up to sign, scale and shift. */
  duplicateGroups: string[][];
  /** Which of the costly summaries are quick enough to start unasked. */
  cheap: { correlations: boolean; rank: boolean };
  notices: Notice[];
  /** The name of the column that labels the rows, if it has one. */
  rowLabels: string | null;
  /** All that must be settled about the columns before a fit, first things first. */
  questions: InputProblem[];
  /** The first thing that stands in the way of a fit. */
  problem: InputProblem | null;
}

export interface CorrelatedPair {
  first: string;
  second: string;
  correlation: number;
}

/** Correlations between the predictors that vary, beside those of independent Gaussian columns. */
export interface CorrelationSummary {
  n: number;
  p: number;
  /** How many pairs were looked at. */
  pairs: number;
  /** Whether there were too many pairs to look at all. */
  sampled: boolean;
  /** By falling absolute correlation. */
  top: CorrelatedPair[];
  /** The centres of equal bins, placed symmetrically about 0, that hold every correlation. */
  centres: number[];
  /** Densities on the bins. `gaussian` is empty below 3 rows, where there is none. */
  observed: number[];
  gaussian: number[];
  /** The largest absolute correlation, and its median among as many independent pairs. */
  largest: number;
  typicalLargest: number;
  /** Root mean square correlations. */
  rms: number;
  gaussianRms: number;
  notices: Notice[];
}

/** Of the design as it is fitted: centred with an intercept, and scaled when standardised. */
export interface RankSummary {
  n: number;
  p: number;
  rank: number;
  maxRank: number;
  /** The largest singular value over the smallest nonzero one. Null at rank 0. */
  conditionNumber: number | null;
  centred: boolean;
  standardized: boolean;
  notices: Notice[];
}

/** A rectangle of the table. Rows and columns count from 0, columns as in the summary. */
export interface WindowRange {
  row: number;
  rowCount: number;
  column: number;
  columnCount: number;
}

export interface TableWindow {
  row: number;
  column: number;
  names: string[];
  rowLabels: string[];
  /** Row by row. A missing value reads "NA". */
  cells: string[][];
}

/** A row and a column of a table, from 0. */
export interface TableCell {
  row?: number;
  column?: number;
}
