/**
 * The false discovery rate along the Lasso path, as Luo, Fithian and Lei (2024) estimate it: the sum,
 * over the variables with a t-test's p-value above 0.1, of E[1{j selected} / #selected] / 0.9. The
 * expectation is under β_j = 0, given all else, where only c_j = x_jᵀy is random.
 *
 * Nothing is drawn. Variable j is selected when c_j is further than λ from its value fitted by the
 * Lasso without j, so one path gives that chance exactly, at every λ. The number selected beside it
 * varies little with c_j, and is interpolated between paths at a few values of c_j.
 */
import { InputError } from '../model/core/errors';
import { formatCount, listOf } from '../model/core/format';
import { type Monitor, UNMONITORED } from '../model/core/monitor';
import type { RegressionData } from '../model/core/regression';
import { withArena } from '../numerics/arena';
import type { Matrix } from '../numerics/matrix';
import { studentTail } from '../numerics/student';
import { indices, sharedVector, toMatrix } from '../numerics/symmetric';
import { coefficientsAt, type LassoPath, solvePath } from '../solvers/path';
import type { FitSettings } from '../solvers/problem';
import { prepareCandidates } from './candidates';
import { GramDesign } from '../solvers/gram-design';
import { covarianceOf, fitLeastSquares, requireDegrees, tTests } from './least-squares';

/** A variable whose p-value is above this counts as null, and the sum is divided by 1 minus it. */
const NULL_P_VALUE = 0.1;
/** The values of c_j at which paths are solved have t statistics within this of 0. */
const REACH = 3.2;
/** The time grows as p⁴, and here it is already many minutes. */
const MOST_VARIABLES = 1000;

/** Under β_j = 0, c_j = centre + radius · t/√(degrees + t²), for t from Student's law. */
interface NullLaw {
  column: number;
  centre: number;
  radius: number;
}

/** Plain data. Columns have the norms that they have in the user's Lasso. */
export interface PathFdrProblem {
  gram: Float64Array;
  products: Float64Array;
  responseNorm: number;
  degrees: number;
  /** On the sum scale, in any order. */
  lambdas: Float64Array;
  /** One for each term of the sum. */
  nulls: NullLaw[];
}

/** `lambdas` are on the mean scale. */
export function preparePathFdr(
  data: RegressionData,
  settings: FitSettings,
  lambdas: ArrayLike<number>,
  monitor: Monitor = UNMONITORED,
): PathFdrProblem {
  const candidates = prepareCandidates(data, settings, monitor);
  requireDegrees(candidates, 1, 'Estimating the FDR of the path', []);
  const { p, lassoNorms: norms, dependent } = candidates;
  if (dependent.length > 0) {
    const names = listOf(dependent[0].map((j) => data.names[j]));
    throw new InputError(
      `The FDR of the path cannot be estimated while columns are linearly dependent, as ${names} ` +
        'are: their coefficients are not defined. Exclude one of them.',
      { code: 'dependent-columns' },
    );
  }
  if (p > MOST_VARIABLES) {
    throw new InputError(
      `The FDR of the path is estimated for at most ${formatCount(MOST_VARIABLES)} variables, and ` +
        `there are ${formatCount(p)}. The procedures that select variables take more.`,
      { code: 'too-large' },
    );
  }

  const covariance = covarianceOf(candidates.gram, monitor);
  const fit = fitLeastSquares(candidates, covariance, data.y);
  const { pValues } = tTests(covariance, fit);
  const nullColumns = indices(p).filter((j) => fit.rss > 0 && pValues[j] > NULL_P_VALUE);
  const nulls = Array.from(nullColumns, (column) => {
    const precision = covariance.inverse[column * p + column];
    const coefficient = fit.coefficients[column];
    const centre = fit.products[column] - coefficient / precision;
    const radius = Math.sqrt((fit.rss + coefficient ** 2 / precision) / precision);
    return { column, centre: norms[column] * centre, radius: norms[column] * radius };
  });

  const gram = sharedVector(p * p);
  covariance.gram.forEach((entry, at) => {
    gram[at] = entry * (norms[at % p] * norms[Math.floor(at / p)]);
  });
  return {
    gram,
    products: fit.products.map((product, j) => product * norms[j]),
    responseNorm: fit.responseNorm,
    degrees: fit.degrees,
    lambdas: Float64Array.from(lambdas, (lambda) => data.n * lambda),
    nulls,
  };
}

