/** The methods as experiments use them: on the sum scale, with the design as it is. */
import { methodLabel, type MethodSpec } from '../../model/methods';
import { type Monitor, UNMONITORED } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import type { Fit, RegressionData, SparseVector } from '../../model/regression';
import type { Arena } from '../../numerics/arena';
import type { Random } from '../../numerics/random';
import { DenseDesign, type Design } from '../design';
import { nonzeros } from '../path';
import { prepareProblem } from '../problem';
import { runMethod } from './index';
import { knotSteps } from './lasso';
import { type Mark, notApplicable, type Steps } from './method';

export type { Ending, Mark, Step } from './method';

interface SelectionOptions {
  arena: Arena;
  /** For the folds of a method that cross-validates within itself. */
  random: Random;
  /** The true noise level, for AIC, BIC and RIC. */
  sigma?: number;
  monitor?: Monitor;
}

/** Notices and marks fill as steps are drawn. No notice holds a number of the replicate's own. */
export interface Selection {
  steps: Steps;
  notices: Notice[];
  marks: Mark[];
}

export function startSelection(
  method: MethodSpec,
  design: Design,
  { monitor = UNMONITORED, ...options }: SelectionOptions,
): Selection {
  const notices: Notice[] = [];
  const marks: Mark[] = [];
  const shared = { ...options, monitor, notices, marks };

  function* steps(): Steps {
    if (method.name === 'lasso') {
      return yield* knotSteps(shared, { design, toFit: (solved) => plainFit(solved, design.p) });
    }
    if (!(design instanceof DenseDesign)) {
      throw notApplicable(
        `${methodLabel(method)} needs the rows of the design. Set design.sampling to "matrix".`,
      );
    }
    const data = dataOf(design);
    const settings = { intercept: false, standardize: false };
    return yield* runMethod(method, {
      ...shared,
      data,
      settings,
      prepare: (changes) => prepareProblem(options.arena, data, { ...settings, ...changes }),
      lambdaUnit: 1,
      isReplicate: true,
      lambdas: [],
    });
  }
  return { steps: steps(), notices, marks };
}

function plainFit(coefficients: SparseVector, p: number): Fit {
  return { intercept: 0, coefficients: nonzeros(coefficients, p) };
}

function dataOf({ x, y, p }: DenseDesign): RegressionData {
  const n = x.rows;
  const entries = new Float64Array(n * p);
  const names = Array.from({ length: p }, (_, j) => `column ${j + 1}`);
  names.forEach((_, j) => entries.set(x.column(j), j * n));
  return { n, p, x: entries, y, names };
}
