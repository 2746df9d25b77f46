import { BORDERLINE, recoveryLimits, representers, signDirection, worstCaseTheta } from './theta';
import { ColumnSpan, columnsOutside } from '../support/span';
import { signRecovery } from '../support/simulation';
import type { IrrepresentableResult } from '../../model/checks/check-results';
import type { IrrepresentableRequest } from '../../model/checks/checks';
import { withArena } from '../../numerics/arena';
import type { Monitor, StagedMonitor } from '../../model/core/monitor';
import type { SolvedSupport } from '../support/solved';

/** Offenders past this many are listed without the columns that represent them. */
const MOST_EXPLAINED = 2000;
const MOST_REPRESENTERS = 5;

function haveFullRank(span: ColumnSpan, more: number[]): boolean {
  return withArena((arena) => {
    const joint = new ColumnSpan(arena, span.x);
    return [...span.columns, ...more].every((j) => joint.add(j));
  });
}

function simulate(
  { design, span, simulated: beta }: SolvedSupport,
  { sigma, replicates = 1000, seed = 1 }: IrrepresentableRequest,
  monitor: Monitor,
): IrrepresentableResult['recovery'] {
  if (sigma === undefined || !beta) {
    return null;
  }
  const simulation = { design, support: span, beta, sigma, replicates, seed };
  const direction = signDirection(span, beta.map(Math.sign));
  return { sigma, replicates, seed, ...signRecovery(simulation, direction, monitor) };
}

export function checkIrrepresentable(
  support: SolvedSupport,
  request: IrrepresentableRequest,
  { monitor, stage }: StagedMonitor,
): IrrepresentableResult {
  const { names, span, signs, beta } = support;
  stage('Regressing on the support');
  const direction = signs && signDirection(span, signs);
  const theta = direction?.theta ?? worstCaseTheta(span, monitor);
  const others = columnsOutside(span);
  const thetaMax = others.reduce((most, j) => Math.max(most, Math.abs(theta[j])), 0);
  const holds = thetaMax <= 1 + BORDERLINE;
  const offending = others
    .filter((j) => Math.abs(theta[j]) >= 1 - BORDERLINE)
    .sort((a, b) => Math.abs(theta[b]) - Math.abs(theta[a]));
  const offenders = offending.map((j, rank) => ({
    name: names[j],
    theta: theta[j],
    representedBy: (rank < MOST_EXPLAINED ? representers(span, j, signs) : [])
      .slice(0, MOST_REPRESENTERS)
      .map(({ column, share }) => ({ name: names[column], share })),
  }));

  stage('Simulating responses');
  return {
    holds,
    borderline: holds && offending.length > 0,
    unique: holds ? haveFullRank(span, offending) : null,
    worstCase: !signs,
    thetaMax,
    ...support.description,
    theta: Object.fromEntries(others.map((j) => [names[j], theta[j]])),
    offenders,
    lambdaScale: 'mean',
    recoveryLambda: holds && beta && direction ? recoveryLimits(beta, direction.v) : null,
    recovery: simulate(support, request, monitor),
    notices: support.notices,
  };
}
