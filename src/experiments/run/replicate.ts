/** Draws replicates and runs every method on each. Replicates count from 0 here. */
import { InputError } from '../../model/core/errors';
import type { Measures } from '../../model/experiment/result';
import { hasIndependentColumns, usesGramSampler } from '../spec/setting';
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import { withArena, type Arena } from '../../numerics/arena';
import type { Matrix } from '../../numerics/matrix';
import { Random } from '../../numerics/random';
import { DenseDesign } from '../../solvers/design';
import { drawMeasures, gradientsToDraw } from '../measures/of-the-draw';
import { dataOf, startMethod } from '../methods/start';
import type { MethodSpec } from '../methods';
import { drawMatrix, drawResponse, responseForm } from '../sampling/designs';
import { GramSampler } from '../sampling/gram-sampler';
import { SampledDesign } from '../sampling/sampled-design';
import { drawSignal } from '../sampling/signal';
import { fitMeasures } from './fits';
import { unitsOf } from './path-counts';
import {
  averagingLambdas,
  countedGroups,
  externalResults,
  needsFits,
  tppPoints,
  type PreparedSetting,
} from './prepared-setting';
import { walkPath, type Outcome, type Walk } from './walk';

/** What the replicates of a batch share. */
interface Batch {
  prepared: PreparedSetting;
  monitor: Monitor;
  /** For each method, the λ at which it is averaged, if it is. */
  lambdas: number[][];
  /** A user's design, which is the same in every replicate. */
  x?: Matrix;
}

interface Draw {
  replicate: number;
  beta: SparseVector;
  measures: Measures;
  designFor(method: MethodSpec, arena: Arena): Walk['design'];
}

function drawSampled(
  { n, p, variance, setting }: PreparedSetting,
  replicate: number,
  beta: SparseVector,
): Draw {
  // A path uses its sampler up, so each method starts the same streams afresh.
  const designFor = (_: MethodSpec, arena: Arena): SampledDesign => {
    const sampler = new GramSampler(
      { n, p, variance, beta, sigma: setting.sigma },
      new Random(setting.seed, 'design', replicate),
      new Random(setting.seed, 'noise', replicate),
    );
    return new SampledDesign(arena, sampler);
  };
  return { replicate, beta, measures: {}, designFor };
}

function draw(batch: Batch, replicate: number, drawArena: Arena): Draw {
  const { prepared } = batch;
  const { setting } = prepared;
  const beta = drawSignal(prepared, replicate);
  if (usesGramSampler(setting)) {
    return drawSampled(prepared, replicate, beta);
  }
  const x = batch.x ?? drawMatrix(prepared, replicate, drawArena, batch.monitor);
  const own = drawResponse(setting, setting.response, replicate, drawArena, x, beta);
  const maxRank = prepared.table?.maxRank ?? prepared.n;
  const designFor = (method: MethodSpec, arena: Arena): DenseDesign => {
    const form = responseForm(setting, method);
    const { y } =
      form === setting.response ? own : drawResponse(setting, form, replicate, arena, x, beta);
    return new DenseDesign(arena, x, y, { maxRank });
  };
  const { signalVariance } = own;
  const measures: Measures = hasIndependentColumns(setting) ? {} : { signalVariance };
  return { replicate, beta, measures, designFor };
}

function runMethod(batch: Batch, drawn: Draw, index: number, arena: Arena): Outcome {
  const { setting, requirements } = batch.prepared;
  const { paths, wholePaths, fullPower, basisPursuit, places } = requirements[index];
  const { replicate, beta } = drawn;
  const method = setting.methods[index];
  const design = drawn.designFor(method, arena);
  const sigma = setting.response === 'linear' ? setting.sigma : undefined;
  const results = externalResults(batch.prepared, method);
  const started = startMethod(method, design, {
    supplied: results && { results, replicate },
    groupOf: batch.prepared.groupOf,
    arena,
    random: new Random(setting.seed, 'folds', replicate),
    sigma,
    monitor: batch.monitor,
    // The walk stops drawing steps once it has its answers, so the method need never stop.
    isAnswered: () => false,
    onlyFits: true,
  });
  const walk: Walk = {
    arena,
    monitor: batch.monitor,
    design,
    beta,
    groupOf: countedGroups(batch.prepared),
    method,
    ...{ fullPower, basisPursuit, places },
    tppPoints: tppPoints(setting.signal),
    path: replicate < wholePaths ? 'whole' : replicate < paths ? 'to-full-power' : 'none',
    lambdas: batch.lambdas[index],
  };
  const outcome = walkPath(walk, started);
  if (needsFits(requirements[index])) {
    const { prepared, monitor } = batch;
    const data = dataOf(design, method);
    const request = {
      prepared,
      index,
      replicate,
      data,
      beta,
      sigma,
      monitor,
      notices: started.notices,
    };
    Object.assign(outcome.measures, fitMeasures(request));
  }
  if (design instanceof DenseDesign) {
    const { ofDraw = [], gradientsAtTpp } = requirements[index];
    const asked = { prepared: batch.prepared, design, beta, arena, monitor: batch.monitor };
    Object.assign(outcome.measures, drawMeasures(asked, ofDraw));
    if (gradientsAtTpp && replicate === 0) {
      outcome.gradients = gradientsToDraw(asked, gradientsAtTpp);
    }
  }
  return outcome;
}

/** A method that does not apply says so, and leaves the others their results. */
function tryMethod(batch: Batch, drawn: Draw, index: number): Outcome {
  try {
    return withArena((arena) => runMethod(batch, drawn, index, arena));
  } catch (error) {
    if (error instanceof InputError && error.code === 'method-not-applicable') {
      const notices = [{ code: error.code, message: error.message }];
      const signals = unitsOf(drawn.beta.columns, countedGroups(batch.prepared)).length;
      return { measures: { signals }, notices };
    }
    throw error;
  }
}

/** For each of `count` replicates from `first` on, the outcome of each method. */
export function runReplicates(
  prepared: PreparedSetting,
  first: number,
  count: number,
  monitor: Monitor,
): Outcome[][] {
  const { setting, requirements } = prepared;
  return withArena((batchArena) => {
    const batch: Batch = {
      prepared,
      monitor,
      lambdas: setting.methods.map((method, at) =>
        requirements[at].byLambda ? averagingLambdas(prepared, setting, method).lambdas : [],
      ),
      x: prepared.table && drawMatrix(prepared, first, batchArena, monitor),
    };
    return Array.from({ length: count }, (_, offset) =>
      withArena((arena) => {
        monitor();
        const drawn = draw(batch, first + offset, arena);
        return setting.methods.map((_method, index) => {
          const outcome = tryMethod(batch, drawn, index);
          Object.assign(outcome.measures, drawn.measures);
          return outcome;
        });
      }),
    );
  });
}
