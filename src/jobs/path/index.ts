import type { MethodDescription } from '../../model/path/path';
import { METHOD_NAMES } from '../../methods';
import { describeMethod } from '../../methods/spec';
import { type Job, ready } from '../job';
import { coefficientsCsv, fitAtPlace, fitsAt } from '../../reports/path/fits';
import { describeFdr, fdrLambdas } from '../../reports/path/fdr';
import { predictionsCsv } from '../../reports/path/predictions';
import { validationOf } from '../../reports/path/validation';
import { combineFolds, planFolds } from './folds';
import { describePredictions, predict } from './predict';
import { solve } from './solve';

const methods: Job<null, MethodDescription[]> = () => METHOD_NAMES.map(describeMethod);

export const jobs = {
  ready,
  methods,
  solve,
  fitsAt,
  fitAtPlace,
  coefficientsCsv,
  planFolds,
  combineFolds,
  validation: validationOf,
  fdrLambdas,
  describeFdr,
  predict,
  predictionsCsv,
  describePredictions,
};
