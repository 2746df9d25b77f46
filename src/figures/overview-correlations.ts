import type { CorrelationSummary } from '../model/data/dataset';
import type { Figure, Series } from '../model/figure/figure';
import { countOf, formatNumber } from '../model/core/format';

/** The distribution of pairwise correlations, beside that of independent Gaussian columns. */
export function correlationFigure(summary: CorrelationSummary): Figure {
  const { centres: x, observed, gaussian, pairs, rms, gaussianRms } = summary;
  const width = x.length > 1 ? x[1] - x[0] : 1;
  const series: Series[] = [
    { kind: 'bars', name: 'This design', legend: 'This design', colour: 0, x, y: observed, width },
  ];
  if (gaussian.length > 0) {
    const name = 'Independent Gaussian columns';
    series.push({ kind: 'line', name, legend: name, colour: 'ink', x, y: gaussian });
  }
  return {
    id: 'correlations',
    description:
      `Histogram of the correlations of ${countOf(pairs, 'pair')} of predictors. Their root mean ` +
      `square is ${formatNumber(rms, 2)}, against ${formatNumber(gaussianRms, 2)} for independent ` +
      'Gaussian columns of the same length.',
    panels: [
      { x: { label: 'Correlation of two predictors' }, y: { label: 'Density', min: 0 }, series },
    ],
  };
}
