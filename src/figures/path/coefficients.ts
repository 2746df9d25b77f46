/** Coefficients along a path, with the leading variables coloured and named. */
import type { Axis, Figure, LineSeries } from '../../model/figure/figure';
import { countOf, formatCount, formatNumber, listOf } from '../../model/core/format';
import { power } from '../../model/core/power';
import type { PathOutline, Validation } from '../../model/path/path';
import type { PathPoint } from '../../model/path/fit-at';
import { unitName, unitNames, unitOf } from '../../model/path/selected';
import { type StoredPath, variableOf } from '../../model/path/stored-path';
import { partialPath } from '../../reports/path/sentences';
import { blendOf } from '../../reports/path/validation';
import { type PathLine, pathLines, plottedPoints, settledLambda } from './lines';
import { criterionRules, validationRules } from './marks';

const COLOURED_LINES = 7;
/** With no more lines than this, every one is coloured and named. */
const FEW_LINES = 14;
const MOST_IN_CAPTION = 30;

/** Falls from left to right, so that a path reads in the order in which it is computed. */
export const LAMBDA_AXIS: Axis = {
  label: ['Penalty ', { math: '\\lambda' }, ' (mean scale)'],
  name: 'lambda (mean scale)',
  scale: 'log',
  reversed: true,
};

export interface CoefficientPlot {
  path: StoredPath;
  outline: PathOutline;
  standardized: boolean;
  validation?: Validation;
  /** Draws the path to its end, even where nothing changes any more. */
  whole?: boolean;
}

export function coefficientFigure({
  path,
  outline,
  standardized,
  validation,
  whole,
}: CoefficientPlot): Figure {
  const partial = partialPath(outline);
  const points = plottedPoints(path, whole || partial ? 0 : axisFloor(path, validation));
  const scaleOf = (column: number): number =>
    standardized ? variableOf(path, column).deviation : 1;
  const unranked = pathLines(path, points, scaleOf);
  const prominent = partial ? byEntry(unranked, path) : byProminence(unranked, path, points);
  const lines = chosenFirst(prominent, path, validation);
  const chosenCount = chosenNames(validation).flat().length;
  // The lines of a group share their look, and the first of them carries its name.
  const units = [...new Set(lines.map(({ column }) => unitName(variableOf(path, column))))];
  const ranks = new Map(units.map((name, rank) => [name, rank]));
  const leadingCount =
    units.length <= FEW_LINES ? units.length : Math.min(chosenCount || COLOURED_LINES, FEW_LINES);
  const unlabelled = new Set(units.slice(0, leadingCount));

  const signals = outline.discoveries && new Set(outline.discoveries.signals);

  const [leading, others]: LineSeries[][] = [[], []];
  for (const line of lines) {
    const { name, penalized, group } = variableOf(path, line.column);
    const unit = unitName({ name, group });
    const rank = ranks.get(unit) ?? 0;
    const leads = rank < leadingCount;
    const style = signals
      ? scoredStyle(penalized, signals.has(unit), unitOf(outline))
      : rankedStyle(rank, leads);
    const series: LineSeries = { kind: 'line', name, group, x: line.x, y: line.y, ...style };
    if (leads) {
      const endLabel = unlabelled.delete(unit) ? unit : undefined;
      leading.push({ ...series, ...toEdge(line, points), endLabel });
    } else {
      others.push(series);
    }
  }

  const against = path.shape === 'sizes' ? 'the number selected' : 'λ on a logarithmic axis';
  const gamma = path.relaxation?.gamma;
  const blend = gamma === undefined ? [] : [' at ', { math: `\\gamma = ${formatNumber(gamma)}` }];
  const grouped = outline.groups ? ` in ${countOf(units.length, 'group')}` : '';
  const weighted = outline.weights === undefined ? '' : `, rows weighted by ${outline.weights}`;
  const description =
    (partial ? `${partial} ` : '') +
    `${outline.label} coefficients of ${countOf(lines.length, 'variable')}${grouped} against ${against} ` +
    `(n = ${formatCount(outline.n)}, p = ${formatCount(outline.p)}${blendOf({ gamma })}${weighted}).` +
    (validation ? describeChoices(validation) : describeLeading(units.slice(0, leadingCount)));
  const y: Axis = standardized
    ? {
        label: [
          'Coefficient ',
          { math: '\\times' },
          blend.length > 0 ? ' SD' : ' standard deviation',
          ...blend,
        ],
      }
    : { label: blend.length > 0 ? ['Coefficient', ...blend] : 'Coefficient' };
  return {
    id: standardized ? 'standardized' : 'coefficients',
    description,
    ...(partial && { partial }),
    panels: [
      {
        x: partial ? growingAxis(path, points) : positionAxis(path, points),
        y,
        series: [...others, ...leading],
        rules: [
          { axis: 'y', value: 0, colour: 'muted', dash: 'solid' },
          ...criterionRules(outline),
          ...validationRules(validation, true),
        ],
      },
    ],
  };
}

