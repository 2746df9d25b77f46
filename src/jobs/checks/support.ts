/** The support that a condition is checked for, on the design as solved. */
import { describeConvention } from '../../checks/kkt/convention';
import { type ColumnSpan, spanSupport } from '../../checks/support';
import { type Dataset, type DesignData, loadDataset, loadDesign } from '../../data/dataset';
import { loadTruth } from '../../data/truth';
import type { SupportDescription } from '../../model/check-results';
import type { IrrepresentableRequest } from '../../model/checks';
import { InputError } from '../../model/errors';
import { countOf, formatNumber, listOf } from '../../model/format';
import type { Monitor } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import type { Report } from '../../model/report';
import { type Arena, withArena } from '../../numerics/arena';
import { fitAt, fitPath } from '../../solvers/data-path';
import type { DenseDesign } from '../../solvers/design';
import { prepareProblem } from '../../solvers/problem';
import type { Job, JobContext } from '../job';
import type { Answer } from './answer';

interface Member {
  column: number;
  sign?: number;
  /** In the original units. */
  coefficient?: number;
}

interface LoadedSupport {
  /** A design without a response gets one of zeros. */
  dataset: Dataset;
  members: Member[];
  notices: Notice[];
}

export interface SolvedSupport {
  design: DenseDesign;
  span: ColumnSpan;
  signs?: Int8Array;
  /** The true coefficients, as solved, where they are known. */
  beta?: Float64Array;
  /** The coefficients to simulate from, when there is a noise level and anything to go by. */
  simulated?: Float64Array;
  description: SupportDescription;
  notices: Notice[];
}

async function loadData(request: IrrepresentableRequest, monitor: Monitor): Promise<Dataset> {
  const load = request.atLambda === undefined ? loadDesign : loadDataset;
  const design = await load(request.source, monitor);
  const { n, y = new Float64Array(n) } = design.data;
  return { ...design, data: { ...design.data, y } };
}

function fittedMembers({ data, settings }: Dataset, lambda: number, monitor: Monitor): Member[] {
  const path = fitPath(data, settings, { minLambda: lambda, monitor });
  const { columns, values } = fitAt(path, lambda).coefficients;
  if (lambda >= path.lambdaMax) {
    throw new InputError(
      `The Lasso selects nothing at λ = ${formatNumber(lambda)}. Choose a λ below ` +
        `${formatNumber(path.lambdaMax)} (mean scale).`,
      { code: 'empty-support' },
    );
  }
  return Array.from(columns, (column, k) => ({
    column,
    sign: Math.sign(values[k]),
    coefficient: values[k],
  }));
}

async function loadSupport(
  request: IrrepresentableRequest,
  monitor: Monitor,
): Promise<LoadedSupport> {
  const { atLambda } = request;
  if ((atLambda === undefined) === (!request.truth && !request.support)) {
    throw new InputError(
      'Give the support in one way: a file of coefficients (--truth), names (--support), or the ' +
        'Lasso fit at a λ (--at-lambda).',
      { code: 'no-support' },
    );
  }
  const dataset = await loadData(request, monitor);
  const truth = await loadTruth(request, dataset);
  if (!truth) {
    const message =
      `The truth is assumed to be the Lasso fit at λ = ${formatNumber(atLambda ?? 0)} ` +
      '(mean scale). The answer says nothing of whether that fit is the truth.';
    const members = fittedMembers(dataset, atLambda ?? 0, monitor);
    return { dataset, members, notices: [{ code: 'assumed-support', message }] };
  }
  const signed = request.truth !== undefined || request.signs !== undefined;
  const members = Array.from(truth.support, (column, k) => ({
    column,
    sign: signed ? truth.signs[k] : undefined,
    coefficient: truth.coefficients?.[column],
  }));
  return { dataset, members, notices: truth.notices };
}

/** Unpenalised columns are in every fit, and the conditions concern what is orthogonal to them. */
function penalisedMembers({ dataset, members }: LoadedSupport, notices: Notice[]): Member[] {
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
      'coefficients (--truth) or from a response.';
    notices.push({ code: 'no-sizes', message });
    return undefined;
  }
  const message =
    `The simulation assumes the ${signs ? 'sizes' : 'sizes and signs'} of the least-squares ` +
    'coefficients on the support. A file of true coefficients (--truth) sets them.';
  notices.push({ code: 'assumed-sizes', message });
  return signs ? fitted.map((value, k) => Math.abs(value) * signs[k]) : fitted;
}

function solveSupport(
  arena: Arena,
  loaded: LoadedSupport,
  { sigma, atLambda }: IrrepresentableRequest,
): SolvedSupport {
  const { data, settings } = loaded.dataset;
  const notices = [...loaded.notices, ...loaded.dataset.notices];
  const members = penalisedMembers(loaded, notices);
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
  const description: SupportDescription = {
    support: columns.map((j) => data.names[j]),
    signs: signs ? Array.from(signs, (sign) => (sign > 0 ? '+' : '-')) : null,
    assumed: atLambda !== undefined,
  };
  return { design, span, signs, beta, simulated, description, notices };
}

/** The job that reads a request's data and support, and checks one condition on them. */
export function supportJob<Request extends IrrepresentableRequest, Result>(
  check: (
    support: SolvedSupport,
    names: readonly string[],
    request: Request,
    context: JobContext,
  ) => Result,
  describe: (result: Result, design: DesignData) => Report,
): Job<Request, Answer<Result>> {
  return async (request, context) => {
    context.stage('Reading');
    const loaded = await loadSupport(request, context.monitor);
    const { dataset } = loaded;
    const result = withArena((arena) =>
      check(solveSupport(arena, loaded, request), dataset.data.names, request, context),
    );
    return { result, read: dataset.report, report: describe(result, dataset) };
  };
}

export function supportFacts(
  { support, signs, assumed }: SupportDescription,
  { settings }: DesignData,
): Report['facts'] {
  const named = support.map((name, k) =>
    signs ? `${name} (${signs[k].replace('-', '−')})` : name,
  );
  return [
    [
      assumed ? 'Support (assumed)' : 'Support',
      `${countOf(support.length, 'column')}: ${listOf(named, 12)}`,
    ],
    ['Convention', describeConvention(settings)],
  ];
}
