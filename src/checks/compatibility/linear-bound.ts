/**
 * One dual certificate for all sign patterns at once: u = Mσ, for an n × s matrix M with X_SᵀM ≈ I.
 * With e the largest absolute row sum of X_SᵀM − I and η that of X_NᵀM, every b in the cone whose
 * b_S has signs σ obeys ‖Mσ‖‖Xb‖ ≥ (1 − e − Lη)‖b_S‖₁. As e and η are measured from X, the bound is
 * proved however inexact M is.
 */
import { EigenvalueDecomposition } from 'ml-matrix';

import type { Monitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import { dot, l2Norm, transposeTimes } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import type { DenseDesign } from '../../solvers/design';
import { ColumnSpan, columnsOutside } from '../support/span';
import { productError } from './pattern';

/** Factorising more columns than this would take longer than the search that it shortens. */
const MOST_FACTORISED = 4000;
/** The eigenvalues of a larger K take seconds, and that step cannot be cancelled. */
const MOST_DIAGONALISED = 400;

export interface LinearBound {
  /** The ratio of any b with signs σ is at least `numerator / σᵀKσ`. */
  numerator: number;
  /** K = MᵀM, with its rounding error added to the diagonal. */
  gram: number[][];
}

/** M is the first s columns of X_A(X_AᵀX_A)⁻¹, where the columns A of `span` begin with S. */
function boundFrom(
  design: DenseDesign,
  span: ColumnSpan,
  { s, cone }: { s: number; cone: number },
  monitor: Monitor,
): LinearBound {
  return withArena((arena) => {
    const n = design.x.rows;
    const error = productError(n);
    const m = new Matrix(arena, n, s);
    const products = arena.vector(design.p);
    const rowSums = new Float64Array(design.p);
    for (let k = 0; k < s; k++) {
      monitor();
      const column = m.column(k);
      column.set(span.combine(span.inverseColumn(k)));
      transposeTimes(design.x, column, products);
      products[span.columns[k]] -= 1;
      const slack = error * l2Norm(column);
      products.forEach((value, j) => (rowSums[j] += Math.abs(value) + slack * design.norms[j]));
    }

    let e = 0;
    for (const j of span.columns.slice(0, s)) {
      e = Math.max(e, rowSums[j]);
      rowSums[j] = 0;
    }
    const eta = rowSums.reduce((most, value) => Math.max(most, value), 0);

    const gram = Array.from({ length: s }, (_, a) =>
      Array.from({ length: s }, (_, b) => dot(m.column(a), m.column(b))),
    );
    const trace = gram.reduce((sum, row, k) => sum + row[k], 0);
    gram.forEach((row, k) => (row[k] += productError(n + s * s) * trace));
    return { numerator: (s / n) * Math.max(0, 1 - e - cone * eta) ** 2, gram };
  });
}

/**
 * The certificates from the support alone (η is the worst-case irrepresentable constant) and, for
 * a design that is not wide, from all the columns (η = 0, at a cost of np²).
 */
export function linearBounds(
  design: DenseDesign,
  support: ColumnSpan,
  cone: number,
  monitor: Monitor,
): LinearBound[] {
  const condition = { s: support.size, cone };
  const bounds = [boundFrom(design, support, condition, monitor)];
  if (design.p <= Math.min(design.x.rows, MOST_FACTORISED)) {
    withArena((arena) => {
      const all = new ColumnSpan(arena, design.x);
      for (const j of [...support.columns, ...columnsOutside(support)]) {
        monitor((all.size / design.p) ** 2);
        all.add(j);
      }
      bounds.push(boundFrom(design, all, condition, monitor));
    });
  }
  return bounds;
}

export function quadraticForm(gram: number[][], signs: Int8Array): number {
  let sum = 0;
  for (let a = 0; a < signs.length; a++) {
    for (let b = 0; b < signs.length; b++) {
      sum += signs[a] * signs[b] * gram[a][b];
    }
  }
  return sum;
}

/** A bound for every pattern: σᵀKσ is at most sλ_max(K), and at most the sum of all |K_ab|. */
export function boundForAllPatterns({ numerator, gram }: LinearBound): number {
  const entrywise = gram.flat().reduce((sum, value) => sum + Math.abs(value), 0);
  if (numerator === 0 || gram.length > MOST_DIAGONALISED) {
    return numerator / entrywise;
  }
  const { realEigenvalues } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const spectral = gram.length * Math.max(...realEigenvalues);
  return numerator / Math.min(spectral, entrywise);
}