/** Where the axis ends: once the lines are level or, among many, soon after they start to overfit. */
function axisFloor(path: StoredPath, validation?: Validation): number {
  if (path.shape === 'sizes') {
    return 0;
  }
  const best = validation?.fitMin.position ?? Infinity;
  const isCrowded = path.variables.size > FEW_LINES && validation?.fitMin.coefficients.length;
  return isCrowded ? best / 3 : Math.min(settledLambda(path), best) / 2;
}

function describeLeading(leading: string[]): string {
  return leading.length > 0 ? ` Leading: ${listOf(leading)}.` : '';
}

type Style = Pick<LineSeries, 'colour' | 'dash' | 'weight' | 'opacity' | 'legend'>;

/** Past the palette's end, a dash tells lines of one colour apart. */
function rankedStyle(rank: number, leads: boolean): Style {
  return leads
    ? { colour: rank, dash: rank < COLOURED_LINES ? 'solid' : 'dashed' }
    : { colour: 'muted', weight: 'thin', opacity: 0.6 };
}

function scoredStyle(penalized: boolean, isSignal: boolean, unit: string): Style {
  if (!penalized) {
    return { colour: 'muted', dash: 'dashed', legend: 'Unpenalised' };
  }
  return isSignal
    ? { colour: 0, dash: 'solid', legend: `True ${unit}` }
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

/** Leaves room for the rest of an unfinished path, in powers of ten, so that the axis seldom moves. */
function growingAxis(path: StoredPath, points: readonly PathPoint[]): Axis {
  const axis = positionAxis(path, points);
  const { min = 1, max = 1 } = axis;
  const roomFor = (ratio: number): number => power(10, Math.max(Math.ceil(Math.log10(ratio)), 2));
  return path.shape === 'sizes'
    ? { ...axis, max: Math.min(roomFor(max), path.p) }
    : { ...axis, min: max / roomFor(max / min) };
}

/** An order that the rest of the path cannot change, so that lines keep their colours as they grow. */
function byEntry(lines: PathLine[], { shape }: StoredPath): PathLine[] {
  const direction = shape === 'sizes' ? 1 : -1;
  return lines.sort((a, b) => direction * (a.x[0] - b.x[0]));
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

/** Those that cross-validation keeps come first, and those of λ_1se before those of λ_min. */
function chosenFirst(lines: PathLine[], path: StoredPath, validation?: Validation): PathLine[] {
  const [simplest, best] = chosenNames(validation).map((names) => new Set(names));
  const rank = ({ column }: PathLine): number => {
    const name = unitName(variableOf(path, column));
    return simplest.has(name) ? 0 : best.has(name) ? 1 : 2;
  };
  return lines.sort((a, b) => rank(a) - rank(b));
}

/** The variables of λ_1se, and the others of λ_min, each by falling standardised size. */
function chosenNames(validation?: Validation): [string[], string[]] {
  const [simplest, best] = [validation?.fit1se, validation?.fitMin].map((fit) =>
    unitNames(
      (fit?.coefficients ?? []).toSorted(
        (a, b) => Math.abs(b.standardized) - Math.abs(a.standardized),
      ),
    ),
  );
  const isSimplest = new Set(simplest);
  return [simplest, best.filter((name) => !isSimplest.has(name))];
}

function describeChoices(validation: Validation): string {
  const [simplest, others] = chosenNames(validation);
  const { folds, lambdaMin, lambda1se } = validation.cv;
  const kept = new Set(unitNames(validation.fitMin.coefficients));
  const dropped = simplest.filter((name) => !kept.has(name));
  const changes = [
    others.length > 0 && `adds ${listOf(others, MOST_IN_CAPTION)}`,
    dropped.length > 0 && `drops ${listOf(dropped, MOST_IN_CAPTION)}`,
  ].filter(Boolean);
  return (
    ` By ${folds}-fold cross-validation, the one-standard-error rule (λ = ${formatNumber(lambda1se)}${blendOf(validation.fit1se)}) ` +
    `selects ${simplest.length > 0 ? listOf(simplest, MOST_IN_CAPTION) : 'nothing'}; the best ` +
    `λ (${formatNumber(lambdaMin)}${blendOf(validation.fitMin)}) ${changes.join(', and ') || 'selects the same'}.`
  );
}
