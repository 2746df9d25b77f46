import type { Figure } from '../../model/figure';
import type { CrossValidation, Discoveries, PathOutline } from '../../model/path';
import type { StoredPath } from '../../model/stored-path';
import { ready } from '../job';
import { coefficientsCsv, fitsAt } from './fits';
import { combineFolds, fitFold, planFolds } from './folds';
import { solve } from './solve';

interface CoefficientPlot {
  path: StoredPath;
  outline: PathOutline;
  standardized: boolean;
}

/** Figures are loaded on demand: a path printed in a terminal needs none, nor the theory. */
async function coefficientPlot({ path, outline, standardized }: CoefficientPlot): Promise<Figure> {
  const { coefficientFigure } = await import('../../figures/path-coefficients');
  return coefficientFigure(path, outline, standardized);
}

async function tradeoffPlot(request: {
  outline: PathOutline;
  discoveries: Discoveries;
}): Promise<Figure> {
  const { tradeoffFigure } = await import('../../figures/path-tradeoff');
  return tradeoffFigure(request.outline, request.discoveries);
}

async function validationPlot(cv: CrossValidation): Promise<Figure> {
  const { validationFigure } = await import('../../figures/path-validation');
  return validationFigure(cv);
}

export const jobs = {
  ready,
  solve,
  fitsAt,
  coefficientsCsv,
  planFolds,
  fitFold,
  combineFolds,
  coefficientPlot,
  tradeoffPlot,
  validationPlot,
};
