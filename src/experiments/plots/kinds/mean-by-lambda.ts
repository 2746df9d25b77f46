import { METHODS } from '../../methods';
import type { Series } from '../../../model/figure/figure';
import type { Finding } from '../../results/findings';
import { averagingLambdas } from '../../run/prepared-setting';
import { cutAtFullPower } from '../axes';
import type { Identity, PlotKind } from '../plot-kind';
import { seriesOfEach, tradeoffPanel } from '../tradeoff';

/** Over the λ that every replicate reached. Past the usual ones it goes on while the TPP changes. */
function meanCurve({ run, setting, method }: Finding, identity: Identity): Series[] {
  const { count, mean: fdp } = run.fdpByLambda;
  const known = count.filter((replicates) => replicates === run.replicates).length;
  const tpp = fdp.slice(0, known).map((_, at) => run.tppByLambda.mean[at] ?? 0);
  const settled = tpp.findLastIndex((mean) => mean !== tpp[known - 1]) + 2;
  const end = Math.min(known, Math.max(averagingLambdas(run, setting, method).usual, settled));
  const start = Math.max(0, tpp.findIndex((mean, at) => mean + fdp[at] > 0) - 1);
  const [x, y] = [tpp.slice(start, end), fdp.slice(start, end)];
  return end > 0 ? [{ kind: 'line', ...identity, x, y }] : [];
}

export const meanByLambda: PlotKind = {
  shows: 'Mean FDP against mean TPP at each $\\lambda$',
  settingsBy: 'marker',
  readsTo: 'full-power',
  requires: () => ({ byLambda: true }),
  canShow: ({ name }) => METHODS[name].shape !== 'sizes',

  draw(drawing) {
    const own = seriesOfEach(drawing, meanCurve);
    const scaled = own.map((one) => (one.kind === 'line' ? cutAtFullPower(one) : one));
    const { x, y, series } = tradeoffPanel(drawing, own, { scaled });
    return { x: { ...x, label: 'Mean TPP' }, y: { ...y, label: 'Mean FDP' }, series };
  },
};
