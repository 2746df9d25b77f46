import { parseLabel } from '../../../model/figure/label';
import { FDP_AXIS, TPP_AXIS } from '../../../theory/series';
import { fdpAxisFor, highest } from '../axes';
import type { PlotKind } from '../plot-kind';
import { listedCurves, predictions, regimeName, sharedKeys, targetOf } from '../theory-curves';

/** Listed curves or, without any, those of the settings. */
export const theory: PlotKind = {
  shows: 'The Lasso trade-off for large independent Gaussian designs',
  readsTo: null,
  isStandard: ({ hasCurves }) => hasCurves,
  curves: (keys, listed) =>
    Array.isArray(keys.theory) ? keys.theory : (keys.cases ?? keys.facet) ? [] : listed,
  detail: ({ curves }) =>
    curves.length > 0 ? `, at ${curves.map((curve) => regimeName(curve)).join('; ')}` : '',

  draw(drawing) {
    const { curves, amongPanels } = drawing;
    if (curves.length === 0) {
      return {
        x: TPP_AXIS,
        y: { ...FDP_AXIS, max: 1 },
        series: [...predictions(drawing), ...targetOf(drawing)],
      };
    }
    const series = [...listedCurves(curves, amongPanels ? 'end' : 'legend'), ...targetOf(drawing)];
    const title = regimeName(curves[0], sharedKeys(curves));
    return {
      title: title === '' ? undefined : parseLabel(title),
      x: TPP_AXIS,
      y: fdpAxisFor(highest(series.filter(({ kind }) => kind !== 'band'))),
      series,
    };
  },
};
