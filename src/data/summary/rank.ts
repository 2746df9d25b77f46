/** The rank and condition number of a design as it is fitted. */
import type { DataOptions } from '../../model/data/data-options';
import type { RankSummary } from '../../model/data/dataset';
import type { Monitor } from '../../model/core/monitor';
import { type Arena, withArena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import { rowWeights } from '../../numerics/moments';
import { kernels } from '../../numerics/wasm';
import { RANK_TOLERANCE } from '../../solvers/tolerances';
import type { CompleteDesign } from './complete';
import { scaleDesign } from './scaling';
import { conditionNumber, type Factor, factorise } from './singular-values';

function transposed(arena: Arena, x: Matrix): Matrix {
  const result = new Matrix(arena, x.columns, x.rows);
  for (let j = 0; j < x.columns; j++) {
    for (let i = 0; i < x.rows; i++) {
      result.data[i * result.stride + j] = x.data[j * x.stride + i];
    }
  }
  return result;
}

/** Works along the shorter side. It overwrites a tall `x`, and leaves a wide one as it is. */
function factorOf(arena: Arena, x: Matrix, maxRank: number, monitor: Monitor): Factor {
  const tall = x.columns > x.rows ? transposed(arena, x) : x;
  const factor = factorise(
    arena,
    tall,
    { count: tall.columns, maxRank, tolerance: RANK_TOLERANCE },
    monitor,
  );
  if (tall !== x) {
    arena.free(tall.data);
  }
  return factor;
}

export function assessRank(
  { coding, notices }: CompleteDesign,
  { intercept = true, standardize = true }: DataOptions,
  monitor: Monitor,
): RankSummary {
  const { n, p } = coding;
  const maxRank = Math.min(p, n - Number(intercept));
  return withArena((arena) => {
    const weights = rowWeights(arena, coding.weights);
    const { x, scales, constant } = scaleDesign(arena, coding, intercept, monitor, weights);
    // The rows of a wide matrix mix the columns' units, so its rank is found while it has none.
    const unitless = p > n && !standardize ? factorOf(arena, x, maxRank, monitor) : undefined;
    const largest = scales.reduce((a, b) => Math.max(a, b));
    for (let j = 0; j < p; j++) {
      const multiplier = standardize ? Number(!constant[j]) : scales[j] / largest;
      kernels.shiftAndScale(x.pointer(j), n, 0, 0, multiplier);
    }
    const factor = factorOf(arena, x, maxRank, monitor);
    const { rank } = unitless ?? factor;
    const condition =
      rank > 0 && factor.rank === rank ? conditionNumber(arena, factor, monitor) : NaN;
    const resolved = Number.isFinite(condition);
    const message = "The columns' units differ too much for a condition number. Standardise them.";
    return {
      n,
      p,
      rank,
      maxRank,
      conditionNumber: resolved ? condition : null,
      centred: intercept,
      standardized: standardize,
      notices: resolved || rank === 0 ? notices : [...notices, { code: 'ill-scaled', message }],
    };
  });
}
