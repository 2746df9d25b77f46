/** Works out whether fits were made with an intercept, and on standardised columns. */
import { type Monitor, stepMonitor } from '../../model/monitor';
import type { RegressionData } from '../../model/regression';
import { withArena } from '../../numerics/arena';
import type { FitSettings } from '../../solvers/problem';
import { APPROXIMATE_EXCESS, type Claim } from './judge';
import { lossAbove, meanOf, type Point, spreadAbout, Trial } from './trial';

export interface Convention {
  intercept: boolean;
  standardize: boolean;
  /** Columns are divided by their root mean square, as R's lars does without an intercept. */
  aboutZero?: boolean;
}

/** Where the fits cannot tell two apart, the earlier one is taken. */
const CONVENTIONS: readonly Convention[] = [
  { intercept: true, standardize: true },
  { intercept: true, standardize: false },
  { intercept: false, standardize: true },
  { intercept: false, standardize: false },
  { intercept: false, standardize: true, aboutZero: true },
];

export interface Setting {
  data: RegressionData;
  penaltyFactors?: ArrayLike<number>;
}

export function settingsOf({ data, penaltyFactors }: Setting, convention: Convention): FitSettings {
  const { intercept, standardize, aboutZero } = convention;
  if (!aboutZero) {
    return { intercept, standardize, penaltyFactors };
  }
  const { n, p, x } = data;
  const weighted = Float64Array.from({ length: p }, (_, j) => {
    const size = spreadAbout(x.subarray(j * n, (j + 1) * n), 0);
    return (size || 1) * (penaltyFactors?.[j] ?? 1);
  });
  return { intercept, standardize: false, penaltyFactors: weighted };
}

/** The conventions that agree with what the user said, and then with the file's intercepts. */
export function candidates({ fits }: Claim, given: Partial<Convention>): Convention[] {
  const nonzero = fits.some((fit) => fit.intercept);
  const allZero = fits.every((fit) => fit.intercept === 0);
  const intercept = given.intercept ?? (nonzero ? true : undefined);
  return CONVENTIONS.filter(
    (convention) =>
      convention.intercept === (intercept ?? convention.intercept) &&
      convention.standardize === (given.standardize ?? convention.standardize),
  ).sort((a, b) => (allZero ? Number(a.intercept) - Number(b.intercept) : 0));
}

/**
 * The fits' total loss above the exact path. It is not divided by ‖y‖², which is far larger without
 * an intercept. A stated λ counts up to `cap` only, so that a wrong λ cannot outweigh the fits' own
 * evidence. The path is given up once the total must exceed `toBeat`.
 */
function misfit(
  trial: Trial,
  { fits, lambdas, rounding }: Claim,
  { toBeat, cap }: { toBeat: number; cap: number },
  monitor: Monitor,
): number {
  const stated = lambdas?.map((lambda) => lambda * trial.data.n);
  const points = fits.map((fit) => trial.pointOf(fit.coefficients));
  const reach = {
    norm: points.reduce((most, point) => Math.max(most, point.norm), 0),
    lambda: stated?.reduce((least, lambda) => Math.min(least, lambda)) ?? Infinity,
  };
  let beaten = false;
  const giveUp = (knot: Point): boolean => {
    const beyond = points.filter((point) => point.norm >= knot.norm);
    beaten = beyond.reduce((sum, point) => sum + lossAbove(point, knot), 0) > toBeat;
    return beaten;
  };
  const path = trial.path(reach, monitor, giveUp);
  if (beaten) {
    return Infinity;
  }
  return points.reduce((sum, point, k) => {
    monitor(1);
    const own = lossAbove(point, trial.rival(path, point));
    const atLambda = stated ? lossAbove(point, trial.rival(path, point, stated[k]), stated[k]) : 0;
    return sum + own + Math.min(atLambda, cap) + trial.offset(fits[k], point, rounding);
  }, 0);
}

/** The one convention under which all the fits lie nearest to the exact path. */
export function bestConvention(
  setting: Setting,
  claim: Claim,
  conventions: Convention[],
  monitor: Monitor,
): Convention {
  const { n, y } = setting.data;
  const totalSquares = n * spreadAbout(y, meanOf(y)) ** 2;
  const noise = 1e-13 * totalSquares * claim.fits.length;
  const cap = APPROXIMATE_EXCESS * totalSquares;

  let best = conventions[0];
  let toBeat = conventions.length > 1 ? Infinity : 0;
  for (let index = 0; index < conventions.length && toBeat > 0; index++) {
    const step = stepMonitor(monitor, index, conventions.length);
    const score = withArena((arena) => {
      const trial = new Trial(arena, setting.data, settingsOf(setting, conventions[index]));
      return misfit(trial, claim, { toBeat, cap }, step);
    });
    if (score < toBeat) {
      best = conventions[index];
      toBeat = 0.999 * score - noise;
    }
  }
  return best;
}

export function describeConvention({ intercept, standardize, aboutZero }: Convention): string {
  const scaled = aboutZero ? 'columns scaled by their root mean square' : 'standardised columns';
  const columns = standardize ? scaled : 'unstandardised columns';
  return `${intercept ? 'an' : 'no'} intercept and ${columns}`;
}
