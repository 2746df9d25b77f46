/** A group of its own, since a path printed in a terminal needs no figure, nor the theory. */
import { coefficientFigure, type CoefficientPlot } from '../../figures/path/coefficients';
import { tradeoffFigure } from '../../figures/path/tradeoff';
import { curvesFigure } from '../../figures/path/curves';
import { encodeJson } from '../../model/protocol/wire';
import { ready } from '../job';

export const jobs = {
  ready,
  coefficients: coefficientFigure,
  /** For the extension host, which would stall on copying thousands of lines. */
  encodedCoefficients: (plot: CoefficientPlot) => encodeJson(coefficientFigure(plot)),
  tradeoff: tradeoffFigure,
  curves: curvesFigure,
};
