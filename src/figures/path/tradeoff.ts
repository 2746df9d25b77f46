import type { Figure, Series } from '../../model/figure/figure';
import { countOf, formatCount } from '../../model/core/format';
import type { PathOutline, PathScore } from '../../model/path/path';
import { unitOf } from '../../model/path/selected';
import { partialPath } from '../../reports/path/sentences';
import { byGroup, FDP_AXIS, referenceBoundarySeries, TPP_AXIS } from '../../theory/series';

/** FDP against TPP along a path, over the q* of an independent Gaussian design of its size. */
export function tradeoffFigure(outline: PathOutline & { discoveries: PathScore }): Figure {
  const { n, label, steps, groups } = outline;
  const { signals, candidates } = outline.discoveries;
  const selecting = steps.filter(({ size }) => size > 0);
  const x = selecting.map(({ tpp = 0 }) => tpp);
  const y = selecting.map(({ fdp = 0 }) => fdp);

  const series: Series[] = [
    { kind: 'line', name: `${label} path`, colour: 0, weight: 'thin', x, y },
    { kind: 'points', name: label, legend: label, colour: 0, size: 'small', x, y },
  ];
  const regime = { delta: n / candidates, epsilon: signals.length / candidates };
  // The boundary is about single variables.
  const bounded = regime.epsilon < 1 && !groups;
  const size = groups ? countOf(candidates, 'group') : `p = ${formatCount(candidates)}`;
  const fdpAxis = y.some((fdp) => fdp > 0) || bounded ? FDP_AXIS : { ...FDP_AXIS, max: 1 };
  const partial = partialPath(outline);
  return {
    id: 'tradeoff',
    ...(partial && { partial }),
    description:
      (partial ? `${partial} ` : '') +
      `False discovery proportion against true positive proportion along the ${label} path ` +
      `(n = ${formatCount(n)}, ${size}, ${countOf(signals.length, `true ${unitOf(outline)}`)}).` +
      (bounded
        ? ' The dashed curve bounds the Lasso only for large independent Gaussian designs.'
        : ''),
    panels: [
      {
        x: groups ? byGroup(TPP_AXIS) : TPP_AXIS,
        y: groups ? byGroup(fdpAxis) : fdpAxis,
        series: bounded ? [referenceBoundarySeries(regime), ...series] : series,
      },
    ],
  };
}
