/** The compatibility constant φ² of (2.6) in Shah (2012), between a proved and an attained bound. */
import { type Monitor, stepMonitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import type { DenseDesign } from '../../solvers/design';
import type { ColumnSpan } from '../support/span';
import { boundForAllPatterns, type LinearBound, linearBounds, quadraticForm } from './linear-bound';
import { type RatioBounds, PatternSolver } from './pattern';

/** Up to this support size every sign pattern is listed, with its cheap bound. */
const MOST_LISTED = 18;
/** Every pattern of a support of this size can be solved. */
export const ALL_PATTERNS_UP_TO = 12;
const MOST_SOLVED = 2 ** (ALL_PATTERNS_UP_TO - 1);
/** Starts of the local search, for supports too large to list. */
const STARTS = 16;
/** An attained ratio below this, relative to the support's smallest ‖x_j‖²/n, is zero. */
const ZERO = 1e-14;

interface Search {
  s: number;
  bounds: LinearBound[];
  /** A ratio at which the search is over, because φ² = 0. */
  zero: number;
  solver: PatternSolver;
}

/** σ and −σ give the same problem, so the last sign is always +. */
function patternOf(code: number, s: number): Int8Array {
  return new Int8Array(s).map((_, k) => ((code >> k) & 1 ? -1 : 1));
}

/** Solves patterns from the lowest cheap bound up, until those left cannot beat the best. */
function listPatterns(search: Search, monitor: Monitor): RatioBounds {
  const { s, bounds, zero, solver } = search;
  const patterns = Array.from({ length: 2 ** (s - 1) }, (_, code) => {
    const signs = patternOf(code, s);
    const forms = bounds.map(({ gram }) => quadraticForm(gram, signs));
    const floor = Math.max(...bounds.map(({ numerator }, k) => numerator / forms[k]));
    return { code, floor, form: forms[0] };
  }).sort((a, b) => a.floor - b.floor || b.form - a.form);

  const budget = Math.min(patterns.length, MOST_SOLVED);
  let best = solver.solve(
    patternOf(patterns[0].code, s),
    Infinity,
    stepMonitor(monitor, 0, budget),
  );
  let lower = Math.max(best.lower, patterns[0].floor);
  for (let index = 1; index < patterns.length && best.upper > zero; index++) {
    const { code, floor } = patterns[index];
    if (index === budget || floor >= best.upper * (1 - 1e-9)) {
      return { ...best, lower: Math.min(lower, floor) };
    }
    const solution = solver.solve(
      patternOf(code, s),
      best.upper,
      stepMonitor(monitor, index, budget),
    );
    lower = Math.min(lower, Math.max(solution.lower, floor));
    best = solution.upper < best.upper ? solution : best;
  }
  return { ...best, lower };
}

/** Flips one sign at a time while that raises σᵀKσ, from the signs of one row of K. */
function climb(gram: number[][], start: number): Int8Array {
  const signs = Int8Array.from(gram[start], (value) => (value < 0 ? -1 : 1));
  for (let flipped = true; flipped;) {
    flipped = false;
    gram.forEach((row, a) => {
      const pull = row.reduce((sum, value, b) => (b === a ? sum : sum + value * signs[b]), 0);
      if (pull * signs[a] < -1e-9 * row[a]) {
        signs[a] = -signs[a];
        flipped = true;
      }
    });
  }
  return signs;
}

/** Solves again with the signs that the solution took, for as long as that lowers the ratio. */
function descend(search: Search, start: Int8Array, monitor: Monitor): RatioBounds {
  let signs = start;
  let best = search.solver.solve(signs, Infinity, monitor);
  while (best.upper > search.zero) {
    const taken = signs.map((sign, k) => Math.sign(best.direction.values[k]) || sign);
    if (taken.every((sign, k) => sign === signs[k])) {
      break;
    }
    const next = search.solver.solve(taken, best.upper, monitor);
    if (next.upper >= best.upper) {
      break;
    }
    signs = taken;
    best = next;
  }
  return best;
}

function searchLocally(search: Search, monitor: Monitor): RatioBounds {
  const { s, bounds } = search;
  const solveFrom = (index: number): RatioBounds => {
    const start = climb(bounds[index % bounds.length].gram, Math.floor((index * s) / STARTS));
    return descend(search, start, stepMonitor(monitor, index, STARTS));
  };
  let best = solveFrom(0);
  for (let index = 1; index < STARTS && best.upper > search.zero; index++) {
    const solution = solveFrom(index);
    best = solution.upper < best.upper ? solution : best;
  }
  return { ...best, lower: Math.max(...bounds.map(boundForAllPatterns)) };
}

/**
 * φ² = min s‖Xb‖²/(n‖b_S‖₁²) over ‖b_N‖₁ ≤ L‖b_S‖₁. The bounds meet for supports of up to 12
 * columns, and often for larger ones. It costs one Lasso path for each pattern that is solved.
 */
export function compatibilityConstant(
  design: DenseDesign,
  support: ColumnSpan,
  cone: number,
  monitor: Monitor,
): RatioBounds {
  return withArena((arena) => {
    const smallest = Math.min(...support.columns.map((j) => design.norms[j]));
    const search: Search = {
      s: support.size,
      bounds: linearBounds(design, support, cone, monitor),
      zero: (ZERO * smallest ** 2) / design.x.rows,
      solver: new PatternSolver(arena, design, support, cone, monitor),
    };
    const find = support.size <= MOST_LISTED ? listPatterns : searchLocally;
    const { lower, upper, direction } = find(search, monitor);
    return upper <= search.zero
      ? { lower: 0, upper: 0, direction }
      : { lower: Math.min(lower, upper), upper, direction };
  });
}
