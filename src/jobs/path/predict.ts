import { type Dataset, loadDataset } from '../../data/dataset';
import { fileState } from '../../data/formats/bytes';
import { loadNewRows, type NewRows } from '../../data/side-files/new-rows';
import { checkMethod, estimatorOf } from '../../methods/spec';
import type { Notice } from '../../model/core/notice';
import type { DataSource } from '../../model/data/data-options';
import type { MethodRequest, NamedFit, Predictions } from '../../model/path/path';
import { predictionsOf } from '../../reports/path/predictions';
import { describePrediction } from '../../reports/path/sentences';
import type { JobContext } from '../job';

export interface PredictRequest {
  source: DataSource;
  method: MethodRequest;
  /** The new rows. */
  file: string;
  /** With none, the file is only checked. */
  fits: NamedFit[];
}

/** The last new rows for each dataset, since a cursor asks for one fit after another. */
const lastRows = new WeakMap<Dataset, { key: string; rows: NewRows }>();

export async function predict(
  { source, method, file, fits }: PredictRequest,
  { monitor }: JobContext,
): Promise<Predictions> {
  const training = await loadDataset(source, monitor);
  const key = JSON.stringify([file, (await fileState(file)).stamp]);
  const last = lastRows.get(training);
  const rows = last?.key === key ? last.rows : await loadNewRows(file, training, monitor);
  lastRows.set(training, { key, rows });
  return predictionsOf(training, rows, estimatorOf(checkMethod(method)).family, fits);
}

/** The first fit's predictions in words, without their values. */
export async function describePredictions(
  request: PredictRequest,
  context: JobContext,
): Promise<{ sentence: string; notices: Notice[] }> {
  const { fits, probabilityOf, notices } = await predict(request, context);
  return { sentence: describePrediction(fits[0], probabilityOf), notices };
}
