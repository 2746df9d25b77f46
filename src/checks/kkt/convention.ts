/** Works out how fits were made: their model, their intercept, and the scale of their columns. */
import type { Monitor } from '../../model/core/monitor';
import type { RegressionData } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import type { FamilyName } from '../../solvers/family';
import { conditionsOf, violationsOf } from './conditions';
import { bestMixture } from './elastic-net';
import { LogisticObjective } from './logistic';
import { Objective, spreadAbout } from './objective';
import type { ForeignFit, Rounding } from './rounding';

export interface Convention {
  family: FamilyName;
  /** Of a logistic model: the value of the response whose log-odds it gives. */
  modelled?: number;
  intercept: boolean;
  standardize: boolean;
  /** Columns are divided by their root mean square, as R's lars does without an intercept. */
  aboutZero?: boolean;
  /** The intercept is penalised like any coefficient, as by scikit-learn's liblinear. */
  penalizedIntercept?: boolean;
}

export interface PenalizedData {
  data: RegressionData;
  penaltyFactors?: ArrayLike<number>;
}

/** Fits to be judged together. */
export interface FitSet {
  fits: ForeignFit[];
  /** On the mean scale, one for each fit. */
  lambdas?: number[];
  rounding: Rounding;
}

/** Where the fits cannot tell two apart, the earlier one is taken. */
const SCALINGS = [
  { intercept: true, standardize: true },
  { intercept: true, standardize: false },
  { intercept: false, standardize: true },
  { intercept: false, standardize: false },
];

/** Of a long path, this many fits decide the convention. */
const DECIDING_FITS = 12;
/** A later convention must lower the misfit by this factor. */
const MARGIN = 1.3;
/** Violations below this share of ‖x_j‖‖y‖ tell no convention from another. */
const NEGLIGIBLE = 1e-7;

/** Every convention that the response allows. Two values allow a logistic model of either. */
export function conventionsFor({ y }: RegressionData): Convention[] {
  const conventions: Convention[] = [
    ...SCALINGS.map((scaling) => ({ family: 'gaussian' as const, ...scaling })),
    { family: 'gaussian', intercept: false, standardize: true, aboutZero: true },
  ];
  const values = [...new Set(y)].sort((a, b) => b - a);
  for (const modelled of values.length === 2 ? values : []) {
    const model = { family: 'binomial', modelled } as const;
    conventions.push(...SCALINGS.map((scaling) => ({ ...model, ...scaling })));
    conventions.push({ ...model, intercept: true, standardize: false, penalizedIntercept: true });
  }
  return conventions;
}

/** The conventions that agree with what the user said, and then with the file's intercepts. */
export function candidates(
  all: Convention[],
  { fits }: FitSet,
  given: Partial<Convention>,
): Convention[] {
  const nonzero = fits.some((fit) => fit.intercept);
  const allZero = fits.every((fit) => fit.intercept === 0);
  const intercept = given.intercept ?? (nonzero ? true : undefined);
  return all
    .filter(
      (convention) =>
        convention.family === (given.family ?? convention.family) &&
        (convention.modelled ?? given.modelled) === (given.modelled ?? convention.modelled) &&
        convention.intercept === (intercept ?? convention.intercept) &&
        convention.standardize === (given.standardize ?? convention.standardize) &&
        (nonzero || !convention.penalizedIntercept),
    )
    .sort((a, b) => (allZero ? Number(a.intercept) - Number(b.intercept) : 0));
}

/** A penalised intercept is one more column, of ones. */
function withColumnOfOnes({ data, penaltyFactors }: PenalizedData): PenalizedData {
  const { n, p, y, weights, names } = data;
  const x = new Float64Array(n * (p + 1)).fill(1);
  x.set(data.x);
  return {
    data: { n, p: p + 1, x, y, weights, names: [...names, '(Intercept)'] },
    penaltyFactors: penaltyFactors && [...Array.from(penaltyFactors), 1],
  };
}

