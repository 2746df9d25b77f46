/** Rough costs of a setting, from counts of its work: enough to refuse it, or to start it unasked. */
import { usesGramSampler } from '../spec/setting';
import { METHODS, type MethodSpec } from '../methods';
import { expectedSeconds } from '../../methods/subsets/expected-work';
import { criticalEpsilon } from '../../theory/phase-transition';
import {
  columnNorm,
  expectedSignals,
  needsFits,
  type PathRequirements,
  type PreparedSetting,
} from './prepared-setting';
import { decidingDrawCount } from '../../model/discoveries/procedures';
import { power } from '../../model/core/power';

const SECONDS = { draw: 2e-9, multiplyAdd: 8e-11, knot: 6e-6, replicate: 5e-5 };
const WORKER_BYTES = 60e6;

/** A grid's multiply-adds for each entry of X. It is slowest far down, and AMP most of all. */
const GRID_WORK = { short: 2000, far: 12_000, farByAmp: 60_000 };

/** A fold takes about this many whole paths' work, with its predictions and a second round. */
const FOLD_PATHS = 4;

/** About how many columns are active where the Lasso's walk stops. */
function columnsReached(prepared: PreparedSetting, requirements: PathRequirements): number {
  const { n, p, setting } = prepared;
  const k = expectedSignals(setting.signal, p);
  const most = Math.min(n, p);
  if (!requirements.fullPower) {
    return Math.min(most, k + 1, n / (2 * Math.log(p + 1)) + 1);
  }
  const weakest = Math.min(...setting.signal.effects.map(({ value }) => Math.abs(value)));
  const isStrong =
    weakest * columnNorm(prepared) > 6 * setting.sigma && setting.response === 'linear';
  const isSparse = k / p < 0.8 * criticalEpsilon(n / p);
  const goesOn = (requirements.byLambda || requirements.wholePaths > 0) && setting.sigma > 0;
  const seeksBest = requirements.places?.some(({ at }) => at === 'Fdp');
  return isStrong && isSparse && !goesOn && !seeksBest ? Math.min(most, 1.5 * k + 5) : most;
}

/** The multiply-adds of a path that reaches `size` columns of a drawn matrix. */
function pathWork({ n, p }: PreparedSetting, size: number): number {
  return size * p * (0.5 * n + size) + power(size, 3);
}

/** Theorem 2's constant is proved from all the columns where it can be, and the rest from the signals. */
function drawWork(prepared: PreparedSetting, { ofDraw = [] }: PathRequirements): number {
  const { n, p, setting } = prepared;
  const k = Math.min(n, expectedSignals(setting.signal, p));
  const works = ofDraw.map(({ of }) =>
    of === 'theoremBound' ? 2 * n * p * (p <= n ? p : k) : 2 * n * (p + k * k),
  );
  return works.reduce((sum, work) => sum + work, 0);
}

function methodSeconds(
  prepared: PreparedSetting,
  method: MethodSpec,
  requirements: PathRequirements,
): number {
  const { n, p, setting } = prepared;
  const size = columnsReached(prepared, requirements);
  if (method.name === 'l0') {
    const signals = expectedSignals(setting.signal, p);
    return expectedSeconds({ n, p, signals, reach: size }, method);
  }
  const whole = pathWork(prepared, Math.min(n, p));
  const goesFar = size === Math.min(n, p);
  const work = (): number => {
    switch (method.name) {
      case 'lasso':
        return usesGramSampler(setting)
          ? size * p * (30 + size / 5) + power(size, 3)
          : pathWork(prepared, size);
      case 'external':
      case 'relaxed-lasso':
        return pathWork(prepared, size);
      case 'marginal':
        return n * p;
      case 'least-squares':
        return method.first ? pathWork(prepared, Math.min(method.first, n, p)) : whole / 2;
      case 'elastic-net':
        return pathWork(prepared, p);
      case 'adaptive-lasso':
      case 'thresholded-lasso':
      case 'dantzig':
        return 10 * whole;
      case 'bh':
      case 'by':
        return n * p * p;
      case 'knockoffs':
        return 100 * power(p, 3) + decidingDrawCount(method) * pathWork(prepared, 2 * p);
      case 'model-x':
        return (20 * decidingDrawCount(method) + 100) * whole;
      case 'stability':
        return decidingDrawCount(method) * 100 * n * p;
      case 'amp':
        return (goesFar ? GRID_WORK.farByAmp : GRID_WORK.short) * n * p;
      default:
        return (goesFar ? GRID_WORK.far : GRID_WORK.short) * n * p;
    }
  };
  // A fold follows a grid once, and a path of knots in two rounds.
  const fold =
    METHODS[method.name].shape === 'grid'
      ? GRID_WORK.far * n * p
      : FOLD_PATHS * Math.max(whole, work());
  const validation = requirements.crossValidation ? setting.folds * fold : 0;
  const paths = needsFits(requirements) ? 2 : 1;
  const multiplyAdds = paths * work() + validation + drawWork(prepared, requirements);
  return multiplyAdds * SECONDS.multiplyAdd + size * SECONDS.knot;
}

/** For one replicate on one core. */
export function replicateSeconds(prepared: PreparedSetting): number {
  const { n, p, setting, requirements, table } = prepared;
  const draws = usesGramSampler(setting) || table ? p : n * p;
  return setting.methods.reduce(
    (sum, method, index) => sum + methodSeconds(prepared, method, requirements[index]),
    SECONDS.replicate + draws * SECONDS.draw,
  );
}

/** What one worker holds at the height of one replicate. */
export function workerBytes(prepared: PreparedSetting): number {
  const { n, p, setting, requirements } = prepared;
  const size = Math.max(...requirements.map((required) => columnsReached(prepared, required)));
  const copiesX = (required: PathRequirements, at: number): boolean =>
    needsFits(required) || setting.methods[at].name !== 'lasso';
  const copies = requirements.some(copiesX) ? 3 : 1;
  const design = usesGramSampler(setting) ? p * size : copies * n * p + 4 * n;
  return WORKER_BYTES + 8 * (design + 2 * size * size + 12 * p);
}
