import type { DiscoveryList } from '../../model/discoveries/list';
import type { DiscoveryResult } from '../../model/discoveries/result';
import type { Figure } from '../../model/figure/figure';
import { calibrationFigure, sizesFigure } from './levels';
import { statisticsFigure } from './statistics';

/** The first is the report's. A list chosen by a cutoff has no level to vary. */
export function discoveryFigures(
  { evidence, calibration }: DiscoveryResult,
  list: DiscoveryList,
): Figure[] {
  const figures = [statisticsFigure(evidence.spec, list)];
  if (evidence.spec.cutoff === undefined) {
    figures.push(sizesFigure(evidence, list));
    if (calibration) {
      figures.push(calibrationFigure(evidence, calibration, list));
    }
  }
  return figures;
}
