import { formatCount, formatPercent } from '../../../model/core/format';
import type { Panel, Series } from '../../../model/figure/figure';
import { parseLabel, plain } from '../../../model/figure/label';
import { measureOf } from '../../measures';
import { isPastLambda, MOST_GRADIENTS } from '../../measures/shrinkage-noise';
import type { Finding } from '../../results/findings';
import { identityOf, type Drawing, type PlotKind } from '../plot-kind';

/** Half of the signals, as in the paper's argument. */
export const SHRINKAGE_TPP = 0.5;
export const SHRINKAGE_MEASURE = `nullsPastLambda:${SHRINKAGE_TPP}`;

/** The least that the axis shows on either side of zero, so that ±λ lie well within it. */
const LEAST_REACH = 1.5;

function pointsOf(drawing: Drawing, { run }: Finding, name: string): Series[] {
  const { columns = [], ratios = [] } = run.gradients ?? {};
  const isAlone = drawing.findings.length === 1;
  const { colour } = identityOf(drawing, name);
  return [false, true].map((isPast) => {
    const own = [...ratios.keys()].filter((at) => isPastLambda(ratios[at]) === isPast);
    const place = isPast ? 'past $\\pm\\lambda$' : 'within $\\pm\\lambda$';
    const words = isAlone ? `Nulls ${place}` : `${name}, ${place}`;
    return {
      kind: 'points',
      name: plain(words),
      legend: parseLabel(words),
      colour: isAlone && isPast ? 'warning' : colour,
      marker: isPast ? 'diamond' : 'circle',
      size: isPast ? 'normal' : 'small',
      x: own.map((at) => columns[at] + 1),
      y: own.map((at) => ratios[at]),
    };
  });
}

function draw(drawing: Drawing): Panel {
  const { findings, names, whole } = drawing;
  const reach = whole.findings
    .flatMap(({ run }) => run.gradients?.ratios ?? [])
    .reduce((most, ratio) => Math.max(most, 1.05 * Math.abs(ratio)), LEAST_REACH);
  const limit = { axis: 'y', colour: 'ink', dash: 'dashed' } as const;
  return {
    x: { label: parseLabel('Null variable $j$'), integer: true },
    y: { label: parseLabel('Gradient $x_j^T r/\\lambda$'), min: -reach, max: reach },
    series: findings.flatMap((finding, at) => pointsOf(drawing, finding, names[at])),
    rules: [
      { ...limit, value: 1, legend: parseLabel('$\\pm\\lambda$') },
      { ...limit, value: -1 },
    ],
  };
}

export const shrinkageNoise: PlotKind = {
  shows:
    'The nulls’ gradients in the first replicate, where $r$ is the residual of the Lasso on the ' +
    `signals alone, at the $\\lambda$ where it first has ${formatPercent(SHRINKAGE_TPP)} of them`,
  readsTo: 'first-false',
  requires: () => ({ gradientsAtTpp: SHRINKAGE_TPP }),
  measures: () => [SHRINKAGE_MEASURE],
  canShow: (method) => measureOf(SHRINKAGE_MEASURE).appliesTo(method),
  obstacle: (setting) => measureOf(SHRINKAGE_MEASURE).obstacle(setting),
  detail: ({ findings }) =>
    findings.some(({ run }) => run.gradients?.ratios.length === MOST_GRADIENTS)
      ? `, for the first ${formatCount(MOST_GRADIENTS)} nulls`
      : '',
  draw,
};
