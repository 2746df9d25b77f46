import type { Run } from '../../../model/experiment/result';
import { valuesOf } from '../../results/summary';
import { binWidth, histogram } from '../histogram';
import type { PlotKind } from '../plot-kind';

function sampleOf(run: Run): number[] {
  return valuesOf(run, 'fdpAtFullPower');
}

export const fullPower: PlotKind = {
  shows: 'FDP when every signal is first selected',
  settingsBy: 'fill',
  readsTo: 'full-power',
  isStandard: ({ repeats, detailsFit }) => repeats && detailsFit,

  draw(drawing) {
    const width = binWidth(drawing, sampleOf, 0);
    return histogram(drawing, sampleOf, 'FDP when TPP first reaches 1', width, 0);
  },
};
