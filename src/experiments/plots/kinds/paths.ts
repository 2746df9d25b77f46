import * as z from 'zod';
import type { TradeoffPath } from '../../../model/experiment/result';
import type { Series } from '../../../model/figure/figure';
import { selectionsOf } from '../../results/summary';
import type { PlotKind } from '../plot-kind';
import { selectionPoints, seriesOfEach, tradeoffPanel } from '../tradeoff';

const DEFAULT_COUNT = 10;

const keys = z
  .object({
    count: z.int().min(1).max(100).describe('For "paths": how many to draw. Default 10.'),
    until: z
      .enum(['full-power', 'end'])
      .describe('For "paths": how far they run. Default "full-power".'),
  })
  .partial();

function untilFullPower({ tpp, fdp }: TradeoffPath): TradeoffPath {
  const count = tpp.indexOf(1) + 1 || tpp.length;
  return { tpp: tpp.slice(0, count), fdp: fdp.slice(0, count) };
}

export const paths: PlotKind<z.output<typeof keys>> = {
  shows: 'FDP against TPP along single paths',
  keys,
  settingsBy: 'marker',
  readsTo: 'full-power',
  requires: ({ count = DEFAULT_COUNT, until }) => ({
    paths: count,
    wholePaths: until === 'end' ? count : 0,
  }),
  isStandard: ({ repeats, detailsFit, curvesFit }) => (repeats ? detailsFit : curvesFit),

  draw(drawing) {
    const { count = DEFAULT_COUNT, until } = drawing.keys;
    const own = seriesOfEach(drawing, (finding, identity) => {
      const { run, setting } = finding;
      const many = Math.min(count, setting.replicates) > 1;
      const lines = run.paths.slice(0, count).map((whole, at): Series => {
        const { tpp, fdp } = until === 'end' ? whole : untilFullPower(whole);
        const name = many ? `${identity.name}, replicate ${at + 1}` : identity.name;
        const look = many
          ? ({ weight: 'thin', opacity: 0.7, dash: identity.dash ?? 'solid' } as const)
          : {};
        // One marked line is enough to name a bundle.
        const marker = at === 0 ? identity.marker : undefined;
        return { kind: 'line', ...identity, ...look, name, marker, x: tpp, y: fdp };
      });
      return [
        ...lines,
        ...selectionPoints(finding, identity, (rule) => selectionsOf(run, rule, count)),
      ];
    });
    return tradeoffPanel(drawing, own, { endsAtFullPower: until !== 'end' });
  },
};
