import type { Run } from '../../../model/experiment/result';
import { withSignals } from '../../results/summary';
import { binWidth, histogram } from '../histogram';
import type { PlotKind } from '../plot-kind';

function sampleOf(run: Run): number[] {
  const { signalsBeforeFirstFalse = [], signals } = run.records;
  return withSignals(run).flatMap((at) => {
    const found = signalsBeforeFirstFalse[at] ?? null;
    return found === null ? [] : [found / (signals[at] ?? 1)];
  });
}

export const firstFalse: PlotKind = {
  shows: 'TPP when the first false variable enters',
  settingsBy: 'fill',
  readsTo: 'first-false',
  isStandard: ({ repeats, detailsFit }) => repeats && detailsFit,

  draw(drawing) {
    // With a fixed k, every bin holds equally many of the possible values, centred on them.
    const steps = drawing.findings.map(({ setting: { signal } }) =>
      'k' in signal.size ? 1 / Math.max(signal.size.k, 1) : 0,
    );
    const step = steps.every((other) => other === steps[0]) ? steps[0] : 0;
    const rough = binWidth(drawing, sampleOf, step);
    const width = step > 0 ? step * Math.round(rough / step) : rough;
    return histogram(drawing, sampleOf, 'TPP at the first false discovery', width, step / 2);
  },
};
