/** A table's predictors as a matrix for the kernels, centred and scaled. */
import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import { centreAndScale, type Moments, momentsAt, type RowWeights } from '../../numerics/moments';
import type { Coding } from '../design/coding';
import { writeMatrix } from '../design/matrix';

interface Spread extends Moments {
  min: number;
  max: number;
  /** The power of two that the values were divided by. The moments are in this unit. */
  unit: number;
}

/** Divides an arena's finite values by a power of two near their size, so no square overflows. */
export function normalise(values: Float64Array, weights?: RowWeights): Spread {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  const power = Math.floor(Math.log2(Math.max(-min, max) || 1));
  const unit = 2 ** Math.min(1022, Math.max(-1022, power));
  centreAndScale(values.byteOffset, values.length, undefined, unit);
  return { min, max, unit, ...momentsAt(values.byteOffset, values.length, weights) };
}

/** Puts the mean of the others in place of each missing value, where it adds no spread. */
function fillGaps(values: Float64Array): void {
  const present = values.filter((value) => !Number.isNaN(value));
  const first = present.at(0) ?? 0;
  const mean = present.reduce(
    (sum, value) => sum + (value / present.length - first / present.length),
    first,
  );
  values.forEach((value, i) => (values[i] = Number.isNaN(value) ? mean : value));
}

interface ScaledDesign {
  /** Columns that vary have sd 1/√n, and so unit norm once centred. */
  x: Matrix;
  /** What each column was divided by. */
  scales: Float64Array;
  constant: boolean[];
}

export function scaleDesign(
  arena: Arena,
  coding: Coding,
  centre: boolean,
  monitor: Monitor,
  weights?: RowWeights,
): ScaledDesign {
  const { n, p, terms } = coding;
  const x = new Matrix(arena, n, p);
  writeMatrix(coding, x.data, x.stride, monitor);
  for (const { column, first, levels } of terms) {
    if (column.missing > 0 && levels === undefined) {
      fillGaps(x.column(first));
    }
  }
  const scales = new Float64Array(p);
  const constant: boolean[] = [];
  for (let j = 0; j < p; j++) {
    monitor();
    const spread = normalise(x.column(j), weights);
    const norm = Math.sqrt(n) * (spread.sd || 1);
    centreAndScale(x.pointer(j), n, centre ? spread : undefined, norm, weights);
    scales[j] = norm * spread.unit;
    constant.push(spread.sd === 0);
  }
  return { x, scales, constant };
}
