import type { SparseVector } from '../../model/core/regression';
import type { Random } from '../../numerics/random';

interface GaussianModel {
  n: number;
  p: number;
  /** v, the variance of each entry of X. */
  variance: number;
  beta: SparseVector;
  sigma: number;
}

/**
 * Draws the triangular factor of [y X] for a Gaussian X, one row at a time and without drawing X
 * (Bartlett's decomposition, pivoting on whichever column is asked for next). The rows drawn so far
 * give the products of y and of the pivots with every column, exactly in distribution, and each
 * costs O(p) whatever n is.
 *
 * The columns U not yet pivoted on stay tied to y through s² = v‖β_U‖² + σ², the variance that
 * they and the noise still have to explain. The order of the draws is part of what a seed means.
 */
export class GramSampler {
  private rowCount = 0;
  private readonly pivots: number[] = [];
  private readonly isPivot: Uint8Array;
  /** β_U, parallel to `beta.columns`. */
  private readonly open: Float64Array;
  private unexplained: number;

  constructor(
    readonly model: GaussianModel,
    private readonly design: Random,
    private readonly noise: Random,
  ) {
    this.isPivot = new Uint8Array(model.p);
    this.open = model.beta.values.slice();
    this.unexplained = this.sumUnexplained();
  }

  /** Draws the first row, the columns' coordinates along y, and returns ‖y‖. */
  start(row: Float64Array): number {
    const responseNorm = Math.sqrt(this.unexplained * this.design.chiSquared(this.model.n));
    this.drawRow(row, responseNorm);
    return responseNorm;
  }

  /** Pivots on column j. Returns a new row, unless j already lies in the span of the rows. */
  pivot(j: number, newRow: () => Float64Array): Float64Array | undefined {
    if (this.isPivot[j]) {
      return undefined;
    }
    const { n, variance } = this.model;
    const before = this.unexplained;
    const effect = this.close(j);
    const spread = before > 0 ? (variance * this.unexplained) / before : variance;
    if (spread === 0 || this.rowCount >= n) {
      return undefined;
    }
    const diagonal = Math.sqrt(spread * this.design.chiSquared(n - this.rowCount));
    const row = newRow();
    this.drawRow(row, -diagonal * effect);
    row[j] = diagonal;
    return row;
  }

  /** Takes column j out of U, and returns β_j. */
  private close(j: number): number {
    this.isPivot[j] = 1;
    this.pivots.push(j);
    const place = this.model.beta.columns.indexOf(j);
    if (place < 0) {
      return 0;
    }
    const effect = this.open[place];
    this.open[place] = 0;
    this.unexplained = this.sumUnexplained();
    return effect;
  }

  /** Summed afresh, since subtracting strong effects would swamp weak ones and miss zero. */
  private sumUnexplained(): number {
    const { open } = this;
    const { variance, sigma } = this.model;
    let squares = 0;
    for (let k = 0; k < open.length; k++) {
      squares += open[k] * open[k];
    }
    return variance * squares + sigma * sigma;
  }

  /** Independent N(0, v) entries on U, conditioned on β_Uᵀrow + noise = `total`. */
  private drawRow(row: Float64Array, total: number): void {
    const { open, pivots } = this;
    const { variance, sigma, beta } = this.model;
    this.rowCount++;
    this.design.fillNormal(row, Math.sqrt(variance));
    for (const j of pivots) {
      row[j] = 0;
    }
    if (this.unexplained === 0) {
      return;
    }
    let shortfall = total - sigma * this.noise.normal();
    for (let k = 0; k < open.length; k++) {
      shortfall -= open[k] * row[beta.columns[k]];
    }
    const share = (variance * shortfall) / this.unexplained;
    for (let k = 0; k < open.length; k++) {
      row[beta.columns[k]] += share * open[k];
    }
  }
}
