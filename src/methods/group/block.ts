import type { DenseDesign } from '../../solvers/design';

/** One group in ½‖y − Zθ‖² + λ Σ ‖θ_g‖. */
export interface Block {
  /** The group's penalised columns. */
  columns: number[];
  /** The columns of the design that now hold Z_g. */
  coordinates: number[];
  /** At least the spectral norm of Z_g, and just that if its columns are orthonormal up to a factor. */
  norm: number;
  /** A column's coefficient as solved is this times its entry of θ_g, or of the loadings times θ_g. */
  scale: number;
  /** By rows, one for each column. Most groups of a wide design never enter, and are never asked. */
  loadings?(): Float64Array;
}

/** ‖Z_gᵀy‖: the λ at which a group would enter on its own. */
export function entryLambda({ responseProducts }: DenseDesign, { coordinates }: Block): number {
  return Math.sqrt(coordinates.reduce((sum, j) => sum + responseProducts[j] ** 2, 0));
}
