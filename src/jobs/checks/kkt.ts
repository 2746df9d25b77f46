import { checkKkt } from '../../checks/kkt/check';
import { loadDataset } from '../../data/dataset';
import { loadLambdas } from '../../data/vectors';
import type { KktResult } from '../../model/check-results';
import type { KktRequest } from '../../model/checks';
import { InputError } from '../../model/errors';
import { countOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import type { Job } from '../job';
import type { Answer } from './answer';
import { type FitFile, readFits } from './fit-file';
import { kktReport } from './kkt-report';

interface Stated {
  lambdas?: number[];
  notices: Notice[];
}

/** The λ of each fit: from the options, or else from the coefficient file itself. */
async function statedLambdas(request: KktRequest, { fits, lambdas }: FitFile): Promise<Stated> {
  const { lambda, lambdaFile } = request;
  if (lambda && lambdaFile) {
    throw new InputError('Give λ as numbers (--lambda) or as a file (--lambda-file), not both.');
  }
  const given = lambdaFile ? await loadLambdas(lambdaFile) : { values: lambda, names: null };
  const { values, names } = given;
  if (!values) {
    const message = 'λ was read from the coefficient file.';
    return { lambdas, notices: lambdas ? [{ code: 'lambda-from-file', message }] : [] };
  }
  if (names && fits.every(({ label }) => names.includes(label))) {
    return { lambdas: fits.map(({ label }) => values[names.indexOf(label)]), notices: [] };
  }
  if (values.length === fits.length) {
    return { lambdas: values, notices: [] };
  }
  if (values.length === fits.length - 1 && fits[0].coefficients.columns.length === 0) {
    const message =
      "There is one λ fewer than fits, as R's lars gives them, so the last has λ = 0.";
    return { lambdas: [...values, 0], notices: [{ code: 'last-lambda-zero', message }] };
  }
  throw new InputError(
    `${request.coefficients} holds ${countOf(fits.length, 'fit')}, but ${lambdaFile ?? '--lambda'} ` +
      `gives ${countOf(values.length, 'value')} of λ. Give one for each fit, or none to have them ` +
      'inferred.',
    { code: 'lambda-count', places: lambdaFile ? [{ file: lambdaFile }] : [] },
  );
}

export const kkt: Job<KktRequest, Answer<KktResult>> = async (request, { monitor, stage }) => {
  const { source, lambdaScale: scale = 'mean' } = request;
  stage('Reading');
  const dataset = await loadDataset(source, monitor);
  const file = await readFits(request.coefficients, dataset);
  const { lambdas, notices } = await statedLambdas(request, file);
  if (request.fit && request.fit > file.fits.length) {
    const held = countOf(file.fits.length, 'fit');
    throw new InputError(`There is no fit ${request.fit}: ${request.coefficients} holds ${held}.`);
  }

  stage('Comparing with the exact path');
  const answer = checkKkt(
    {
      data: dataset.data,
      penaltyFactors: dataset.settings.penaltyFactors,
      fits: file.fits,
      given: { intercept: source.intercept, standardize: source.standardize },
      stated: lambdas && { lambdas, scale },
      shown: request.fit && request.fit - 1,
    },
    monitor,
  );
  const { result } = answer;
  result.notices.push(...notices, ...file.notices, ...dataset.notices);
  return { result, read: dataset.report, report: kktReport(answer, dataset) };
};
