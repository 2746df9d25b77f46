/** Figures with one point for each column of the design. */
import type { FitDetail, IrrepresentableResult } from '../../model/checks/check-results';
import type { Axis, Figure, Label, PointSeries, Rule } from '../../model/figure/figure';
import { formatNumber } from '../../model/core/format';

/** Up to this many columns are named on the axis. */
const MOST_NAMED = 16;
const MOST_SERIES = 100;
/** Past this many points in a series, only those furthest from zero are drawn. */
const MOST_POINTS = 5000;

type Look = Pick<PointSeries, 'name' | 'colour' | 'marker' | 'size'>;

const MARKED = { colour: 0, marker: 'square' } as const;
const OFFENDING = { colour: 1, marker: 'triangle', size: 'large' } as const;

function columnAxis(names: readonly string[]): Axis {
  return names.length <= MOST_NAMED
    ? { label: 'Column', categories: [...names], min: -0.5, max: names.length - 0.5 }
    : {
        label: 'Column number',
        integer: true,
        min: -0.02 * names.length,
        max: 1.03 * names.length,
      };
}

/**
 * A few columns get a series each, so that the pointer and the CSV name them; they share one legend
 * entry. No columns get no series, so that the legend lists only what is drawn.
 */
function columnPoints(
  names: readonly string[],
  values: Float64Array,
  columns: number[],
  look: Look,
): PointSeries[] {
  const first = names.length <= MOST_NAMED ? 0 : 1;
  const series = (drawn: number[], name: string, legend = look.name): PointSeries => ({
    ...look,
    kind: 'points',
    name,
    legend,
    x: drawn.map((j) => j + first),
    y: drawn.map((j) => values[j]),
  });
  if (columns.length <= MOST_SERIES) {
    return columns.map((j) => series([j], names[j]));
  }
  if (columns.length <= MOST_POINTS) {
    return [series(columns, look.name)];
  }
  const bySize = columns.toSorted((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
  return [series(bySize.slice(0, MOST_POINTS), look.name, `${look.name} (the largest)`)];
}

function backgroundLook(name: string, p: number): Look {
  return { name, colour: 'muted', marker: 'circle', size: p > 100 ? 'small' : 'normal' };
}

function bounds(value: number, legend: Label): Rule[] {
  return [
    { axis: 'y', value, legend, colour: 'ink', dash: 'dashed' },
    { axis: 'y', value: -value, colour: 'ink', dash: 'dashed' },
  ];
}

/** A range that leaves room around the values and the bounds ±`limit`. */
function symmetricRange(values: Float64Array, limit: number): Pick<Axis, 'min' | 'max'> {
  const size = 1.15 * values.reduce((most, value) => Math.max(most, Math.abs(value)), limit) || 1;
  return { min: -size, max: size };
}

export function gradientFigure(
  { names, active, gradients, violations }: FitDetail,
  lambda: number,
): Figure {
  const selected = new Set(active);
  const range = symmetricRange(gradients, lambda);
  const visible = 1e-3 * (range.max ?? 0);
  const zero = [...names.keys()].filter((j) => !selected.has(j));
  const inside = zero.filter((j) => violations[j] <= visible);
  const outside = zero.filter((j) => violations[j] > visible);
  return {
    id: 'gradients',
    description:
      `Each column's gradient against ±λ = ${formatNumber(lambda)}. At a Lasso solution the ` +
      'selected columns lie on the two lines, and the others between them.',
    panels: [
      {
        x: columnAxis(names),
        y: { label: ['Gradient ', { math: 'x_j^{\\mathrm{T}} r / n' }], ...range },
        rules: bounds(lambda, [{ math: '\\pm\\lambda' }, ' (mean scale)']),
        series: [
          ...columnPoints(names, gradients, inside, backgroundLook('Not selected', names.length)),
          ...columnPoints(names, gradients, [...active], { name: 'Selected', ...MARKED }),
          ...columnPoints(names, gradients, outside, {
            name: 'Not selected, out of bounds',
            ...OFFENDING,
          }),
        ],
      },
    ],
  };
}

export function thetaFigure(result: IrrepresentableResult, names: readonly string[]): Figure {
  const support = new Set(result.support);
  const offending = new Set(result.offenders.map(({ name }) => name));
  const others = [...names.keys()].filter((j) => !support.has(names[j]));
  const theta = new Float64Array(names.length);
  others.forEach((j) => (theta[j] = result.theta[names[j]]));
  const range = symmetricRange(theta, 1);
  const within = others.filter((j) => !offending.has(names[j]));
  const beyond = others.filter((j) => offending.has(names[j]));
  return {
    id: 'theta',
    description:
      'θ for each column outside the support. The condition holds when all lie between −1 and 1; ' +
      `the largest in size is ${formatNumber(result.thetaMax)}.`,
    panels: [
      {
        x: columnAxis(names),
        y: result.worstCase
          ? { label: ['Worst ', { math: '|\\theta_j|' }, ' over signs'], ...range, min: 0 }
          : { label: [{ math: '\\theta_j' }], ...range },
        rules: bounds(1, 'Limit').slice(0, result.worstCase ? 1 : 2),
        series: [
          ...columnPoints(names, theta, within, backgroundLook('Within the limit', names.length)),
          ...columnPoints(names, theta, beyond, { name: 'At or past the limit', ...OFFENDING }),
        ],
      },
    ],
  };
}

export function directionFigure(
  direction: Record<string, number>,
  support: readonly string[],
  names: readonly string[],
): Figure {
  const inside = new Set(support);
  const values = Float64Array.from(names, (name) =>
    Object.hasOwn(direction, name) ? direction[name] : 0,
  );
  const own = [...names.keys()].filter((j) => inside.has(names[j]));
  const others = [...names.keys()].filter((j) => !inside.has(names[j]) && values[j] !== 0);
  return {
    id: 'direction',
    description:
      'The coefficients b in the cone that the design shows least of: the support columns, and ' +
      'the other columns that cancel them.',
    panels: [
      {
        x: columnAxis(names),
        y: { label: ['Weakest direction ', { math: 'b_j' }], ...symmetricRange(values, 0) },
        rules: [{ axis: 'y', value: 0, colour: 'muted', dash: 'solid' }],
        series: [
          ...columnPoints(names, values, others, {
            name: 'Other columns',
            colour: 1,
            marker: 'circle',
          }),
          ...columnPoints(names, values, own, { name: 'Support', ...MARKED }),
        ],
      },
    ],
  };
}
