/** The numbers of a regression, in the user's own units. */
export interface RegressionData {
  n: number;
  p: number;
  /** Column by column: entry (i, j) is `x[j * n + i]`. All finite. */
  x: Float64Array;
  y: Float64Array;
  names: readonly string[];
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