/** An even number of t statistics: more where paths are cheap, as their cost grows with p³. */
function nodesFor(p: number): number[] {
  const count = 2 * Math.min(Math.max(Math.round((200 / p) ** 2), 2), 64);
  return Array.from({ length: count }, (_, k) => REACH * ((2 * k + 1) / count - 1));
}

/** How many variables are selected at λ. */
function sizeAt({ knots }: LassoPath, lambda: number): number {
  return knots.findLast((knot) => knot.lambda > lambda)?.coefficients.columns.length ?? 0;
}

/** A point of one tail of t: the chance of a value beyond it, and the number selected there. */
interface TailPoint {
  chance: number;
  size: number;
}

/** E[1/#selected] over a tail, by the trapezoid rule. The points run outwards from its start. */
function tailIntegral(points: TailPoint[]): number {
  return points.reduce((sum, { chance, size }, k) => {
    const next = points[k + 1] ?? { chance: 0, size };
    return sum + ((chance - next.chance) * (1 / size + 1 / next.size)) / 2;
  }, 0);
}

function termOf(
  problem: PathFdrProblem,
  gram: Matrix,
  { column, centre, radius }: NullLaw,
  monitor: Monitor,
): Float64Array {
  const { responseNorm, degrees, lambdas } = problem;
  const solve = (products: Float64Array, minLambda: number, leftOut?: number): LassoPath =>
    withArena((arena) => {
      const design = new GramDesign(arena, gram, products, responseNorm, { leftOut });
      return solvePath(design, { minLambda, monitor: () => monitor() });
    });

  const without = solve(problem.products, Math.min(...lambdas), column);
  const products = gram.column(column);
  const fitted = lambdas.map((lambda) => {
    const { columns, values } = coefficientsAt(without, lambda);
    return values.reduce((sum, value, k) => sum + value * products[columns[k]], 0);
  });

  const nodes = nodesFor(gram.columns).map((t) => {
    const product = centre + (radius * t) / Math.sqrt(degrees + t * t);
    const moved = problem.products.with(column, product);
    const selecting = lambdas.filter((lambda, k) => Math.abs(product - fitted[k]) > lambda);
    const path = solve(moved, Math.min(...selecting));
    return { t, above: studentTail(t, degrees), path };
  });

  const tail = (side: 1 | -1, lambda: number, k: number): number => {
    const cosine = (side * (fitted[k] - centre) + lambda) / radius;
    const clamped = Math.min(Math.max(cosine, -1), 1);
    const start = clamped * Math.sqrt(degrees / (1 - clamped * clamped));
    const beyond = (side > 0 ? nodes : nodes.toReversed()).filter(({ t }) => side * t > start);
    const size = sizeAt(without, lambda) + 1;
    return tailIntegral([
      { chance: studentTail(start, degrees), size },
      ...beyond.map(({ above, path }) => ({
        chance: side > 0 ? above : 1 - above,
        size: sizeAt(path, lambda) || size,
      })),
    ]);
  };
  return lambdas.map(
    (lambda, k) => (tail(1, lambda, k) + tail(-1, lambda, k)) / (1 - NULL_P_VALUE),
  );
}

/** The term of the sum for `problem.nulls[index]`, at each λ. */
export function pathFdrTerm(
  problem: PathFdrProblem,
  index: number,
  monitor: Monitor = UNMONITORED,
): Float64Array {
  return withArena((arena) => {
    const gram = toMatrix(arena, problem.gram, problem.products.length);
    return termOf(problem, gram, problem.nulls[index], monitor);
  });
}

/** Adds the terms in their order, so that the bits do not depend on who computed them. */
export function sumPathFdr(lambdaCount: number, terms: readonly Float64Array[]): number[] {
  return Array.from({ length: lambdaCount }, (_, k) => {
    const sum = terms.reduce((total, term) => total + term[k], 0);
    return Math.min(sum, 1);
  });
}
