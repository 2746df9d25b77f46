/** Sets fits beside the exact solutions of one convention, and gives each its verdict. */
import type { FitDetail, JudgedFit, Shortfall, Verdict } from '../../model/checks/check-results';
import { type Monitor, stepMonitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import { type Conditions, conditionsOf, violationsOf } from './conditions';
import type { FitSet } from './convention';
import { bestMixture, elasticNetOf } from './elastic-net';
import { lossAbove, type Objective, type Point, type Solutions } from './objective';
import { FLOATING, type ForeignFit, type Rounding, unround } from './rounding';
import {
  type Evidence,
  explainsStatedLambda,
  isClose,
  isElasticNet,
  shortfallOf,
} from './shortfall';

/** Moving within the rounding changes the solution to compare with, so it is done a few times. */
const UNROUNDINGS = 4;

export type Judgement = Omit<JudgedFit, 'family' | 'standardize' | 'intercept' | 'inferred'>;

export interface Ruling {
  judgements: Judgement[];
  detail: FitDetail;
  /** The λ (mean scale) below which an exact solution was needed but could not be certified. */
  uncertifiedBelow?: number;
}

/** What every fit is compared with. */
interface Reference {
  objective: Objective;
  solutions: Solutions;
  rounding: Rounding;
  nullLoss: number;
}

/** One fit on its way to a verdict. On the sum scale. */
interface Candidate {
  fit: ForeignFit;
  point: Point;
  stated?: number;
  /** The stated λ, or else the implied one. */
  lambda: number;
  conditions: Conditions;
}

const SEVERITY: Record<Verdict, number> = { optimal: 0, approximate: 1, 'not-optimal': 3 };

/** Among fits that fail, one that is known to be an elastic net tells most. */
function severityOf({ verdict, undecided, elasticNet }: Judgement): number {
  return SEVERITY[verdict] + (undecided || elasticNet ? 1 : 0);
}

/** The position of the worst judgement; among optimal ones, of the middle of the path. */
export function worstOf(judgements: readonly Judgement[]): number {
  return judgements.reduce((worst, judgement, index) => {
    const worse = severityOf(judgement) - severityOf(judgements[worst]);
    const tied = worse === 0 && judgement.verdict !== 'optimal';
    return worse > 0 || (tied && judgement.excess > judgements[worst].excess) ? index : worst;
  }, judgements.length >> 1);
}

function candidateOf(objective: Objective, fit: ForeignFit, stated?: number): Candidate {
  const point = objective.pointOf(fit.coefficients);
  const conditions = conditionsOf(objective, point, objective.gradient(point), stated);
  return { fit, point, stated, lambda: stated ?? conditions.impliedLambda, conditions };
}

function exactFor({ solutions }: Reference, { stated, lambda }: Candidate, point: Point): Point {
  return stated === undefined ? solutions.nearest(point, lambda) : solutions.at(stated);
}

function evidenceOf(reference: Reference, subject: Candidate, offset: number): Evidence {
  const { objective, solutions } = reference;
  const { point, stated, lambda, conditions } = subject;
  const exact = exactFor(reference, subject, point);
  return {
    n: objective.data.n,
    responseNorm: objective.responseNorm,
    point,
    conditions,
    stated,
    mixture: bestMixture(objective, conditions),
    excessLoss: lossAbove(point, exact, stated ?? solutions.weightOfNorm(lambda)),
    offset,
  };
}

function isNear(shortfall: Shortfall | null): boolean {
  return shortfall === null || shortfall === 'loose' || shortfall === 'rounded';
}

type Finding = Pick<Judgement, 'shortfall' | 'undecided'>;

function weigh(reference: Reference, subject: Candidate, evidence: Evidence): Finding {
  const atOwnLambda = (): Evidence =>
    evidenceOf(reference, candidateOf(reference.objective, subject.fit), evidence.offset);
  const shortfall = shortfallOf(evidence, atOwnLambda);
  return { shortfall, undecided: shortfall === 'loose' && !isClose(evidence) };
}

/** The finding once each coefficient has moved toward the exact solution, within its rounding. */
function weighUnrounded(reference: Reference, subject: Candidate): Finding {
  const { objective, rounding } = reference;
  const { fit, point, stated, lambda } = subject;
  let moved = subject;
  for (let pass = 0; pass < UNROUNDINGS; pass++) {
    const target = objective.fitOf(exactFor(reference, subject, moved.point));
    const coefficients = unround(fit.coefficients, target.coefficients, rounding);
    moved = candidateOf(objective, { ...fit, coefficients }, stated);
  }
  const offset = Math.min(
    objective.offset(fit, point, rounding),
    objective.offset(moved.fit, moved.point, rounding),
  );
  moved = { ...moved, lambda };
  return weigh(reference, moved, evidenceOf(reference, moved, offset));
}

/** A fit gets the benefit of its rounding only if it needs it. */
function findingOf(reference: Reference, subject: Candidate, evidence: Evidence): Finding {
  const asWritten = weigh(reference, subject, evidence);
  const { shortfall, undecided } = asWritten;
  const passes = isNear(shortfall) && !undecided;
  if (passes || shortfall === 'refit' || reference.rounding === FLOATING) {
    return asWritten;
  }
  const unrounded = weighUnrounded(reference, subject);
  const gains = isNear(unrounded.shortfall) && !(undecided && unrounded.undecided);
  return gains ? { ...unrounded, shortfall: 'rounded' } : asWritten;
}

/** The columns of `first` that `second` neither has nor has a stand-in for. */
function onlyIn(first: SparseVector, second: SparseVector, groups: number[][]): number[] {
  const present = new Set(second.columns);
  const covered = new Set(groups.filter((group) => group.some((j) => present.has(j))).flat());
  return Array.from(first.columns).filter((j) => !present.has(j) && !covered.has(j));
}

function judge(reference: Reference, subject: Candidate): Judgement {
  const { objective, solutions, nullLoss } = reference;
  const { fit, point, lambda, conditions } = subject;
  const { n, names } = objective.data;
  const evidence = evidenceOf(reference, subject, objective.offset(fit, point, FLOATING));
  const { mixture, excessLoss, offset } = evidence;
  const { shortfall, undecided } = findingOf(reference, subject, evidence);
  const near = isNear(shortfall);
  const net = mixture && !near ? elasticNetOf(mixture, n, objective.glmnetScale()) : undefined;
  const isNet = net && (isElasticNet(evidence) || explainsStatedLambda(evidence, net));

  const { groups } = solutions;
  const comparable = lambda >= solutions.lowest;
  const exact = solutions.at(lambda);
  const rival = comparable && shortfall !== null ? exact.solved : point.solved;
  const offsetLoss = point.curvature * offset ** 2;
  const above = lossAbove(point, exact, lambda) + offsetLoss;
  // At λ = 0 no dual point is at hand unless the fit is exact, but then the gap is the loss itself.
  const gap = lambda > 0 ? conditions.dualityGap + offsetLoss / 2 : above / 2;
  // A minimum of zero, as of a perfect fit, is known only to within rounding.
  const minimum = Math.max(exact.loss + 2 * lambda * exact.norm, 1e-12 * nullLoss);
  return {
    label: fit.label,
    verdict: shortfall === null ? 'optimal' : near ? 'approximate' : 'not-optimal',
    shortfall: isNet ? 'far' : shortfall,
    undecided,
    lambda: lambda / n,
    impliedLambda: conditions.impliedLambda / n,
    nonzero: point.solved.columns.length,
    maxViolation: Math.max(conditions.maxViolation / n, (point.curvature * offset) / Math.sqrt(n)),
    dualityGap: gap / n,
    excess: (excessLoss + offsetLoss) / nullLoss,
    objectiveGap: comparable ? above / minimum : null,
    elasticNet: isNet ? net : null,
    wronglyIncluded: onlyIn(point.solved, rival, groups).map((j) => names[j]),
    wronglyExcluded: onlyIn(rival, point.solved, groups).map((j) => names[j]),
  };
}

function detailOf(
  { objective, solutions }: Reference,
  subject: Candidate,
  index: number,
): FitDetail {
  const { fit, point, lambda } = subject;
  const { n, p } = objective.data;
  const dense = ({ columns, values }: SparseVector): Float64Array => {
    const all = new Float64Array(p);
    columns.forEach((j, k) => (all[j] = values[k]));
    return all;
  };
  const gradients = objective.gradient(point).map((value) => value / n);
  return {
    index,
    names: objective.data.names,
    active: point.solved.columns,
    coefficients: dense(fit.coefficients),
    exact: dense(objective.fitOf(solutions.at(lambda)).coefficients),
    gradients,
    violations: violationsOf(gradients, point, lambda / n),
  };
}

/** Costs one exact path, as far as the fits go, and one product with X for each fit. */
export function judgeFits(
  objective: Objective,
  { fits, lambdas, rounding }: FitSet,
  shown: number | undefined,
  monitor: Monitor,
): Ruling {
  const { n } = objective.problem;
  const cases = fits.map((fit, index): Candidate => {
    stepMonitor(monitor, 0, 3)(index / fits.length);
    return candidateOf(objective, fit, lambdas && n * lambdas[index]);
  });
  const judgedAt = cases.map(({ lambda }) => lambda);
  const points = cases.map(({ point }) => point);
  const solutions = objective.solve(points, judgedAt, stepMonitor(monitor, 1, 3));
  const reference = { objective, solutions, rounding, nullLoss: objective.nullLoss() };
  const judgements = cases.map((subject, index) => {
    stepMonitor(monitor, 2, 3)(index / fits.length);
    const judgement = judge(reference, subject);
    return { ...judgement, lambda: lambdas?.[index] ?? judgement.lambda };
  });

  const index = shown ?? worstOf(judgements);
  const cutShort = judgements.some(
    ({ shortfall, objectiveGap }) => shortfall && objectiveGap === null,
  );
  return {
    judgements,
    detail: detailOf(reference, cases[index], index),
    uncertifiedBelow: cutShort ? solutions.lowest / n : undefined,
  };
}
