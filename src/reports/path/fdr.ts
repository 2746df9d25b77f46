/** What the estimated FDR says of the Lasso's own lists. */
import { countOf, formatNumber, formatPercent } from '../../model/core/format';
import { fdrNear } from '../../model/path/fdr-curve';
import type { FdrCurve, PathOutline, Validation } from '../../model/path/path';
import { gridPoints, lambdaGrid } from '../../solvers/lambda-grid';
import { sizeAt } from './outline';

const USUAL_LEVEL = 0.1;

interface PathResult {
  outline: PathOutline;
  validation?: Validation;
}

/** Where to draw the curve: beside that of cross-validation, or else over the usual range. */
export function fdrLambdas({ outline, validation }: PathResult): number[] {
  const lowest = outline.end.lambda ?? 0;
  const usual = gridPoints(lambdaGrid(outline.lambdaMax ?? 0, outline));
  return validation?.cv.lambdas ?? usual.filter((lambda) => lambda >= lowest);
}

export function describeFdr({ outline, validation, fdr }: PathResult & { fdr: FdrCurve }): string {
  const at = (lambda: number): string => formatPercent(fdrNear(fdr, lambda), 0);
  const chosen =
    validation &&
    `The estimated FDR is ${at(validation.cv.lambdaMin)} at λ_min and ${at(validation.cv.lambda1se)} at λ_1se.`;

  const firstAbove = fdr.estimate.findIndex((estimate) => estimate > USUAL_LEVEL);
  const lowest = fdr.lambdas[(firstAbove < 0 ? fdr.lambdas.length : firstAbove) - 1];
  const size = lowest === undefined ? 0 : sizeAt(outline, lowest);
  const level = formatPercent(USUAL_LEVEL, 0);
  const subject = chosen ? 'It' : 'The estimated FDR';
  const within =
    size > 0
      ? `${subject} stays within ${level} down to λ = ${formatNumber(lowest)} (${countOf(size, 'variable')}).`
      : `${subject} is above ${level} from the first variable on.`;
  const caveat =
    'That estimates the average over repeated data sets, assuming a linear model with Gaussian ' +
    'noise, and is no guarantee for this one.';
  return [chosen, within, caveat].filter(Boolean).join(' ');
}
