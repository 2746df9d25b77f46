/** The part of a p × p matrix that belongs to one connected component. */
import type { Arena } from '../numerics/arena';
import { Matrix } from '../numerics/matrix';

/** A correlation matrix, whole and with a diagonal of exactly 1. */
export interface Correlations {
  p: number;
  entries: Float64Array;
}

/** Added to the diagonal of a block that is factored, in case a column is a sum of others. */
export const RIDGE = 1e-8;

export function correlationsAmong({ p, entries }: Correlations, members: number[]): Correlations {
  const size = members.length;
  const block = new Float64Array(size * size).map(
    (_, at) => entries[members[Math.floor(at / size)] * p + members[at % size]],
  );
  return { p: size, entries: block };
}

export function takeBlock(arena: Arena, whole: Float64Array, members: number[]): Matrix {
  const p = Math.sqrt(whole.length);
  const size = members.length;
  const block = new Matrix(arena, size, size, 'dirty');
  const { data, stride } = block;
  for (let j = 0; j < size; j++) {
    for (let k = 0, from = members[j] * p; k < size; k++) {
      data[j * stride + k] = whole[from + members[k]];
    }
  }
  return block;
}

export function putBlock({ data, stride }: Matrix, whole: Float64Array, members: number[]): void {
  const p = Math.sqrt(whole.length);
  const size = members.length;
  for (let j = 0; j < size; j++) {
    for (let k = 0, to = members[j] * p; k < size; k++) {
      whole[to + members[k]] = data[j * stride + k];
    }
  }
}
