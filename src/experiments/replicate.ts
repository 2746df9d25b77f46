/** Draws replicates and runs every method on each. Replicates count from 0 here. */
import { InputError } from '../model/errors';
import type { Measures } from '../model/experiment-result';
import { hasIndependentColumns, usesGramSampler } from '../model/experiment-setting';
import { METHODS } from '../model/methods';
import type { Monitor } from '../model/monitor';
import type { SparseVector } from '../model/regression';
import { withArena, type Arena } from '../numerics/arena';
import type { Matrix } from '../numerics/matrix';
import { Random } from '../numerics/random';
import { assignFolds, crossValidate } from '../solvers/cross-validation';
import { DenseDesign } from '../solvers/design';
import { startSelection } from '../solvers/methods/selection';
import { TIE } from '../solvers/tolerances';
import { drawMatrix, drawResponse } from './designs';
import { GramSampler } from './gram-sampler';
import { SampledDesign } from './sampled-design';
import { drawSignal } from './signal';
import { averagingLambdas, tppPoints, type Task } from './task';
import { walkPath, type Outcome, type Walk } from './walk';

/** What the replicates of a batch share. */
interface Batch {
  task: Task;
  monitor: Monitor;
  lambdas: number[];
  /** A user's design, which is the same in every replicate. */
  x?: Matrix;
}

interface Draw {
  replicate: number;
  beta: SparseVector;
  measures: Measures;
  /** The design as the method at that position sees it. */
  designFor(method: number, arena: Arena): Walk['design'];
}

function drawSampled(
  { n, p, variance, setting }: Task,
  replicate: number,
  beta: SparseVector,
): Draw {
  const sampler = new GramSampler(
    { n, p, variance, beta, sigma: setting.sigma },
    new Random(setting.seed, 'design', replicate),
    new Random(setting.seed, 'noise', replicate),
  );
  const designFor = (_: number, arena: Arena): SampledDesign => new SampledDesign(arena, sampler);
  return { replicate, beta, measures: {}, designFor };
}

function draw(batch: Batch, replicate: number, drawArena: Arena): Draw {
  const { task } = batch;
  const { setting } = task;
  const beta = drawSignal(task, replicate);
  if (usesGramSampler(setting)) {
    return drawSampled(task, replicate, beta);
  }
  const x = batch.x ?? drawMatrix(task, replicate, drawArena, batch.monitor);
  const { y, signalVariance } = drawResponse(task, replicate, drawArena, x, beta);
  const maxRank = task.table ? task.n - 1 : task.n;
  const designFor = (method: number, arena: Arena): DenseDesign => {
    const { binary } = METHODS[setting.methods[method].name];
    if (binary && setting.response === 'linear') {
      const asBinary: Task = { ...task, setting: { ...setting, response: 'binary' } };
      return new DenseDesign(arena, x, drawResponse(asBinary, replicate, arena, x, beta).y, {
        maxRank,
      });
    }
    // Nothing here has an intercept, so linear methods see a 0/1 response as ±½.
    const centres = setting.response === 'binary' && !binary;
    const response = centres ? arena.copyOf(y.map((value) => value - 0.5)) : y;
    return new DenseDesign(arena, x, response, { maxRank });
  };
  const measures: Measures = hasIndependentColumns(setting) ? {} : { signalVariance };
  return { replicate, beta, measures, designFor };
}

/** The λ that cross-validation picks, on the sum scale. */
function crossValidated(batch: Batch, { x, y }: DenseDesign, replicate: number): Walk['chosen'] {
  const { n, p, setting } = batch.task;
  const data = { n, p, x: new Float64Array(n * p), y, names: new Array<string>(p).fill('') };
  for (let j = 0; j < p; j++) {
    data.x.set(x.column(j), j * n);
  }
  const folds = assignFolds(n, setting.folds, new Random(setting.seed, 'folds', replicate));
  const plain = { intercept: false, standardize: false };
  const { lambdaMin, lambda1se } = crossValidate(data, plain, { folds, monitor: batch.monitor });
  // The grid starts at λ_max, and rounding must not put that below the first knot.
  const toSum = n * (1 + TIE);
  return { cvMin: toSum * lambdaMin, cv1se: toSum * lambda1se };
}

function runMethod(batch: Batch, drawn: Draw, index: number, arena: Arena): Outcome {
  const { setting, needs } = batch.task;
  const { fullPower, basisPursuit, byLambda, crossValidation, paths, wholePaths } = needs[index];
  const { replicate, beta } = drawn;
  const method = setting.methods[index];
  const design = drawn.designFor(index, arena);
  const selection = startSelection(method, design, {
    arena,
    random: new Random(setting.seed, 'folds', replicate),
    sigma: setting.response === 'linear' ? setting.sigma : undefined,
    monitor: batch.monitor,
  });
  const validates = crossValidation && design instanceof DenseDesign;
  const walk: Walk = {
    arena,
    monitor: batch.monitor,
    design,
    beta,
    method,
    fullPower,
    basisPursuit,
    tppPoints: tppPoints(setting.signal),
    path: replicate < wholePaths ? 'whole' : replicate < paths ? 'to-full-power' : 'none',
    lambdas: byLambda ? batch.lambdas : [],
    chosen: validates ? crossValidated(batch, design, replicate) : {},
  };
  return walkPath(walk, selection);
}

/** A method that does not apply says so, and leaves the others their results. */
function tryMethod(batch: Batch, drawn: Draw, index: number): Outcome {
  try {
    return withArena((arena) => runMethod(batch, drawn, index, arena));
  } catch (error) {
    if (error instanceof InputError && error.code === 'method-not-applicable') {
      const notices = [{ code: error.code, message: error.message }];
      return { measures: { signals: drawn.beta.columns.length }, notices };
    }
    throw error;
  }
}

/** For each of `count` replicates from `first` on, the outcome of each method. */
export function runReplicates(
  task: Task,
  first: number,
  count: number,
  monitor: Monitor,
): Outcome[][] {
  return withArena((batchArena) => {
    const batch: Batch = {
      task,
      monitor,
      lambdas: task.needs.some(({ byLambda }) => byLambda) ? averagingLambdas(task) : [],
      x: task.table && drawMatrix(task, first, batchArena, monitor),
    };
    return Array.from({ length: count }, (_, offset) =>
      withArena((arena) => {
        monitor();
        const drawn = draw(batch, first + offset, arena);
        return task.setting.methods.map((_method, index) => {
          const outcome = tryMethod(batch, drawn, index);
          Object.assign(outcome.measures, drawn.measures);
          return outcome;
        });
      }),
    );
  });
}
