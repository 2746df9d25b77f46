import * as z from 'zod';
import type { Series } from '../../../model/figure/figure';
import type { Finding } from '../../results/findings';
import { isSelectionAlone, meanOf, withSignals } from '../../results/summary';
import { tppPoints } from '../../run/prepared-setting';
import type { Identity, PlotKind } from '../plot-kind';
import { selectionPoints, seriesOfEach, tradeoffPanel } from '../tradeoff';

const BANDS = {
  confidence: ', with a pointwise 95% confidence band',
  spread: ', with a band of one standard deviation',
  none: '',
};

const PARTIAL = 'Only the replicates that get there';
const PARTIAL_LOOK = { dash: 'dotted', weight: 'thin', opacity: 0.6 } as const;

const keys = z.object({
  band: z
    .enum(['confidence', 'spread', 'none'])
    .optional()
    .describe(
      'For "mean-fdp": "confidence" (the default) is the mean ± 1.96 standard errors, ' +
        '"spread" the mean ± 1 standard deviation.',
    ),
});

/** Where some replicates fall short, the mean of the rest is drawn apart, while they are half or more. */
function meanCurve(finding: Finding, identity: Identity, band = 'confidence'): Series[] {
  const { run, setting } = finding;
  const { count, mean, squares } = run.fdpByTpp;
  const replicates = withSignals(run).length;
  const byAll = count.filter((reached) => reached === replicates).length;
  const byHalf = count.filter((reached) => 2 * reached >= replicates).length;
  const tpp = count.map((_, at) => (at + 1) / tppPoints(setting.signal));

  const [x, y] = [tpp.slice(0, byAll), mean.slice(0, byAll)];
  const margins = squares.map((sum) => {
    const sd = Math.sqrt(sum / Math.max(replicates - 1, 1));
    return band === 'spread' ? sd : (1.96 * sd) / Math.sqrt(replicates);
  });
  const around: Series = {
    kind: 'band',
    name: `${identity.name}, ${band === 'spread' ? '± 1 SD' : '95% confidence'}`,
    colour: identity.colour,
    x,
    low: y.map((value, at) => Math.max(0, value - margins[at])),
    high: y.map((value, at) => Math.min(1, value + margins[at])),
  };
  const centre: Series = { kind: byAll === 1 ? 'points' : 'line', ...identity, x, y };

  const from = Math.max(0, byAll - 1);
  const partial: Series = {
    kind: byHalf === 1 ? 'points' : 'line',
    name: `${identity.name}, ${PARTIAL.toLowerCase()}`,
    colour: identity.colour,
    ...PARTIAL_LOOK,
    x: tpp.slice(from, byHalf),
    y: mean.slice(from, byHalf),
  };
  const selections = selectionPoints(finding, identity, (rule) => {
    const [tppMean, fdpMean] = [meanOf(run, `${rule}Tpp`), meanOf(run, `${rule}Fdp`)];
    return tppMean === undefined || fdpMean === undefined
      ? { x: [], y: [] }
      : { x: [tppMean], y: [fdpMean] };
  });
  if (isSelectionAlone(run)) {
    return selections;
  }
  return [
    ...(band === 'none' ? [] : [around]),
    centre,
    ...(byHalf > byAll ? [partial] : []),
    ...selections,
  ];
}

export const meanFdp: PlotKind<z.output<typeof keys>> = {
  shows: 'Mean FDP where each TPP is first reached',
  keys,
  settingsBy: 'marker',
  readsTo: 'full-power',
  isStandard: ({ repeats, curvesFit }) => repeats && curvesFit,
  detail: ({ keys: { band = 'confidence' } }) => BANDS[band],

  draw(drawing) {
    const own = seriesOfEach(drawing, (one, identity) =>
      meanCurve(one, identity, drawing.keys.band),
    );
    if (own.some(({ name }) => name.endsWith(PARTIAL.toLowerCase()))) {
      const key = { name: PARTIAL, legend: PARTIAL, colour: 'muted', ...PARTIAL_LOOK } as const;
      own.push({ kind: 'line', ...key, x: [], y: [] });
    }
    const { x, y, series } = tradeoffPanel(drawing, own, { endsAtFullPower: true });
    return { x, y: { ...y, label: 'Mean FDP' }, series };
  },
};
