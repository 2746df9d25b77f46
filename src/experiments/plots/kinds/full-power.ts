import { valuesOf } from '../../results/summary';
import { binWidth, histogram } from '../histogram';
import type { PlotKind } from '../plot-kind';

export const fullPower: PlotKind = {
  shows: 'FDP when every signal is first selected',
  readsTo: 'full-power',
  isStandard: ({ repeats, detailsFit }) => repeats && detailsFit,

  draw(drawing) {
    const samples = drawing.findings.map(({ run }) => valuesOf(run, 'fdpAtFullPower'));
    return histogram(drawing, samples, 'FDP when TPP first reaches 1', binWidth(samples, 0), 0);
  },
};
