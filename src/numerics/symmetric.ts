/** Symmetric matrices, as plain arrays of size² entries that can cross threads. */
import type { Monitor } from '../model/core/monitor';
import { type Arena, withArena } from './arena';
import { Cholesky } from './cholesky';
import { gramColumns } from './linear';
import { Matrix } from './matrix';

/** Columns of a Gram matrix between two calls of the monitor. */
const BAND = 64;

/** 0, 1, …, `count` − 1. */
export function indices(count: number): Int32Array {
  return new Int32Array(count).map((_, k) => k);
}

/** An array that other threads read without a copy. */
export function sharedVector(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * length));
}

/** Plain columns of `rows` entries, end to end, as a matrix for the kernels. */
export function toMatrix(arena: Arena, entries: Float64Array, rows: number): Matrix {
  const matrix = new Matrix(arena, rows, entries.length / rows, 'dirty');
  for (let j = 0; j < matrix.columns; j++) {
    matrix.data.set(entries.subarray(j * rows, (j + 1) * rows), j * matrix.stride);
  }
  return matrix;
}

/** The products of all of a matrix's columns with each other. */
export function gramOf(matrix: Matrix, monitor: Monitor): Float64Array {
  const size = matrix.columns;
  const all = indices(size);
  const gram = sharedVector(size * size);
  withArena((arena) => {
    const band = arena.dirtyVector(BAND * size);
    for (let from = 0; from < size; from += BAND) {
      monitor();
      const to = Math.min(from + BAND, size);
      gramColumns(matrix, all.subarray(0, to), to - from, band, size);
      for (let b = from; b < to; b++) {
        for (let a = 0; a <= b; a++) {
          gram[b * size + a] = gram[a * size + b] = band[(b - from) * size + a];
        }
      }
    }
  });
  return gram;
}

/** The factor of scale·A + diag(shift), or nothing if that is not positive definite. */
export function factorOf(
  arena: Arena,
  matrix: Float64Array,
  monitor: Monitor,
  scale = 1,
  shift: (k: number) => number = () => 0,
): Cholesky | undefined {
  const size = Math.sqrt(matrix.length);
  const factor = new Cholesky(arena);
  const row = new Float64Array(size);
  for (let k = 0; k < size; k++) {
    monitor();
    for (let a = 0; a <= k; a++) {
      row[a] = scale * matrix[k * size + a];
    }
    if (!(factor.append(row, row[k] + shift(k)) > 0)) {
      return undefined;
    }
  }
  return factor;
}

/** As `factorOf`, for a matrix that is positive definite by construction. */
export function definiteFactorOf(...given: Parameters<typeof factorOf>): Cholesky {
  const factor = factorOf(...given);
  if (!factor) {
    throw new Error('A matrix that should be positive definite has no Cholesky factor.');
  }
  return factor;
}

export function logDeterminant(factor: Cholesky): number {
  let sum = 0;
  for (let k = 0; k < factor.size; k++) {
    sum += 2 * Math.log(factor.row(k)[k]);
  }
  return sum;
}

/** (LLᵀ)⁻¹ */
export function inverseOf(factor: Cholesky, monitor: Monitor): Float64Array {
  const { size } = factor;
  return withArena((arena) => {
    const inverseFactor = new Matrix(arena, size, size);
    const row = arena.dirtyVector(size);
    for (let k = 0; k < size; k++) {
      monitor();
      factor.inverseRow(k, row);
      for (let j = 0; j <= k; j++) {
        inverseFactor.data[j * inverseFactor.stride + k] = row[j];
      }
    }
    return gramOf(inverseFactor, monitor);
  });
}
