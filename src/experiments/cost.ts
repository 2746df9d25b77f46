/** Rough costs of a task, from counts of its work: enough to refuse it, or to start it unasked. */
import { usesGramSampler } from '../model/experiment-setting';
import type { MethodSpec } from '../model/methods';
import { criticalEpsilon } from '../theory/phase-transition';
import { columnNorm, expectedSignals, type Needs, type Task } from './task';

const SECONDS = { draw: 2e-9, multiplyAdd: 8e-11, knot: 6e-6, replicate: 5e-5 };
const WORKER_BYTES = 60e6;

/** About how many columns are active where the Lasso's walk stops. */
function columnsReached(task: Task, needs: Needs): number {
  const { n, p, setting } = task;
  const k = expectedSignals(setting.signal, p);
  const most = Math.min(n, p);
  if (!needs.fullPower) {
    return Math.min(most, k + 1, n / (2 * Math.log(p + 1)) + 1);
  }
  const weakest = Math.min(...setting.signal.effects.map(({ value }) => Math.abs(value)));
  const isStrong = weakest * columnNorm(task) > 6 * setting.sigma && setting.response === 'linear';
  const isSparse = k / p < 0.8 * criticalEpsilon(n / p);
  const goesOn = (needs.byLambda || needs.wholePaths > 0) && setting.sigma > 0;
  return isStrong && isSparse && !goesOn ? Math.min(most, 1.5 * k + 5) : most;
}

/** The multiply-adds of a path that reaches `size` columns of a drawn matrix. */
function pathWork({ n, p }: Task, size: number): number {
  return size * p * (0.5 * n + size) + size ** 3;
}

function methodSeconds(task: Task, method: MethodSpec, needs: Needs): number {
  const { n, p, setting } = task;
  const size = columnsReached(task, needs);
  const whole = pathWork(task, Math.min(n, p));
  const work = (): number => {
    switch (method.name) {
      case 'lasso':
        return usesGramSampler(setting)
          ? size * p * (30 + size / 5) + size ** 3
          : pathWork(task, size) + (needs.crossValidation ? setting.folds * whole : 0);
      case 'marginal':
        return n * p;
      case 'least-squares':
        return method.first ? pathWork(task, Math.min(method.first, n, p)) : whole / 2;
      case 'elastic-net':
        return pathWork(task, p);
      case 'adaptive-lasso':
      case 'thresholded-lasso':
      case 'dantzig':
      case 'l0':
        return 10 * whole;
      default:
        return 2000 * n * p;
    }
  };
  return work() * SECONDS.multiplyAdd + size * SECONDS.knot;
}

/** For one replicate on one core. */
export function replicateSeconds(task: Task): number {
  const { n, p, setting, needs, table } = task;
  const draws = usesGramSampler(setting) || table ? p : n * p;
  return setting.methods.reduce(
    (sum, method, index) => sum + methodSeconds(task, method, needs[index]),
    SECONDS.replicate + draws * SECONDS.draw,
  );
}

/** What one worker holds at the height of one replicate. */
export function workerBytes(task: Task): number {
  const { n, p, setting, needs } = task;
  const size = Math.max(...needs.map((need) => columnsReached(task, need)));
  const copiesX = (need: Needs, at: number): boolean =>
    need.crossValidation || setting.methods[at].name !== 'lasso';
  const copies = needs.some(copiesX) ? 3 : 1;
  const design = usesGramSampler(setting) ? p * size : copies * n * p + 4 * n;
  return WORKER_BYTES + 8 * (design + 2 * size * size + 12 * p);
}
