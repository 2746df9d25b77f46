import { ALL_PATTERNS_UP_TO, compatibilityConstant } from './constant';
import { oracleRates, theoremBound } from './theorem';
import { spanSupport } from '../support/span';
import { lassoErrors } from '../support/simulation';
import {
  type CompatibilityResult,
  DEFAULT_A,
  THEOREM_CONE,
  type TheoremResult,
} from '../../model/checks/check-results';
import type { CompatibilityRequest } from '../../model/checks/checks';
import { InputError } from '../../model/core/errors';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { DenseDesign } from '../../solvers/design';
import type { StagedMonitor } from '../../model/core/monitor';
import type { SolvedSupport } from '../support/solved';

/** The same support on columns scaled to ‖x_j‖² = n; itself, if they are already. */
function normalised(arena: Arena, support: SolvedSupport): SolvedSupport {
  const { design, names, span } = support;
  const { rows, columns } = design.x;
  const sizes = design.norms.map((norm) => norm / Math.sqrt(rows) || 1);
  if (sizes.every((size) => Math.abs(size - 1) < 1e-12)) {
    return support;
  }
  const x = new Matrix(arena, rows, columns);
  sizes.forEach((size, j) => axpy(1 / size, design.x.column(j), x.column(j)));
  return {
    ...support,
    design: new DenseDesign(arena, x, design.y, { maxRank: design.maxRank }),
    span: spanSupport(arena, x, span.columns, names),
    simulated: support.simulated?.map((value, k) => value * sizes[span.columns[k]]),
  };
}

function applyTheorem(
  { design, span, simulated: beta, notices }: SolvedSupport,
  phiSquared: TheoremResult['phiSquared'],
  { sigma, A = DEFAULT_A, replicates = 200, seed = 1 }: CompatibilityRequest & { sigma: number },
  { monitor, stage }: StagedMonitor,
): TheoremResult {
  const p = design.norms.filter((norm) => norm > 0).length;
  const inputs = { n: design.x.rows, p, s: span.size, sigma, A, phiSquared: phiSquared.lower };
  const bound = theoremBound(inputs);

  stage('Simulating responses');
  const simulation = beta && { design, support: span, beta, sigma, replicates, seed };
  const errors = simulation && lassoErrors(simulation, bound, monitor);
  if (simulation && !errors) {
    const message =
      'Nothing was simulated: the columns are too nearly dependent to certify the Lasso at ' +
      "Theorem 2's λ.";
    notices.push({ code: 'uncertified-end', message });
  }
  return {
    sigma,
    A,
    phiSquared,
    ...bound,
    oracle: oracleRates(span, sigma),
    simulated: errors ? { replicates, seed, ...errors } : null,
  };
}

export function checkCompatibility(
  support: SolvedSupport,
  request: CompatibilityRequest,
  context: StagedMonitor,
): CompatibilityResult {
  const { cone = THEOREM_CONE, sigma } = request;
  const { monitor, stage } = context;
  if (sigma === 0) {
    throw new InputError('Theorem 2 needs noise. Give a σ above 0, or leave it out for φ² alone.');
  }
  stage('Searching the sign patterns');
  const constant = compatibilityConstant(support.design, support.span, cone, monitor);
  const { columns, values } = constant.direction;

  const theorem = withArena((arena) => {
    if (sigma === undefined) {
      return null;
    }
    stage("Searching the sign patterns for Theorem 2's constant");
    const scaled = normalised(arena, support);
    const { lower, upper } =
      scaled === support && cone === THEOREM_CONE
        ? constant
        : compatibilityConstant(scaled.design, scaled.span, THEOREM_CONE, monitor);
    return applyTheorem(scaled, { lower, upper }, { ...request, sigma }, context);
  });

  const { lower, upper } = constant;
  if (upper - lower > 1e-5 * upper && support.span.size > ALL_PATTERNS_UP_TO) {
    const message =
      `Only up to ${ALL_PATTERNS_UP_TO} columns is every pattern of signs solved, and the support has ` +
      `${support.span.size}. So φ² is known only between a proved and an attained bound.`;
    support.notices.push({ code: 'search-limited', message });
  }
  return {
    holds: lower > 0 || (upper === 0 ? false : null),
    phiSquared: { lower, upper },
    cone,
    ...support.description,
    direction: Object.fromEntries(Array.from(columns, (j, k) => [support.names[j], values[k]])),
    lambdaScale: 'mean',
    theorem,
    notices: support.notices,
  };
}
