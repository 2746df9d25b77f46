/** What a procedure computes from the data. No level enters it, so any can be applied afterwards. */
import type { ProcedureSpec } from './procedures';

/** One run of a procedure. The arrays are parallel, and a column left out has a statistic of 0. */
export interface Draw {
  columns: Int32Array;
  /** A t statistic, a knockoff statistic W, or the share of a split's two halves that took it. */
  statistics: Float64Array;
  /** Of the column's coefficient; 0 if it has none. */
  signs: Int8Array;
  /** Of t statistics. */
  pValues?: Float64Array;
}

export interface Evidence {
  /** With `perHalf` filled in, for stability selection. */
  spec: ProcedureSpec;
  /** The columns of the design. */
  p: number;
  /** The columns that could be selected, in rising order. */
  tested: Int32Array;
  /** In the order of their numbers. While a run lasts, those finished so far. */
  draws: Draw[];
}

/** Whether the level is a theorem for this design and kind of response. */
export interface Guarantee {
  status: 'proved' | 'approximate';
  /** What it rests on, as a clause that follows "if" or "because". */
  condition: string;
  /** The same at more length, in whole sentences. */
  explanation: string;
}
