/** A setting made ready to simulate: its sizes, its table, and how far each path must run. */
import type { ExternalResults } from '../external/method';
import type { Place } from '../measures/quantities';
import { METHODS, type MethodSpec } from '../methods';
import { power } from '../../model/core/power';
import type { DesignSize } from '../../model/experiment/result';
import { countsGroups, hasIndependentColumns, type Setting, type Signal } from '../spec/setting';

const TPP_POINTS = 100;
const LAMBDAS_TO_A_DECADE = 40;

/** A measure that needs a replicate's data, but no method's path. */
export interface DrawQuestion {
  of: 'irrepresentable' | 'oraclePredictionError' | 'theoremBound' | 'nullsPastLambda';
  /** The number after the colon in its name. */
  value?: number;
}

/** What plots and tables ask of one method's paths. */
export interface PathRequirements {
  /** False when they ask only about the first false discovery. */
  fullPower: boolean;
  /** How many of the first paths to keep, and how many of those to follow to their end. */
  paths: number;
  wholePaths: number;
  byLambda: boolean;
  crossValidation: boolean;
  basisPursuit: boolean;
  /** Where measures take a model. Absent if there are none. */
  places?: Place[];
  /** Absent if there are none. */
  ofDraw?: DrawQuestion[];
  /** Where the first replicate keeps its nulls' gradients, if it does. */
  gradientsAtTpp?: number;
}

/** What one plot or measure asks. */
export interface Demand extends Partial<Omit<PathRequirements, 'fullPower'>> {
  /** How far it reads each path, if it reads any. */
  readsTo?: 'first-false' | 'full-power' | null;
}

/** A user's design, centred and scaled to unit norm, with its penalties folded in. */
export interface PlantedTable {
  /** By columns, in shared memory, so that workers need no copy and the file is read once. */
  x: Float64Array;
  names: string[];
  digest: string;
  /** The rows, less one for the mean and one for each unpenalised column. */
  maxRank: number;
  /** Column j of `x` has been divided by this. Absent if all are 1. */
  penaltyFactors?: number[];
}

export interface PreparedSetting extends DesignSize {
  setting: Setting;
  /** Parallel to `setting.methods`. */
  requirements: PathRequirements[];
  /** The signals' columns, when the file names them. */
  columns?: number[];
  table?: PlantedTable;
  /** Each column's group, if there are any. The signal says whether it comes in them. */
  groupOf?: Int32Array;
  /** The results of its external methods, by their files. */
  external?: Record<string, ExternalResults | undefined>;
}

/** Whether the model there is fitted apart from the walk. */
export function isFitted({ at }: Place): boolean {
  return at === 'Lambda' || at === 'ScaledLambda';
}

/** Whether coefficients are wanted at some λ, and not only the supports along the path. */
export function needsFits({ crossValidation, places = [] }: PathRequirements): boolean {
  return crossValidation || places.some(isFitted);
}

/** With only the methods at these positions. No method's outcome depends on the others. */
export function withMethods(prepared: PreparedSetting, positions: number[]): PreparedSetting {
  const { setting, requirements } = prepared;
  return {
    ...prepared,
    setting: { ...setting, methods: positions.map((at) => setting.methods[at]) },
    requirements: positions.map((at) => requirements[at]),
  };
}

/** None unless the method is an external one. */
export function externalResults(
  { external }: PreparedSetting,
  method: MethodSpec,
): ExternalResults | undefined {
  return method.name === 'external' ? external?.[method.path] : undefined;
}

/** k, or its mean. It counts groups if the signals come in them. */
export function expectedCount({ size, groupSize = 1 }: Signal, p: number): number {
  return 'k' in size ? size.k : (size.epsilon * p) / groupSize;
}

/** The mean number of nonzero coefficients. */
export function expectedSignals(signal: Signal, p: number): number {
  return signal.values?.length ?? expectedCount(signal, p) * (signal.groupSize ?? 1);
}

/** The groups that signals come in and discoveries are counted by, if they do. */
export function countedGroups({ setting, groupOf }: PreparedSetting): Int32Array | undefined {
  return countsGroups(setting.signal) ? groupOf : undefined;
}

/** √(nv): the typical ‖x_j‖. */
export function columnNorm({ n, variance }: DesignSize): number {
  return Math.sqrt(n * variance);
}

/** The mean FDP is taken at every possible TPP if they are few, and else at each per cent. */
export function tppPoints({ size }: Signal): number {
  return 'k' in size ? Math.min(size.k, TPP_POINTS) : TPP_POINTS;
}

/** How far the grid goes on below its usual end. */
const FURTHER_DECADES = 6;

/**
 * The λ (sum scale) at which replicates are averaged. They depend on no draw. The first `usual` run
 * from above any path's start down to a tenth of the noise or, without noise, a thousandth of the
 * weakest effect. A path can still be gaining power there, and is read to its end.
 */
export function averagingLambdas(
  size: DesignSize,
  setting: Setting,
  method: MethodSpec,
): { lambdas: number[]; usual: number } {
  const { signal, sigma, response } = setting;
  const norm = columnNorm(size);
  const effects = signal.effects.map(({ value }) => Math.abs(value) * norm);
  const noise = response === 'binary' ? 0.5 : sigma;
  const signalBound = (1 + expectedSignals(signal, size.p)) * Math.max(...effects);
  const top = 2 * norm * (signalBound + noise * Math.sqrt(size.n));
  const bottom = norm * (noise > 0 ? noise / 10 : Math.min(...effects) / 1000);

  // The adaptive Lasso's λ is a correlation times a power of a coefficient.
  const gamma = method.name === 'adaptive-lasso' ? method.gamma : 0;
  const weight = (correlation: number): number => power(correlation / norm ** 2, gamma);
  const indexOf = (lambda: number): number => LAMBDAS_TO_A_DECADE * Math.log10(lambda);
  const first = Math.ceil(indexOf(top * Math.max(1, weight(top))));
  const usual = first - Math.floor(indexOf(bottom)) + 1;
  const decades = FURTHER_DECADES - Math.log10(Math.min(1, weight(bottom)));
  // Least squares on independent columns is all but saturated by then, and a grid is slowest there.
  const { shape, family = 'gaussian' } = METHODS[method.name];
  const isSpent = shape === 'grid' && family === 'gaussian' && hasIndependentColumns(setting);
  const further = isSpent ? 0 : decades * LAMBDAS_TO_A_DECADE;
  const lambdas = Array.from({ length: usual + Math.ceil(further) }, (_, index) =>
    power(10, (first - index) / LAMBDAS_TO_A_DECADE),
  );
  return { lambdas, usual };
}
