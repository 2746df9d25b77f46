/** How one measure is spread over the replicates. */
import { valuesOf } from '../../experiments/tally';
import type { Panel, Series } from '../../model/figure';
import { identityOf, type Drawing } from './drawing';

const LEAST_BINS = 10;
const WIDTHS = [0.01, 0.02, 0.025, 0.05, 0.1, 0.2];

function binWidth(samples: number[][], least: number): number {
  const all = samples.flat();
  const spread =
    all.reduce((most, value) => Math.max(most, value), 0) -
    all.reduce((lowest, value) => Math.min(lowest, value), 1);
  const bins = samples.length > 2 ? 10 : 16;
  return Math.max(least, WIDTHS.find((width) => width * bins >= spread) ?? 0.2);
}

/** Bin i covers [i, i + 1) · `width`, shifted down by `offset`. Runs stand side by side in it. */
function histogram(
  drawing: Drawing,
  samples: number[][],
  label: string,
  width: number,
  offset: number,
): Panel {
  const barWidth = (0.9 * width) / samples.length;
  const series = samples.map((values, at): Series => {
    const counts = new Map<number, number>();
    for (const value of values) {
      const bin = Math.floor((value + offset) / width + 1e-9);
      counts.set(bin, (counts.get(bin) ?? 0) + 1);
    }
    const bins = [...counts].sort(([a], [b]) => a - b);
    const shift = (at - (samples.length - 1) / 2) * barWidth - offset;
    const identity = identityOf(drawing, drawing.names[at]);
    return {
      kind: 'bars',
      ...identity,
      legend: samples.length > 1 ? identity.legend : undefined,
      width: barWidth,
      x: bins.map(([bin]) => (bin + 0.5) * width + shift),
      y: bins.map(([, count]) => count),
    };
  });
  const centres = series.flatMap(({ x }) => Array.from(x));
  const end = Math.max(Math.min(LEAST_BINS * width, 1), ...centres) + width;
  const x = { label, min: -offset, max: Math.min(end, 1 + width - offset) };
  return { x, y: { label: 'Replicates', min: 0, integer: true }, series };
}

export function firstFalsePanel(drawing: Drawing): Panel {
  const samples = drawing.findings.map(({ run: { records } }) =>
    (records.signalsBeforeFirstFalse ?? []).flatMap((found, at) =>
      found === null ? [] : [found / Math.max(1, records.signals[at] ?? 1)],
    ),
  );
  // With a fixed k, every bin holds equally many of the possible values, centred on them.
  const steps = drawing.findings.map(({ setting: { signal } }) =>
    'k' in signal.size ? 1 / Math.max(signal.size.k, 1) : 0,
  );
  const step = steps.every((other) => other === steps[0]) ? steps[0] : 0;
  const rough = binWidth(samples, step);
  const width = step > 0 ? step * Math.round(rough / step) : rough;
  return histogram(drawing, samples, 'TPP at the first false discovery', width, step / 2);
}

export function fullPowerPanel(drawing: Drawing): Panel {
  const samples = drawing.findings.map(({ run }) => valuesOf(run, 'fdpAtFullPower'));
  return histogram(drawing, samples, 'FDP when TPP first reaches 1', binWidth(samples, 0), 0);
}
