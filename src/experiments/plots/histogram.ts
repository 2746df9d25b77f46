/** How one measure is spread over the replicates. */
import type { Panel, Series } from '../../model/figure/figure';
import { formatCount } from '../../model/core/format';
import { parseLabel } from '../../model/figure/label';
import { withSignals } from '../results/summary';
import { identityOf, type Drawing } from './plot-kind';

const LEAST_BINS = 10;
const WIDTHS = [0.01, 0.02, 0.025, 0.05, 0.1, 0.2];

export function binWidth(samples: number[][], least: number): number {
  const all = samples.flat();
  const spread =
    all.reduce((most, value) => Math.max(most, value), 0) -
    all.reduce((lowest, value) => Math.min(lowest, value), 1);
  const bins = samples.length > 2 ? 10 : 16;
  return Math.max(least, WIDTHS.find((width) => width * bins >= spread) ?? 0.2);
}

/** Bin i covers [i, i + 1) · `width`, shifted down by `offset`. Runs stand side by side in it. */
export function histogram(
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
    const replicates = withSignals(drawing.findings[at].run).length;
    const lacksSome = values.length < replicates;
    const identity = identityOf(drawing, drawing.names[at]);
    const share = ` (the ${formatCount(values.length)} of ${formatCount(replicates)} that get there)`;
    const legend = lacksSome ? parseLabel(drawing.names[at] + share) : identity.legend;
    return {
      kind: 'bars',
      ...identity,
      legend: samples.length > 1 || lacksSome ? legend : undefined,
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
