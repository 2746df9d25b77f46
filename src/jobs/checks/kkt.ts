import { checkKkt } from '../../checks/kkt/check';
import { loadDataset } from '../../data/dataset';
import { type FitFile, readFits } from '../../data/side-files/fit-file';
import { loadLambdas } from '../../data/side-files/vectors';
import type { CheckAnswer, KktResult } from '../../model/checks/check-results';
import type { KktRequest } from '../../model/checks/checks';
import { InputError } from '../../model/core/errors';
import { countOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import { kktReport } from '../../reports/checks/kkt';
import type { Job } from '../job';

interface Stated {
  lambdas?: number[];
  notices: Notice[];
}

/** The λ of each fit: from the options, or else from the coefficient file itself. */
async function statedLambdas(request: KktRequest, { fits, lambdas }: FitFile): Promise<Stated> {
  const { lambda, lambdaFile } = request;
  if (lambda && lambdaFile) {
    throw new InputError(
      `Give λ as numbers (${mention('lambda')}) or as a file (${mention('lambdaFile')}), not both.`,
    );
  }
  const given = lambdaFile
    ? await loadLambdas(lambdaFile)
    : { values: lambda, names: null, notices: [] };
  const { values, names, notices } = given;
  if (!values) {
    const message = 'λ was read from the coefficient file.';
    return { lambdas, notices: lambdas ? [{ code: 'lambda-from-file', message }] : [] };
  }
  if (names && fits.every(({ label }) => names.includes(label))) {
    return { lambdas: fits.map(({ label }) => values[names.indexOf(label)]), notices };
  }
  if (values.length === fits.length) {
    return { lambdas: values, notices };
  }
  if (values.length === fits.length - 1 && fits[0].coefficients.columns.length === 0) {
    const message =
      "There is one λ fewer than fits, as R's lars gives them, so the last has λ = 0.";
    return {
      lambdas: [...values, 0],
      notices: [...notices, { code: 'last-lambda-zero', message }],
    };
  }
  throw new InputError(
    `${request.coefficients} holds ${countOf(fits.length, 'fit')}, but ${lambdaFile ?? mention('lambda')} ` +
      `gives ${countOf(values.length, 'value')} of λ. Give one for each fit, or none to have them ` +
      'inferred.',
    { code: 'lambda-count', places: lambdaFile ? [{ file: lambdaFile }] : [] },
  );
}

export const kkt: Job<KktRequest, CheckAnswer<KktResult>> = async (request, { monitor, stage }) => {
  const { source, family, lambdaScale: scale = 'mean' } = request;
  const { intercept, standardize, positive } = source;
  stage('Reading');
  const dataset = await loadDataset(source, monitor);
  const file = await readFits(request.coefficients, dataset);
  const { lambdas, notices } = await statedLambdas(request, file);
  if (request.fit && request.fit > file.fits.length) {
    const held = countOf(file.fits.length, 'fit');
    throw new InputError(`There is no fit ${request.fit}: ${request.coefficients} holds ${held}.`, {
      inapplicable: {
        option: 'fit',
        reason: `The file now holds ${held}, and no fit ${request.fit}`,
      },
    });
  }

  stage('Comparing with the exact solution');
  const modelled = positive === undefined ? undefined : dataset.data.binary?.modelled;
  const answer = checkKkt(
    {
      data: file.data,
      penaltyFactors: file.penaltyFactors,
      fits: file.fits,
      given: { family, modelled, intercept, standardize },
      stated: lambdas && { lambdas, scale },
      shown: request.fit && request.fit - 1,
    },
    monitor,
  );
  const { result } = answer;
  // Where the check follows the fit's coding, a notice of the data's own would contradict it.
  const isOverruled: Record<string, boolean> = {
    'factor-coded': file.notices.some(({ code }) => code === 'fit-coding'),
    'response-coded': result.modelled === dataset.data.binary?.labels[0],
  };
  const ofData = dataset.notices.filter(({ code }) => !isOverruled[code]);
  result.notices.push(...notices, ...file.notices, ...ofData);
  return { result, read: dataset.report, report: kktReport(answer, dataset) };
};
