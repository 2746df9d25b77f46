/** Coefficients along a path, with the leading variables coloured and named. */
import type { Axis, Figure, LineSeries, Rule } from '../model/figure';
import { countOf, formatCount, listOf } from '../model/format';
import type { PathOutline } from '../model/path';
import { type PathPoint, type StoredPath, variableOf } from '../model/stored-path';
import { type PathLine, pathLines, plottedPoints } from './path-lines';

const COLOURED_LINES = 7;
/** With no more lines than this, every one is coloured and named. */
const FEW_LINES = 14;

/** Falls from left to right, so that a path reads in the order in which it is computed. */
export const LAMBDA_AXIS: Axis = {
  label: ['Penalty ', { math: '\\lambda' }, ' (mean scale)'],
  name: 'lambda (mean scale)',
  scale: 'log',
  reversed: true,
};

export function coefficientFigure(
  path: StoredPath,
  outline: PathOutline,
  standardized: boolean,
): Figure {
  const points = plottedPoints(path);
  const scaleOf = (column: number): number =>
    standardized ? variableOf(path, column).deviation : 1;
  const lines = byProminence(pathLines(path, points, scaleOf), path, points);
  const leadingCount = lines.length <= FEW_LINES ? lines.length : COLOURED_LINES;

  const series = lines.map(({ column, x, y }, rank): LineSeries => {
    const { name } = variableOf(path, column);
    return rank < leadingCount
      ? { kind: 'line', name, x, y, colour: rank, endLabel: name }
      : { kind: 'line', name, x, y, colour: 'muted', weight: 'thin', opacity: 0.55 };
  });
  const leading = series.slice(0, leadingCount);

  const against = path.shape === 'sizes' ? 'the number selected' : 'λ on a logarithmic axis';
  const description =
    `${outline.label} coefficients of ${countOf(lines.length, 'variable')} against ${against} ` +
    `(n = ${formatCount(outline.n)}, p = ${formatCount(outline.p)}).` +
    (leading.length > 0 ? ` Leading: ${listOf(leading.map(({ name }) => name))}.` : '');
  const y: Axis = standardized
    ? { label: ['Coefficient ', { math: '\\times' }, ' standard deviation'] }
    : { label: 'Coefficient' };
  return {
    id: standardized ? 'standardized' : 'coefficients',
    description,
    panels: [
      {
        x: positionAxis(path, points),
        y,
        series: [...series.slice(leadingCount), ...leading],
        rules: [{ axis: 'y', value: 0, colour: 'muted', dash: 'solid' }, ...markRules(outline)],
      },
    ],
  };
}

function positionAxis(path: StoredPath, points: readonly PathPoint[]): Axis {
  const axis: Axis =
    path.shape === 'sizes' ? { label: 'Number of variables', integer: true } : LAMBDA_AXIS;
  if (points.length < 2) {
    return axis;
  }
  const ends = [points[0].position, points[points.length - 1].position];
  return { ...axis, min: Math.min(...ends), max: Math.max(...ends) };
}

/** By the sum of a variable's standardised coefficient, as a share of each point's ℓ1 norm. */
function byProminence(
  lines: PathLine[],
  path: StoredPath,
  points: readonly PathPoint[],
): PathLine[] {
  const deviations = new Float64Array(path.p);
  path.variables.forEach(({ deviation }, column) => (deviations[column] = deviation));
  const scores = new Float64Array(path.p);
  for (const { coefficients } of points) {
    const { columns, values } = coefficients;
    const sizes = values.map((value, k) => Math.abs(value) * deviations[columns[k]]);
    const norm = sizes.reduce((sum, size) => sum + size, 0) || 1;
    sizes.forEach((size, k) => (scores[columns[k]] += size / norm));
  }
  return lines.sort((a, b) => scores[b.column] - scores[a.column]);
}

/** Criteria that choose the same size share a rule. */
function markRules({ marks }: PathOutline): Rule[] {
  const dashes = ['dashed', 'dotted', 'dash-dot'] as const;
  return [...new Set(marks.map(({ size }) => size))].map((value, index) => ({
    axis: 'x',
    value,
    legend: listOf(marks.filter(({ size }) => size === value).map(({ label }) => label)),
    colour: 'ink',
    dash: dashes[index % dashes.length],
  }));
}
