/** The numbers of a regression, in the user's own units. */
export interface RegressionData {
  n: number;
  p: number;
  /** Column by column: entry (i, j) is `x[j * n + i]`. All finite. */
  x: Float64Array;
  y: Float64Array;
  /** Of the rows: all positive, and only their ratios matter. Absent when all count alike. */
  weights?: Float64Array;
  names: readonly string[];
  /** Set when `y` has exactly two values. `modelled` is the one whose odds a logistic fit gives. */
  binary?: { modelled: number; labels: [baseline: string, modelled: string] };
}

/** For work that reports no names, which are slow to send to a worker. */
export function withBlankNames(data: Omit<RegressionData, 'names'>): RegressionData {
  return { ...data, names: new Array<string>(data.p).fill('a column') };
}

/** A vector of p entries by those that may be nonzero, in no particular order. */
export interface SparseVector {
  columns: Int32Array;
  values: Float64Array;
}

/** Coefficients in the user's own units. */
export interface Fit {
  intercept: number;
  /** The nonzero ones only, by rising column. */
  coefficients: SparseVector;
}
