/** The support that a condition is checked for, on the design as solved. */
import type { SupportDescription } from '../../model/checks/check-results';
import type { IrrepresentableRequest } from '../../model/checks/checks';
import { InputError } from '../../model/core/errors';
import { formatNumber, listOf } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import type { Arena } from '../../numerics/arena';
import { fitMethod } from '../../methods/on-data';
import type { DenseDesign } from '../../solvers/design';
import { prepareProblem } from '../../solvers/problem';
import type { Dataset } from '../../data/dataset';
import { type ColumnSpan, spanSupport } from './span';

interface Member {
  column: number;
  sign?: number;
  /** In the original units. */
  coefficient?: number;
}

export interface GivenSupport {
  members: Member[];
  notices: Notice[];
}

export interface SolvedSupport {
  design: DenseDesign;
  names: readonly string[];
  span: ColumnSpan;
  signs?: Int8Array;
  /** The true coefficients, as solved, where they are known. */
  beta?: Float64Array;
  /** The coefficients to simulate from, when there is a noise level and anything to go by. */
  simulated?: Float64Array;
  description: SupportDescription;
  notices: Notice[];
}

const WEIGHTED = {
  code: 'weighted-design',
  message:
    'The condition is checked for the weighted Lasso. Any bound or simulation takes a row’s noise ' +
    'to have variance σ² over its weight, with the weights scaled to mean 1.',
};

export function fittedMembers(
  { data, settings }: Dataset,
  lambda: number,
  monitor: Monitor,
): Member[] {
  const path = fitMethod({ name: 'lasso' }, data, settings, {
    lambdas: [lambda],
    minRatio: 1,
    monitor,
  });
  const { columns, values } = path.fits[0].coefficients;
  if (lambda >= (path.lambdaMax ?? 0)) {
    throw new InputError(
      `The Lasso selects nothing at λ = ${formatNumber(lambda)}. Choose a λ below ` +
        `${formatNumber(path.lambdaMax ?? 0)} (mean scale).`,
      { code: 'empty-support' },
    );
  }
  return Array.from(columns, (column, k) => ({
    column,
    sign: Math.sign(values[k]),
    coefficient: values[k],
  }));
}

/** Unpenalised columns are in every fit, and the conditions concern what is orthogonal to them. */
function penalisedMembers(dataset: Dataset, members: Member[], notices: Notice[]): Member[] {
  const isFree = ({ column }: Member): boolean => dataset.settings.penaltyFactors?.[column] === 0;
  const free = members.filter(isFree).map(({ column }) => dataset.data.names[column]);
  if (free.length === members.length) {
    throw new InputError('The support has no penalised column. Name at least one.', {
      code: 'empty-support',
    });
  }
  if (free.length > 0) {
    const message = `Unpenalised columns are in every fit, so the support leaves out ${listOf(free)}.`;
    notices.push({ code: 'unpenalized-support', message });
  }
  return members.filter((member) => !isFree(member));
}

/** Least squares on the support gives the sizes, and the signs too if none were given. */
function assumedCoefficients(
  { design, span, signs }: Pick<SolvedSupport, 'design' | 'span' | 'signs'>,
  notices: Notice[],
): Float64Array | undefined {
  const fitted = span.regress(design.y);
  if (fitted.includes(0)) {
    const message =
      'Nothing was simulated: that needs the sizes of the coefficients, from a file of true ' +
      `coefficients (${mention('truth')}) or from a response.`;
    notices.push({ code: 'no-sizes', message });
    return undefined;
  }
  const message =
    `The simulation assumes the ${signs ? 'sizes' : 'sizes and signs'} of the least-squares ` +
    `coefficients on the support. A file of true coefficients (${mention('truth')}) sets them.`;
  notices.push({ code: 'assumed-sizes', message });
  return signs ? fitted.map((value, k) => Math.abs(value) * signs[k]) : fitted;
}

export function solveSupport(
  arena: Arena,
  dataset: Dataset,
  given: GivenSupport,
  { sigma, atLambda }: IrrepresentableRequest,
): SolvedSupport {
  const { data, settings } = dataset;
  const notices = [...given.notices, ...dataset.notices];
  const members = penalisedMembers(dataset, given.members, notices);
  const { design, scales } = prepareProblem(arena, data, settings);
  const columns = members.map(({ column }) => column);
  const span = spanSupport(arena, design.x, columns, data.names);

  const signs = members[0].sign ? Int8Array.from(members, ({ sign = 0 }) => sign) : undefined;
  const beta = members[0].coefficient
    ? Float64Array.from(members, ({ column, coefficient = 0 }) => coefficient * scales[column])
    : undefined;
  const simulated =
    sigma === undefined
      ? undefined
      : (beta ?? assumedCoefficients({ design, span, signs }, notices));
  if (data.weights) {
    notices.push(WEIGHTED);
  }
  const description: SupportDescription = {
    support: columns.map((j) => data.names[j]),
    signs: signs ? Array.from(signs, (sign) => (sign > 0 ? '+' : '-')) : null,
    assumed: atLambda !== undefined,
  };
  return { design, names: data.names, span, signs, beta, simulated, description, notices };
}
