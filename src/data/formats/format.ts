/** What a file format supplies: cells. Finding the table among them is `table/layout`'s work. */
import type { Monitor } from '../../model/core/monitor';
import type { ReadOptions } from '../../model/data/data-options';
import type { Origin } from '../../model/data/dataset';
import type { ByteStream } from './bytes';
import type { Grid } from './grid';
import type { DecimalMark } from './numbers';

export interface OpenOptions extends ReadOptions {
  /** The option that gave `sheet`, for messages; null if this file's sheet cannot be chosen. */
  sheetOption?: string | null;
}

/** One line of a text, or one row of a spreadsheet. */
export interface TextRecord {
  /** Without padding. */
  cells: string[];
  line: number;
  /** How many quotation marks it was written with. */
  quotes: number;
}

/** Which records are the table's rows, and how their cells are read. */
export interface RowPlan {
  width: number;
  /** The line of the first row. */
  dataLine: number;
  mark: DecimalMark;
  /** Whether the first field may hold labels, which keep their spelling: "007", "1.10". */
  mayHaveLabels: boolean;
  /**
   * Must be asked of each record that starts with "#" or whose last written field is not the
   * table's last, blank ones included. Any other is a row. `row` is the number stored so far.
   */
  isRow(fields: string[], line: number, row: number): boolean;
}

export interface OpenFile {
  origin: Origin;
  /** The first records that are not blank. */
  records: TextRecord[];
  /** Of a text. */
  delimiter?: string;
  /** From a format that states its columns, so that nothing is guessed. Null if they lack names. */
  columns?: { width: number; header: string[] | null };
  read(plan: RowPlan, monitor: Monitor): Promise<Grid>;
  close(): Promise<void>;
}

export interface Format {
  /** `bytes` are closed for it if it fails, and otherwise by its `close`. */
  open(bytes: ByteStream, options: OpenOptions): Promise<OpenFile>;
}
