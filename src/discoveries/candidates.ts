/** The columns that a procedure may select, made ready once for any response. */
import { InputError } from '../model/core/errors';
import type { Monitor } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import { type RegressionData, withBlankNames } from '../model/core/regression';
import { type Arena, withArena } from '../numerics/arena';
import { Cholesky } from '../numerics/cholesky';
import { centreAndScale } from '../numerics/moments';
import { gramOf, sharedVector, toMatrix } from '../numerics/symmetric';
import { duplicateGroups } from '../solvers/duplicates';
import { type FitSettings, prepareProblem } from '../solvers/problem';

/**
 * A column that keeps less than this share of its squared norm beside the others counts as dependent.
 * That is looser than rank, since XᵀX is inverted, and since a file may round a sum of columns.
 */
const DEPENDENT = 1e-10;
/** A smaller weight in such a combination is the rounding of the file. */
const INVOLVED = 1e-4;
/** A square matrix with more rows than this would take many minutes to invert. */
const MOST_SQUARE = 5000;

/** What every column and the response are adjusted for. */
export interface Adjustment {
  n: number;
  intercept: boolean;
  /** Independent unpenalised columns, end to end. */
  covariates: Float64Array;
}

/** Plain data. The arrays of p entries are parallel to `columns`. */
export interface Candidates extends Adjustment {
  p: number;
  /** Their places in the user's design, in rising order. */
  columns: Int32Array;
  /** Column by column, adjusted and of unit norm. */
  x: Float64Array;
  /** The norms that the columns have in the user's own Lasso. */
  lassoNorms: Float64Array;
  penaltyFactors: Float64Array;
  /** The dimensions that the adjustment leaves of the n. */
  dimensions: number;
  /** XᵀX, which is positive definite. Absent unless p < `dimensions`. */
  gram?: Float64Array;
  /** Columns of the design that are equal up to scale. The first of a group stands for it. */
  copies: number[][];
  /** Linearly dependent columns of the design. They are among the covariates. */
  dependent: number[][];
  notices: Notice[];
}

/**
 * No coefficient of a linearly dependent group is defined, and dropping one member would pass its
 * effect to the others. So the whole group is adjusted for, and none of it is tested.
 */
export function prepareCandidates(
  data: RegressionData,
  settings: FitSettings,
  monitor: Monitor,
): Candidates {
  const penaltyFactors = Float64Array.from(data.names, (_, j) => settings.penaltyFactors?.[j] ?? 1);
  const prepare = (): Candidates => adjustColumns(data, { ...settings, penaltyFactors }, monitor);
  const first = prepare();
  const dependent: number[][] = [];
  let candidates = first;
  for (let groups = dependentGroups(first, monitor); groups.length > 0;) {
    dependent.push(...groups);
    groups.flat().forEach((j) => (penaltyFactors[j] = 0));
    candidates = prepare();
    groups = dependentGroups(candidates, monitor);
  }
  return { ...candidates, dependent, notices: first.notices };
}

function adjustColumns(data: RegressionData, settings: FitSettings, monitor: Monitor): Candidates {
  const { n } = data;
  const { intercept } = settings;
  return withArena((arena) => {
    const { design, notices, freeColumns: free } = prepareProblem(arena, data, settings);
    const { norms } = design;
    const units = norms.map((norm) => Number(norm > 0));
    norms.forEach((norm, j) => centreAndScale(design.x.pointer(j), n, undefined, norm || Infinity));

    const copies = duplicateGroups(design.x, units).map((group) => strongestFirst(group, norms));
    copies.forEach((group) => group.slice(1).forEach((j) => (units[j] = 0)));
    const columns = Int32Array.from(units.keys()).filter((j) => units[j] > 0);
    const p = columns.length;
    const x = sharedVector(n * p);
    columns.forEach((j, k) => x.set(design.x.column(j), k * n));

    const covariates = sharedVector(n * free.length);
    free.forEach((j, k) => covariates.set(data.x.subarray(j * n, (j + 1) * n), k * n));
    const dimensions = n - Number(intercept) - free.length;

    requireFeasible(Math.min(n, p));
    arena.free(design.x.data);
    return {
      n,
      p,
      intercept,
      covariates,
      columns,
      x,
      lassoNorms: Float64Array.from(columns, (j) => norms[j]),
      penaltyFactors: Float64Array.from(columns, (j) => settings.penaltyFactors?.[j] ?? 1),
      dimensions,
      gram: p < dimensions ? gramOf(toMatrix(arena, x, n), monitor) : undefined,
      copies,
      dependent: [],
      notices: notices.filter(({ code }) => code !== 'duplicate-columns'),
    };
  });
}

function requireFeasible(shorterSide: number): void {
  if (shorterSide > MOST_SQUARE) {
    throw new InputError(
      'False discoveries can be assessed with at most 5,000 rows or at most 5,000 variables, ' +
        'and these data have more of both. Exclude some variables.',
      { code: 'too-large' },
    );
  }
}

/** Of copies, the Lasso takes the one of largest norm, and of those the earliest. */
function strongestFirst(group: number[], norms: Float64Array): number[] {
  const leader = group.reduce((best, j) => (norms[j] > norms[best] * (1 + 1e-9) ? j : best));
  return [leader, ...group.filter((j) => j !== leader)];
}

function dependentGroups({ p, gram, columns }: Candidates, monitor: Monitor): number[][] {
  if (!gram) {
    return [];
  }
  return withArena((arena) => {
    const factor = new Cholesky(arena);
    const weights = arena.vector(p);
    const independent: number[] = [];
    const groups: number[][] = [];
    for (let k = 0; k < p; k++) {
      monitor();
      const products = independent.map((earlier) => gram[k * p + earlier]);
      if (factor.append(products, gram[k * p + k]) > DEPENDENT) {
        independent.push(k);
      } else {
        factor.remove(independent.length);
        factor.solve(products, weights);
        const involved = independent.filter((_, at) => Math.abs(weights[at]) > INVOLVED);
        groups.push([...involved, k].map((member) => columns[member]));
      }
    }
    return groups;
  });
}

/** Room for `count` columns, followed by the covariates, which the settings leave unpenalised. */
export function regressionWith(
  { n, intercept, covariates }: Adjustment,
  count: number,
  y: Float64Array,
): { data: RegressionData; settings: FitSettings & { penaltyFactors: Float64Array } } {
  const p = count + covariates.length / n;
  const x = new Float64Array(n * p);
  x.set(covariates, n * count);
  const penaltyFactors = new Float64Array(p).fill(1, 0, count);
  return {
    data: withBlankNames({ n, p, x, y }),
    settings: { intercept, standardize: false, penaltyFactors },
  };
}

/** What is left of a response beside the intercept and covariates. */
export function adjustResponse(
  arena: Arena,
  adjustment: Adjustment,
  y: Float64Array,
): Float64Array {
  const { data, settings } = regressionWith(adjustment, 0, y);
  return prepareProblem(arena, data, settings).design.y;
}
