/** A group of its own, since a path printed in a terminal needs no figure, nor the theory. */
import { coefficientFigure } from '../../figures/path/coefficients';
import { tradeoffFigure } from '../../figures/path/tradeoff';
import { curvesFigure } from '../../figures/path/curves';

export const jobs = {
  coefficients: coefficientFigure,
  tradeoff: tradeoffFigure,
  curves: curvesFigure,
};
