import type { Arena } from '../../numerics/arena';
import { axpy, combineColumns, transposeTimes } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';

/**
 * The Gram matrix of [X y] swept on a subset S (Goodnight's operator), of which only the diagonal
 * and the columns of S and y are kept. It prices every addition, removal and swap without refitting.
 */
export class Tableau {
  readonly subset: number[] = [];
  /** Outside S, a column's squared distance from the span; within, minus the diagonal of G_SS⁻¹. */
  readonly diagonal: Float64Array;
  /** Outside S, a column's product with the residual; within, its coefficient. */
  readonly response: Float64Array;
  /** One column for each member of S, in its order. */
  readonly swept: Matrix;
  rss: number;
  private readonly pivotColumn: Float64Array;
  private readonly remainder: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
    capacity: number,
  ) {
    this.diagonal = design.norms.map((norm) => norm ** 2);
    this.response = arena.copyOf(design.responseProducts);
    this.swept = new Matrix(arena, design.p, capacity, 'dirty');
    this.rss = design.responseNorm ** 2;
    this.pivotColumn = arena.vector(design.p);
    this.remainder = arena.vector(design.x.rows);
  }

  /** O(p(n + k)) */
  add(column: number): void {
    const { subset, swept, pivotColumn, remainder } = this;
    const loadings = subset.map((_, k) => swept.data[k * swept.stride + column]);
    const weights = [1, ...loadings.map((loading) => -loading)];
    combineColumns(this.design.x, [column, ...subset], weights, remainder);
    transposeTimes(this.design.x, remainder, pivotColumn);
    subset.forEach((j, k) => (pivotColumn[j] = loadings[k]));

    const pivot = this.sweep(column, 1);
    const own = swept.column(subset.length).fill(0);
    axpy(1 / pivot, pivotColumn, own);
    own[column] = -1 / pivot;
    subset.push(column);
  }

  /** O(pk) */
  remove(position: number): void {
    const { subset, swept } = this;
    const column = subset[position];
    this.pivotColumn.set(swept.column(position));
    swept.column(position).set(swept.column(subset.length - 1));
    subset[position] = subset[subset.length - 1];
    subset.pop();
    this.sweep(column, -1);
  }

  /** How much the RSS falls if an outsider joins; for a member, minus how much it rises without it. */
  gain(column: number): number {
    return this.response[column] ** 2 / this.diagonal[column];
  }

  private sweep(column: number, way: 1 | -1): number {
    const { pivotColumn, diagonal, swept } = this;
    const pivot = diagonal[column];
    this.rss -= this.gain(column);
    const eliminate = (data: Float64Array, start: number): void => {
      const ratio = data[start + column] / pivot;
      kernels.axpy(-ratio, pivotColumn.byteOffset, data.byteOffset + 8 * start, diagonal.length);
      data[start + column] = way * ratio;
    };
    this.subset.forEach((_, k) => eliminate(swept.data, k * swept.stride));
    eliminate(this.response, 0);
    for (let j = 0; j < diagonal.length; j++) {
      diagonal[j] -= pivotColumn[j] ** 2 / pivot;
    }
    diagonal[column] = -1 / pivot;
    return pivot;
  }
}
