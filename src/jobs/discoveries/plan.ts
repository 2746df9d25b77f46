/** Reads the data and sets a procedure up, once for all of its draws and replicates. */
import { basename } from 'node:path';
import { version } from '../../../package.json';
import { loadDataset } from '../../data/dataset';
import { refuseWeights } from '../../data/design/weights';
import { readFolds } from '../../data/side-files/vectors';
import {
  evidenceOf,
  guaranteeOf,
  type PreparedProcedure,
  prepareProcedure,
} from '../../discoveries/run';
import { InputError } from '../../model/core/errors';
import type { RegressionData } from '../../model/core/regression';
import { mention } from '../../model/core/remedy';
import { procedureOptionsSchema } from '../../model/discoveries/procedures';
import type { DiscoveryRequest, DiscoveryResult } from '../../model/discoveries/result';
import { DEFAULT_FOLD_COUNT, DEFAULT_SEED } from '../../model/path/path';
import { Random } from '../../numerics/random';
import { designNotices } from '../../reports/discoveries/notices';
import { assignFolds } from '../../solvers/cross-validation';
import type { FitSettings } from '../../solvers/problem';
import type { JobContext } from '../job';

/** All that a batch needs. Its large arrays are on shared memory, so no worker copies them. */
export interface DiscoveryWork {
  prepared: PreparedProcedure;
  seed: number;
  /** Without the names, which are slow to send and which no batch reports. */
  data: Omit<RegressionData, 'names'>;
  settings: FitSettings;
  /** Of the Lasso whose lists are judged. */
  folds: Int32Array;
}

export interface DiscoveryPlan {
  work: DiscoveryWork;
  /** The result before any draw. */
  start: DiscoveryResult;
}

export async function planDiscoveries(
  request: DiscoveryRequest,
  { monitor, stage }: JobContext,
): Promise<DiscoveryPlan> {
  const { source, procedure = 'auto', seed = DEFAULT_SEED, cv } = request;
  if (cv !== undefined && request.folds !== undefined) {
    throw new InputError(
      `Give ${mention('cv')} for random folds or ${mention('folds')} for your own, not both.`,
    );
  }
  stage('Reading');
  const dataset = await loadDataset(source, monitor);
  refuseWeights(dataset, 'The FDR is controlled only for rows that count alike.');
  const { settings } = dataset;
  const { names, ...data } = dataset.data;
  if (data.y.every((value) => value === data.y[0])) {
    throw new InputError('The response is constant, so no variable can explain it.', {
      code: 'constant-response',
    });
  }

  stage('Preparing');
  const choice = { ...procedureOptionsSchema.parse(request), name: procedure };
  const prepared = prepareProcedure(choice, dataset.data, settings, monitor);
  const given = request.folds ? await readFolds(request.folds, dataset) : undefined;
  const folds =
    given?.folds ??
    assignFolds(data.n, cv ?? Math.min(DEFAULT_FOLD_COUNT, data.n), new Random(seed, 'folds'));

  const { candidates, isBinary } = prepared;
  const start: DiscoveryResult = {
    version,
    seed,
    foldsFile: request.folds && basename(request.folds),
    read: dataset.report,
    n: data.n,
    names,
    isBinary,
    isAutomatic: procedure === 'auto',
    intercept: settings.intercept,
    covariates: names.filter((_, j) => settings.penaltyFactors?.[j] === 0),
    copies: candidates.copies,
    dependent: [...new Set(candidates.dependent.flat())].sort((a, b) => a - b),
    guarantee: guaranteeOf(prepared),
    evidence: evidenceOf(prepared, []),
    notices: [
      ...dataset.notices,
      ...(given?.notices ?? []),
      ...designNotices(prepared, dataset.data, dataset.notices),
    ],
  };
  return { work: { prepared, seed, data, settings, folds }, start };
}
