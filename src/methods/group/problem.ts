/** A regression with groups as its solver sees it: ½‖y − Zθ‖² + λ Σ ‖θ_g‖. */
import { listOf, quoted } from '../../model/core/format';
import { columnsByGroup, type FactorColumns } from '../../model/core/groups';
import type { Fit, SparseVector } from '../../model/core/regression';
import { nonzeros } from '../../model/path/fit-at';
import { withArena } from '../../numerics/arena';
import { combineColumns, crossProducts } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { indices } from '../../numerics/symmetric';
import { kernels } from '../../numerics/wasm';
import { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import type { Problem } from '../../solvers/problem';
import { RANK_TOLERANCE } from '../../solvers/tolerances';
import { notApplicable } from '../method';
import { penaltyFactor } from '../shared/context';
import { orthonormalise } from './basis';
import type { Block } from './block';
import { withoutCopies } from './copies';

export interface GroupProblem {
  /** Holds Z. Its other columns are zero. */
  design: DenseDesign;
  blocks: Block[];
  toFit(solved: SparseVector): Fit;
}

export function groupProblem(
  context: FitContext,
  penalty: 'fitted' | 'coefficients',
): GroupProblem {
  const { arena, settings } = context;
  const groups = settings.groups && penalisedGroups(context, settings.groups.groupOf);
  const isFitted = penalty === 'fitted';
  const apart = isFitted && groups?.some(({ length }) => length > 1) && penalisedAs(context);
  const problem = context.prepare({ keepCopies: true });
  const { x, y, maxRank, norms } = problem.design;
  // Without an intercept the baseline is part of the model, and no mere coding.
  const factors = settings.intercept ? (settings.groups?.factors ?? []) : [];
  const factorAt = new Map(factors.map((factor) => [factor.first, factor]));

  const blocks = (groups ?? Array.from(norms.keys(), (j) => [j]))
    .filter((columns) => columns.some((j) => norms[j] > 0))
    .map((columns) => {
      if (columns.length === 1) {
        return { columns, coordinates: columns, norm: norms[columns[0]], scale: 1 };
      }
      context.monitor();
      const within = columns
        .flatMap((j, k) => [factorAt.get(j) ?? []].flat().map((factor) => ({ factor, k })))
        .filter(
          ({ factor, k }) => columns[k + factor.count - 1] === factor.first + factor.count - 1,
        )
        .map(({ factor }) => factor);
      return isFitted
        ? fittedBlock(context, problem, apart || problem, columns, within)
        : coefficientBlock(x, columns);
    })
    .filter(({ norm }) => norm > 0);
  if (apart) {
    arena.free(apart.design.x.data);
  }

  const design = groups ? new DenseDesign(arena, x, y, { maxRank }) : problem.design;
  const free = factors.filter((factor) =>
    columnsOf(factor).every((j) => penaltyFactor(context, j) === 0),
  );
  return {
    design,
    blocks: withoutCopies(context, design, blocks),
    toFit: (solved) =>
      free.reduce((fit, each) => levelled(problem, fit, each), problem.toFit(solved)),
  };
}

function columnsOf({ first, count }: FactorColumns): number[] {
  return Array.from({ length: count }, (_, level) => first + level);
}

/** An unpenalised column leaves its group. The others must agree on their penalty factor. */
function penalisedGroups(context: FitContext, groupOf: Int32Array): number[][] {
  const factorOf = (j: number): number => penaltyFactor(context, j);
  return columnsByGroup(groupOf).map((all) => {
    const columns = all.filter((j) => factorOf(j) > 0);
    const other = columns.find((j) => factorOf(j) !== factorOf(columns[0]));
    if (other !== undefined) {
      const both = [columns[0], other].map(
        (j) => `${quoted(context.data.names[j])} has ${factorOf(j)}`,
      );
      throw notApplicable(
        `A group has one penalty factor, but ${listOf(both)}. Give all the columns of a group the same one.`,
      );
    }
    return columns;
  });
}

/**
 * The columns as the penalty measures them, if that is not as the loss does. Like the Lasso's, it
 * takes standard deviations about the mean, and before the unpenalised columns are projected out.
 */
function penalisedAs(context: FitContext): Problem | undefined {
  const { intercept, standardize, penaltyFactors } = context.settings;
  const factors = Array.from(penaltyFactors ?? []);
  if ((intercept || !standardize) && !factors.includes(0)) {
    return undefined;
  }
  const told = context.notices.length;
  const problem = context.prepare({
    intercept: intercept || standardize,
    penaltyFactors: factors.map((factor) => factor || 1),
    keepCopies: true,
  });
  context.notices.length = told;
  return problem;
}

/** θ_g is the group's fitted values along an orthonormal basis, times the weight of its penalty. */
function fittedBlock(
  context: FitContext,
  problem: Problem,
  measured: Problem,
  columns: number[],
  factors: readonly FactorColumns[],
): Block {
  const { x } = problem.design;
  const basis = orthonormalise(measured, columns, factors);
  const { rank } = basis;
  const unit = context.settings.standardize ? 1 : basis.spread();
  const norm = (Math.sqrt(problem.n / rank) * unit) / penaltyFactor(context, columns[0]);
  const coordinates = columns.slice(0, rank);
  let known: Float64Array | undefined;
  const loadings = (): Float64Array => (known ??= basis.loadings());

  if (measured === problem) {
    coordinates.forEach((j) => kernels.shiftAndScale(x.pointer(j), x.rows, 0, 0, norm));
  } else {
    withArena((arena) => {
      const z = new Matrix(arena, x.rows, rank);
      coordinates.forEach((_, k) => {
        const weights = columns.map((_j, at) => norm * loadings()[at * rank + k]);
        combineColumns(x, columns, weights, z.column(k));
      });
      coordinates.forEach((j, k) => x.column(j).set(z.column(k)));
    });
  }
  columns.slice(rank).forEach((j) => x.column(j).fill(0));
  const bound = measured === problem ? norm : normBound(x, coordinates);
  return { columns, coordinates, norm: rank > 0 ? bound : 0, scale: norm, loadings };
}

/** θ_g is the group's coefficients, times the root of their number. */
function coefficientBlock(x: Matrix, columns: number[]): Block {
  const scale = 1 / Math.sqrt(columns.length);
  columns.forEach((j) => kernels.shiftAndScale(x.pointer(j), x.rows, 0, 0, scale));
  return { columns, coordinates: columns, norm: normBound(x, columns), scale };
}

/** Gershgorin's bound on the spectral norm of some columns. */
function normBound(x: Matrix, columns: readonly number[]): number {
  return withArena((arena) => {
    const products = arena.vector(columns.length);
    let largest = 0;
    for (const j of columns) {
      crossProducts(x, columns, [j], products, columns.length);
      const total = products.reduce((sum, value) => sum + Math.abs(value), 0);
      largest = Math.max(largest, total);
    }
    return Math.sqrt(largest);
  });
}

/** Gives the levels of an unpenalised factor that have no rows its mean effect, as a penalised one's get. */
function levelled({ means, p }: Problem, fit: Fit, factor: FactorColumns): Fit {
  const columns = columnsOf(factor);
  const hasBaseline = columns.reduce((share, j) => share - means[j], 1) > RANK_TOLERANCE;
  if (hasBaseline && columns.every((j) => means[j] > 0)) {
    return fit;
  }
  const values = new Float64Array(p);
  fit.coefficients.columns.forEach((j, k) => (values[j] = fit.coefficients.values[k]));
  const mean = columns.reduce((sum, j) => sum + means[j] * values[j], 0);
  const shift = hasBaseline ? 0 : mean;
  columns.forEach((j) => (values[j] = (means[j] > 0 ? values[j] : mean) - shift));
  return {
    intercept: fit.intercept + shift,
    coefficients: nonzeros({ columns: indices(p), values }, p),
  };
}
