/** Reads the support that a condition is checked for. */
import {
  fittedMembers,
  type GivenSupport,
  type SolvedSupport,
  solveSupport,
} from '../../checks/support/solved';
import { type Dataset, type DesignData, loadDataset, loadDesign } from '../../data/dataset';
import { loadTruth } from '../../data/side-files/truth';
import type { CheckAnswer } from '../../model/checks/check-results';
import type { IrrepresentableRequest } from '../../model/checks/checks';
import { InputError } from '../../model/core/errors';
import { formatNumber } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import { mention } from '../../model/core/remedy';
import type { Report } from '../../model/core/report';
import { withArena } from '../../numerics/arena';
import type { Job, JobContext } from '../job';

/** A design without a response gets one of zeros. */
async function loadData(request: IrrepresentableRequest, monitor: Monitor): Promise<Dataset> {
  const load = request.atLambda === undefined ? loadDesign : loadDataset;
  const design = await load(request.source, monitor);
  const { n, y = new Float64Array(n) } = design.data;
  return { ...design, data: { ...design.data, y } };
}

async function loadSupport(
  request: IrrepresentableRequest,
  monitor: Monitor,
): Promise<GivenSupport & { dataset: Dataset }> {
  const { atLambda } = request;
  if ((atLambda === undefined) === (!request.truth && !request.support)) {
    throw new InputError(
      `Give the support in one way: a file of coefficients (${mention('truth')}), names ` +
        `(${mention('support')}), or the Lasso fit at a λ (${mention('atLambda')}).`,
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

/** The job that reads a request's data and support, and checks one condition on them. */
export function supportJob<Request extends IrrepresentableRequest, Result>(
  check: (support: SolvedSupport, request: Request, context: JobContext) => Result,
  describe: (result: Result, design: DesignData) => Report,
): Job<Request, CheckAnswer<Result>> {
  return async (request, context) => {
    context.stage('Reading');
    const loaded = await loadSupport(request, context.monitor);
    const { dataset } = loaded;
    const result = withArena((arena) =>
      check(solveSupport(arena, dataset, loaded, request), request, context),
    );
    return { result, read: dataset.report, report: describe(result, dataset) };
  };
}
