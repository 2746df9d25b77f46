/** The Lasso path of a user's data: λ on the mean scale, coefficients in the original units. */
import { formatNumber, listOf } from '../model/format';
import type { Monitor } from '../model/monitor';
import type { Notice } from '../model/notice';
import type { Fit, RegressionData } from '../model/regression';
import { withArena } from '../numerics/arena';
import { withSecondCore } from '../numerics/second-core';
import { type Knot, largestLambda, type PathEnd } from './homotopy';
import { bracket, interpolate, solvePath } from './path';
import { type FitSettings, prepareProblem } from './problem';

/** Its coefficients list the active columns, which `signs` describes, then the unpenalised ones. */
export interface DataKnot extends Knot {
  intercept: number;
}

export interface DataPath {
  n: number;
  p: number;
  lambdaMax: number;
  knots: DataKnot[];
  end: PathEnd & { intercept: number };
  notices: Notice[];
}

export interface DataPathOptions {
  /** The path reaches both `minRatio` · λ_max and `minLambda`. With neither, it reaches 0. */
  minRatio?: number;
  minLambda?: number;
  monitor?: Monitor;
  /** The rows to fit; all by default. */
  rows?: Int32Array;
  /** The cores that this path may use, where nothing else runs beside it. The result is the same. */
  cores?: number;
}

/** With fewer entries than this, starting a second thread costs more than it saves. */
const WORTH_SHARING = 5_000_000;

export function fitPath(
  data: RegressionData,
  settings: FitSettings,
  options: DataPathOptions = {},
): DataPath {
  const fit = (): DataPath => solveData(data, settings, options);
  return (options.cores ?? 1) > 1 && data.n * data.p >= WORTH_SHARING ? withSecondCore(fit) : fit();
}

function solveData(
  data: RegressionData,
  settings: FitSettings,
  { minRatio, minLambda, monitor, rows }: DataPathOptions,
): DataPath {
  return withArena((arena) => {
    const { n, p, design, notices, unscale } = prepareProblem(arena, data, settings, rows);
    const lambdaMax = largestLambda(design) / n;
    const floor =
      minRatio === undefined
        ? (minLambda ?? 0)
        : Math.min(minRatio * lambdaMax, minLambda ?? Infinity);
    const path = solvePath(design, { minLambda: n * floor, monitor });

    const knots = path.knots.map(({ lambda, entered, left, signs, coefficients: solved }) => {
      const { intercept, coefficients } = unscale(solved, true);
      return { lambda: lambda / n, entered, left, signs, coefficients, intercept };
    });
    // Dividing by n again could round the end to just above the λ that was asked for.
    const lambda =
      path.end.reason === 'min-lambda' ? Math.min(floor, lambdaMax) : path.end.lambda / n;
    const end = { ...path.end, ...unscale(path.end.coefficients), lambda };

    if (path.dependentGroups.length > 0) {
      notices.push(dependenceNotice(path.dependentGroups, data.names));
    }
    if (end.reason === 'uncertified') {
      const message =
        `The path ends at λ = ${formatNumber(lambda)} (mean scale): below it the selected columns ` +
        'are too nearly dependent to certify a solution in double precision.';
      notices.push({ code: 'uncertified-end', message });
    }
    return { n, p, lambdaMax, knots, end, notices };
  });
}

function dependenceNotice(groups: number[][], names: readonly string[]): Notice {
  const named = groups.map(
    (group) =>
      `{${listOf(
        group.map((j) => names[j]),
        12,
      )}}`,
  );
  const message =
    `Linearly dependent columns tie on the path: ${listOf(named)}. The fitted values are unique ` +
    'but the coefficients need not be; among tied columns, the earliest enters.';
  return { code: 'dependent-columns', message };
}

type FitOnPath = Fit & { lambda: number };

/** The exact fit at any λ down to the path's end. */
export function fitAt(
  path: { p: number; knots: readonly FitOnPath[]; end: FitOnPath & Pick<PathEnd, 'reason'> },
  lambda: number,
): Fit {
  const around = bracket(path, lambda);
  const { upper, lower, share } = around;
  return {
    intercept: lower.intercept + share * (upper.intercept - lower.intercept),
    coefficients: interpolate(around, path.p),
  };
}
