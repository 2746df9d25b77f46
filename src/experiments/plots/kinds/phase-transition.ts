import type { Panel, Series } from '../../../model/figure/figure';
import { DELTA_AXIS, EPSILON_AXIS, phaseTransitionSeries } from '../../../theory/series';
import { regimeOf } from '../../results/findings';
import { meanOf } from '../../results/summary';
import { columnsObstacle } from '../../spec/setting';
import type { Drawing, PlotKind } from '../plot-kind';

/** The least distance between different values, which is how wide a cell can be. */
function spacing(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, at) => value - sorted[at]);
  const least = Math.min(...gaps.filter((gap) => gap > 1e-9));
  return Number.isFinite(least) ? least : 0.1;
}

function draw({ findings, keys }: Drawing): Panel {
  // Settings that share a cell, such as two seeds, are pooled.
  const cells = new Map<string, { delta: number; epsilon: number; won: number; tried: number }>();
  for (const finding of findings) {
    const [delta, epsilon] = [finding.run.n / finding.run.p, regimeOf(finding)?.epsilon ?? 1];
    const cell = cells.get(`${delta} ${epsilon}`) ?? { delta, epsilon, won: 0, tried: 0 };
    const rate = meanOf(finding.run, 'basisPursuit');
    if (rate !== undefined) {
      cell.won += rate * finding.run.replicates;
      cell.tried += finding.run.replicates;
    }
    cells.set(`${delta} ${epsilon}`, cell);
  }
  const all = [...cells.values()];
  const shown = all.filter(({ tried }) => tried > 0);
  const deltas = all.map(({ delta }) => delta);
  const width = spacing(deltas);
  const rates: Series = {
    kind: 'cells',
    name: 'Success rate of basis pursuit',
    shade: 'Success rate',
    colour: 0,
    x: shown.map(({ delta }) => delta),
    y: shown.map(({ epsilon }) => epsilon),
    value: shown.map(({ won, tried }) => won / tried),
    width,
    height: spacing(all.map(({ epsilon }) => epsilon)),
  };
  return {
    x: { ...DELTA_AXIS, max: Math.max(1, Math.max(...deltas) + width / 2) },
    y: EPSILON_AXIS,
    series: keys.theory === false ? [rates] : [rates, phaseTransitionSeries({ weight: 'bold' })],
  };
}

export const phaseTransition: PlotKind = {
  shows: 'Share of replicates in which basis pursuit recovers the signal',
  readsTo: 'full-power',
  requires: () => ({ basisPursuit: true }),
  canShow: ({ name }) => name === 'lasso',
  obstacle: (setting) =>
    columnsObstacle(setting) ??
    (setting.sigma === 0 && setting.response === 'linear'
      ? undefined
      : 'is about recovery without noise. Set "sigma": 0'),
  draw,
};
