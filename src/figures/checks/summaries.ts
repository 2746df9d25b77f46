/** Figures that set a check's numbers side by side. */
import {
  describeVerdict,
  type JudgedFit,
  type TheoremResult,
} from '../../model/checks/check-results';
import type { Figure, Label, Panel, PointSeries } from '../../model/figure/figure';

/** Smaller excesses are rounding error, and are drawn here. */
const FLOOR = 1e-12;

const VERDICT_LOOKS: [string, Pick<PointSeries, 'name' | 'colour' | 'marker'>][] = [
  ['optimal', { name: 'Optimal', colour: 2, marker: 'circle' }],
  ['approximate', { name: 'Approximate', colour: 0, marker: 'square' }],
  ['undecided', { name: 'Undecided', colour: 3, marker: 'diamond' }],
  ['not optimal', { name: 'Not optimal', colour: 1, marker: 'triangle' }],
];

export function excessFigure(fits: readonly JudgedFit[]): Figure {
  const series = VERDICT_LOOKS.map(([verdict, look]): PointSeries => {
    const positions = [...fits.keys()].filter((k) => describeVerdict(fits[k]) === verdict);
    const y = positions.map((k) => Math.max(FLOOR, fits[k].excess));
    return { kind: 'points', legend: look.name, x: positions.map((k) => k + 1), y, ...look };
  });
  const largest = fits.reduce((most, fit) => Math.max(most, fit.excess), 1e-6);
  return {
    id: 'excess',
    title: 'All fits',
    description: "Each fit's loss above the exact solution's, with its verdict.",
    panels: [
      {
        x: { label: 'Fit', integer: true, min: 0, max: fits.length + 1 },
        y: { label: 'Excess loss', scale: 'log', min: FLOOR / 5, max: 10 * largest },
        series: series.filter(({ x }) => x.length > 0),
      },
    ],
  };
}

/** Theorem 2 bounds prediction + λ·ℓ1, and so each of the two alone. */
export function errorRows(
  { oracle, simulated, bound, lambda }: TheoremResult,
  kind: 'prediction' | 'l1',
): [source: string, value: number | undefined][] {
  const divisor = kind === 'l1' ? lambda : 1;
  return [
    ['Oracle', oracle[kind]],
    ['Lasso', simulated?.[kind].mean],
    ['Bound', bound ? bound / divisor : undefined],
  ];
}

export function errorsFigure(theorem: TheoremResult): Figure {
  const panel = (kind: 'prediction' | 'l1', label: Label): Panel => {
    const rows = errorRows(theorem, kind).flatMap(([name, value]) =>
      value ? [{ name, value }] : [],
    );
    const y = rows.map(({ value }) => value);
    return {
      x: { label: '', categories: rows.map(({ name }) => name), min: -0.5, max: rows.length - 0.5 },
      y: { label, scale: 'log', min: Math.min(...y) / 3, max: 3 * Math.max(...y) },
      series: [{ kind: 'points', name: 'Error', colour: 0, size: 'large', x: [...y.keys()], y }],
    };
  };
  return {
    id: 'errors',
    description:
      "The errors of least squares on the true support, of the Lasso at Theorem 2's λ, and the " +
      "theorem's bound, on a logarithmic scale.",
    columns: 2,
    panels: [panel('prediction', 'Prediction error'), panel('l1', [{ math: '\\ell_1' }, ' error'])],
  };
}
