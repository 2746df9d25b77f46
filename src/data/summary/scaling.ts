/** A table's predictors as a matrix for the kernels, centred and scaled. */
import type { Monitor } from '../../model/monitor';
import type { Arena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import { type Moments, momentsAt } from '../../numerics/moments';
import { kernels } from '../../numerics/wasm';
import { type Coding, writeMatrix } from '../design/coding';

interface Spread extends Moments {
  min: number;
  max: number;
  /** The power of two that the values were divided by. The moments are in this unit. */
  unit: number;
}

/** Divides an arena's finite values by a power of two near their size, so no square overflows. */
export function normalise(values: Float64Array): Spread {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  const power = Math.floor(Math.log2(Math.max(-min, max) || 1));
  const unit = 2 ** Math.min(1022, Math.max(-1022, power));
  kernels.shiftAndScale(values.byteOffset, values.length, 0, 0, 1 / unit);
  return { min, max, unit, ...momentsAt(values.byteOffset, values.length) };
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
    const { mean, meanRest, sd, unit } = normalise(x.column(j));
    const norm = Math.sqrt(n) * (sd || 1);
    const multiplier = sd === 0 && centre ? 0 : 1 / norm;
    kernels.shiftAndScale(x.pointer(j), n, centre ? mean : 0, centre ? meanRest : 0, multiplier);
    scales[j] = norm * unit;
    constant.push(sd === 0);
  }
  return { x, scales, constant };
}
