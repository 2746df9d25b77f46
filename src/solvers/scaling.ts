/** What centring, standardising and penalty factors do to each column. */
import { InputError } from '../model/core/errors';
import type { RegressionData } from '../model/core/regression';
import type { Arena } from '../numerics/arena';
import { Matrix } from '../numerics/matrix';
import { ColumnMoments, type RowWeights } from '../numerics/moments';
import { copyColumns } from './rows';

export interface ScalingSettings {
  intercept: boolean;
  /** Divides each column by its standard deviation about the mean, with divisor n. */
  standardize: boolean;
  /** The penalty is λ Σ factor_j |b_j|, with the factors as given. Zero leaves a column free. */
  penaltyFactors?: ArrayLike<number>;
}

/** Sizes outside this range and its inverse would overflow in the solver's products. */
const LARGEST = 1e70;
/** Columns go through every stage this many entries at a time, while those are in the cache. */
const BLOCK_CELLS = 1 << 14;

/** Decides, column by column, from each one's mean and standard deviation. */
export class Scaling {
  /** A coefficient as solved is the original one times its scale. */
  readonly scales: Float64Array;
  /** What was subtracted from each column: zeros without an intercept. */
  readonly means: Float64Array;
  /** The columns that stay at zero because they are constant, and the unpenalised among the rest. */
  readonly constant: number[] = [];
  readonly free: number[] = [];

  constructor(
    p: number,
    private readonly settings: ScalingSettings,
  ) {
    this.scales = new Float64Array(p);
    this.means = new Float64Array(p);
  }

  /** Gives what to divide column j by: infinity if it stays at zero. */
  decide(j: number, mean: number, sd: number): number {
    const { intercept, standardize, penaltyFactors } = this.settings;
    const factor = penaltyFactors?.[j] ?? 1;
    const isVoid = sd === 0 && (intercept || mean === 0 || (standardize && factor !== 0));
    this.scales[j] =
      (standardize && sd > 0 ? sd : 1) * (factor > 0 && factor < Infinity ? factor : 1);
    this.means[j] = intercept ? mean : 0;
    if (isVoid) {
      this.constant.push(j);
    } else if (factor === 0) {
      this.free.push(j);
    }
    return isVoid || factor === Infinity ? Infinity : this.scales[j];
  }
}

function checkSize(size: number, values: Float64Array, name: string): void {
  const tiny = size < 1 / LARGEST && values.some((value) => value !== 0);
  if (tiny || !(size <= LARGEST)) {
    throw new InputError(
      `The values of ${name} are too ${tiny ? 'small' : 'large'}: their size must lie between ` +
        `1e-70 and 1e70. Change their units.`,
      { code: 'extreme-values' },
    );
  }
}

/** A copy of the given rows, or of all, that is centred, scaled and weighted. */
export function scaledCopy(
  arena: Arena,
  { n, p, x: source, names }: Pick<RegressionData, 'n' | 'p' | 'x' | 'names'>,
  settings: ScalingSettings,
  rows?: Int32Array,
  weights?: RowWeights,
): { x: Matrix; scaling: Scaling } {
  const x = new Matrix(arena, rows?.length ?? n, p, 'dirty');
  const scaling = new Scaling(p, settings);
  const moments = new ColumnMoments(arena, x, weights);
  const width = Math.ceil(BLOCK_CELLS / x.rows);
  for (let from = 0; from < p; from += width) {
    const to = Math.min(from + width, p);
    copyColumns(
      source.subarray(from * n, to * n),
      n,
      rows,
      x.data.subarray(from * x.stride),
      x.stride,
    );
    moments.measure(from, to);
    decideColumns(x, names, moments, scaling, from, to);
    moments.scale(from, to, settings.intercept);
  }
  return { x, scaling };
}

function decideColumns(
  x: Matrix,
  names: readonly string[],
  moments: ColumnMoments,
  scaling: Scaling,
  from: number,
  to: number,
): void {
  for (let j = from; j < to; j++) {
    const size = Math.abs(moments.mean(j)) + moments.sd(j);
    if (!(size >= 1 / LARGEST && size <= LARGEST)) {
      checkSize(size, x.column(j), names[j]);
    }
    moments.divisors[j] = scaling.decide(j, moments.mean(j), moments.sd(j));
  }
}
