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

  const signals = outline.discoveries && new Set(outline.discoveries.signals);

  const series = lines.map((line, rank): LineSeries => {
    const { name, penalized } = variableOf(path, line.column);
    const leads = rank < leadingCount;
    const style = signals ? scoredStyle(penalized, signals.has(name)) : rankedStyle(rank, leads);
    return leads
      ? { kind: 'line', name, ...toEdge(line, points), ...style, endLabel: name }
      : { kind: 'line', name, x: line.x, y: line.y, ...style };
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

type Style = Pick<LineSeries, 'colour' | 'dash' | 'weight' | 'opacity' | 'legend'>;

/** Past the palette's end, a dash tells lines of one colour apart. */
function rankedStyle(rank: number, leads: boolean): Style {
  return leads
    ? { colour: rank, dash: rank < COLOURED_LINES ? 'solid' : 'dashed' }
    : { colour: 'muted', weight: 'thin', opacity: 0.6 };
}

function scoredStyle(penalized: boolean, isSignal: boolean): Style {
  if (!penalized) {
    return { colour: 'muted', dash: 'dashed', legend: 'Unpenalised' };
  }
  return isSignal
    ? { colour: 0, dash: 'solid', legend: 'True variable' }
    : { colour: 1, dash: 'solid', weight: 'thin', legend: 'False discovery' };
}

/** A variable that has left runs on at zero, so that its name stands clear of the other lines. */
function toEdge({ x, y }: PathLine, points: readonly PathPoint[]): Pick<PathLine, 'x' | 'y'> {
  const edge = points[points.length - 1].position;
  return x.at(-1) === edge ? { x, y } : { x: [...x, edge], y: [...y, 0] };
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
