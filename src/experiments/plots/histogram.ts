/** How one measure is spread over the replicates. */
import type { Panel, Series } from '../../model/figure/figure';
import { formatCount } from '../../model/core/format';
import { parseLabel } from '../../model/figure/label';
import type { Run } from '../../model/experiment/result';
import { isSelectionAlone, withSignals } from '../results/summary';
import { identityOf, type Drawing } from './plot-kind';

const LEAST_BINS = 10;
const WIDTHS = [0.01, 0.02, 0.025, 0.05, 0.1, 0.2];

/** A run's values, one for each replicate that has one. */
type Sampler = (run: Run) => number[];

/** One width suits all of a plot's facets, so that their counts compare. */
export function binWidth({ whole }: Drawing, sampleOf: Sampler, least: number): number {
  const all = whole.findings.flatMap(({ run }) => sampleOf(run));
  const spread =
    all.reduce((most, value) => Math.max(most, value), 0) -
    all.reduce((lowest, value) => Math.min(lowest, value), 1);
  const bins = new Set(whole.names).size > 2 ? 10 : 16;
  return Math.max(least, WIDTHS.find((width) => width * bins >= spread) ?? 0.2);
}

/** What a legend adds to a run's name if some of its replicates have no value. */
function shortfall({ findings, names, whole }: Drawing, sampleOf: Sampler, at: number): string {
  if (isSelectionAlone(findings[at].run)) {
    return ' (has no path)';
  }
  const countsOf = (run: Run): number[] => [sampleOf(run).length, withSignals(run).length];
  const lacksSome = ([count, replicates]: number[]): boolean => count < replicates;
  const namesakes = whole.findings.filter((_, other) => whole.names[other] === names[at]);
  if (!namesakes.some(({ run }) => lacksSome(countsOf(run)))) {
    return '';
  }
  const [count, replicates] = countsOf(findings[at].run).map((one) => formatCount(one));
  // Facets have one legend between them, and each its own counts.
  return namesakes.length > 1
    ? ' (only the replicates that get there)'
    : ` (the ${count} of ${replicates} that get there)`;
}

/** Bin i covers [i, i + 1) · `width`, shifted down by `offset`. Runs stand side by side in it. */
export function histogram(
  drawing: Drawing,
  sampleOf: Sampler,
  label: string,
  width: number,
  offset: number,
): Panel {
  const samples = drawing.findings.map(({ run }) => sampleOf(run));
  const isAmongOthers = new Set(drawing.whole.names).size > 1;
  const barWidth = (0.9 * width) / samples.length;
  const series = samples.map((values, at): Series => {
    const counts = new Map<number, number>();
    for (const value of values) {
      const bin = Math.floor((value + offset) / width + 1e-9);
      counts.set(bin, (counts.get(bin) ?? 0) + 1);
    }
    const bins = [...counts].sort(([a], [b]) => a - b);
    const shift = (at - (samples.length - 1) / 2) * barWidth - offset;
    const { name, colour, fill } = identityOf(drawing, drawing.names[at]);
    const share = shortfall(drawing, sampleOf, at);
    return {
      kind: 'bars',
      name,
      colour,
      fill,
      legend: isAmongOthers || share ? parseLabel(drawing.names[at] + share) : undefined,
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