export function objectiveOf(
  arena: Arena,
  source: PenalizedData,
  convention: Convention,
): Objective {
  const { modelled, standardize, aboutZero, penalizedIntercept } = convention;
  const { data, penaltyFactors } = penalizedIntercept ? withColumnOfOnes(source) : source;
  const { n, p, x, weights, names } = data;
  const settings = {
    intercept: convention.intercept && !penalizedIntercept,
    standardize,
    penaltyFactors,
  };
  if (convention.family === 'binomial') {
    const y = data.y.map((value) => Number(value === modelled));
    return new LogisticObjective(arena, { n, p, x, y, weights, names }, settings);
  }
  if (aboutZero) {
    settings.standardize = false;
    settings.penaltyFactors = Float64Array.from({ length: p }, (_, j) => {
      const size = spreadAbout(x.subarray(j * n, (j + 1) * n), 0, weights);
      return (size || 1) * (penaltyFactors?.[j] ?? 1);
    });
  }
  return new Objective(arena, data, settings);
}

/** The fits as coefficients of the columns that the convention's objective has. */
export function fitsUnder(
  { penalizedIntercept }: Convention,
  fits: ForeignFit[],
  p: number,
): ForeignFit[] {
  if (!penalizedIntercept) {
    return fits;
  }
  return fits.map(({ label, intercept = 0, coefficients: { columns, values } }) => ({
    label,
    coefficients: {
      columns: Int32Array.from([...columns, p]),
      values: Float64Array.from([...values, intercept]),
    },
  }));
}

/**
 * The size of a fit's violations at its own λ, or as an elastic net if that suits it far better. A
 * stated λ has a quarter of the weight: enough to decide where the fit cannot, as with one variable,
 * and too little for a wrong λ to outweigh the fit's own evidence.
 */
function logMisfit(
  objective: Objective,
  fit: ForeignFit,
  rounding: Rounding,
  floor: number,
  stated?: number,
): number {
  const { norms } = objective.problem.design;
  const point = objective.pointOf(fit.coefficients);
  const offset = point.curvature * objective.offset(fit, point, rounding);
  const gradient = objective.gradient(point);
  const sizeAt = (lambda: number): number => {
    const violations = violationsOf(gradient, point, lambda);
    return Math.sqrt(
      violations.reduce((sum, value, j) => sum + (value && value / norms[j]) ** 2, 0),
    );
  };

  const conditions = conditionsOf(objective, point, gradient);
  const asLasso = sizeAt(conditions.impliedLambda);
  const mixture = bestMixture(objective, conditions);
  const own = asLasso * Math.min(1, 3 * (mixture?.scatter ?? 1));
  const atStated = stated === undefined ? own : sizeAt(stated);
  return 0.75 * Math.log(own + offset + floor) + 0.25 * Math.log(atStated + offset + floor);
}

/** The one convention under which the fits come nearest to their KKT conditions. */
export function bestConvention(
  source: PenalizedData,
  { fits, lambdas, rounding }: FitSet,
  conventions: Convention[],
  monitor: Monitor,
): Convention {
  const { n, p, y, weights } = source.data;
  const stride = Math.ceil(fits.length / DECIDING_FITS);
  const deciding = [...fits.keys()].filter((k) => (fits.length - 1 - k) % stride === 0);
  // The same for all conventions, though ‖y‖ as solved is far larger without an intercept.
  const floor = NEGLIGIBLE * Math.sqrt(n) * (spreadAbout(y, y[0], weights) || Math.abs(y[0]) || 1);

  let best = conventions[0];
  let toBeat = Infinity;
  for (const [index, convention] of conventions.length > 1 ? conventions.entries() : []) {
    const own = fitsUnder(
      convention,
      deciding.map((k) => fits[k]),
      p,
    );
    const total = withArena((arena) => {
      const objective = objectiveOf(arena, source, convention);
      return own.reduce((sum, fit, k) => {
        monitor(index / conventions.length);
        return (
          sum + logMisfit(objective, fit, rounding, floor, lambdas && n * lambdas[deciding[k]])
        );
      }, 0);
    });
    if (total / own.length < toBeat) {
      best = convention;
      toBeat = total / own.length - Math.log(MARGIN);
    }
  }
  return best;
}

export function describeConvention(convention: Omit<Convention, 'family'>): string {
  const { intercept, standardize, aboutZero, penalizedIntercept } = convention;
  const scaled = aboutZero ? 'columns scaled by their root mean square' : 'standardised columns';
  const columns = standardize ? scaled : 'unstandardised columns';
  return `${penalizedIntercept ? 'a penalised' : intercept ? 'an' : 'no'} intercept and ${columns}`;
}
