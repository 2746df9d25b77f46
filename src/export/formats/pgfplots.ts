/** A tikzpicture for \input, with the PDF's layout and the document's own fonts. */
import { drawPanel, drawRule, drawSeries, type ShapeSurface } from '../../chart/marks';
import { drawAnnotations, layOutPage, type Page } from '../../chart/page';
import {
  AXIS_WIDTH,
  MINOR_TICK_LENGTH,
  placeAxisLabels,
  TICK_GAP,
  TICK_LENGTH,
} from '../../chart/page/axes';
import type { GridPanel } from '../../chart/page/grid';
import { Scale, type Range } from '../../chart/scale';
import type { Points } from '../../chart/surface';
import { PRINT } from '../../chart/theme';
import { InputError } from '../../model/core/errors';
import type { Axis, Figure, Marker } from '../../model/figure/figure';
import { formatCount } from '../../model/core/format';
import { power } from '../../model/core/power';
import { missingCharacters, pairs, rounded, type Rendering } from './rendering';
import { blankSeal, seal } from '../files/seal';
import { texLabel } from './tex-text';
import { fontOfSize, inLines, measureTex, TikzSurface } from './tikz';

/**
 * Loads, in points of a curve. PGFPlots takes milliseconds and much memory for each, so past the
 * first limit the series are plain TikZ paths under the axes. Past the second, pdflatex's standard
 * memory would run out.
 */
const MOST_AS_PLOTS = 4000;
const MOST_AS_PATHS = 100_000;
const LOAD_OF_SHAPE = 8;
const LOAD_OF_MARKER = 16;

/** PGF's marks, and their sizes in our radii. */
const MARKS: Record<Marker, [string, number]> = {
  circle: ['*', 1],
  square: ['square*', 0.88],
  triangle: ['triangle*', 1.3],
  diamond: ['diamond*', 1.3],
  cross: ['x', Math.SQRT2],
  cap: ['-', 1.3],
};

export function renderPgfplots(figure: Figure): Rendering {
  const page = layOutPage(figure, measureTex);
  const load = loadOf(page);
  if (load > MOST_AS_PATHS) {
    throw new InputError(
      `This figure amounts to ${formatCount(load)} points after thinning, and pdflatex has room for ` +
        `${formatCount(MOST_AS_PATHS)}. Export it as PDF, or plot fewer lines.`,
    );
  }
  const tikz = new TikzSurface(page.height);
  for (const placed of page.panels) {
    if (load > MOST_AS_PLOTS) {
      drawPanel(tikz, placed.panel, placed.frame, PRINT);
    }
    const [x, y] = [new PlotAxis(placed, 'x'), new PlotAxis(placed, 'y')];
    const options = [...frameOptions(placed, tikz), ...x.options(tikz), ...y.options(tikz)];
    tikz.commands.push(`\\begin{axis}[\n  ${options.join(',\n  ')},\n]`);
    if (load <= MOST_AS_PLOTS) {
      addPlots(placed, tikz, (left, top) => `(${x.at(left)},${y.at(top)})`);
    }
    tikz.commands.push('\\end{axis}');
  }
  drawAnnotations(tikz, page);

  const lines = [
    '% Made by Lasso Lens. Needs \\usepackage{pgfplots}; use it with \\input.',
    '\\begin{tikzpicture}[x=1bp, y=1bp, line join=round]',
    '\\pgfplotsset{compat=1.16}',
    ...tikz.colourDefinitions(),
    `\\useasboundingbox (0,0) rectangle ${tikz.point(page.width, 0)};`,
    ...tikz.commands,
    '\\end{tikzpicture}%',
    `% ${blankSeal(figure.origin)}\n`,
  ];
  return { content: seal(lines.join('\n')), notices: missingCharacters(tikz.missing, 'pdflatex') };
}

function loadOf(page: Page): number {
  let load = 0;
  const shape = (points: Points): void => void (load += LOAD_OF_SHAPE + points.length / 2);
  const counter = { line: shape, polygon: shape, circle: () => void (load += LOAD_OF_MARKER) };
  page.panels.forEach(({ panel, frame }) => drawPanel(counter, panel, frame, PRINT));
  return load;
}

function addPlots(
  { panel, frame }: GridPanel,
  tikz: TikzSurface,
  coordinate: (x: number, y: number) => string,
): void {
  const plot = (options: string, points: Points, ending = ''): void => {
    const coordinates = inLines(pairs(points, coordinate), ' ');
    if (coordinates) {
      tikz.commands.push(`\\addplot[${options}] coordinates {\n  ${coordinates}}${ending};`);
    }
  };
  const markers: ShapeSurface['markers'] = (centres, { marker, radius, paint }) => {
    const [mark, size] = MARKS[marker];
    const look = `mark=${mark}, mark size=${rounded(size * radius)}bp`;
    plot(`only marks, ${look}, mark options={${tikz.options(paint)}}`, centres);
  };
  const surface: ShapeSurface = {
    markers,
    line: (points, paint) => plot(tikz.options(paint), points),
    polygon: (points, paint) => plot(tikz.options(paint), points, ' -- cycle'),
    circle: (x, y, radius, paint) => markers([x, y], { marker: 'circle', radius, paint }),
  };
  for (const series of panel.series) {
    tikz.commands.push(`% ${texLabel(series.name)}`);
    drawSeries(surface, series, frame, PRINT);
  }
  panel.rules?.forEach((rule) => drawRule(surface, rule, frame, PRINT));
}

function frameOptions({ axes, frame: { box } }: GridPanel, tikz: TikzSurface): string[] {
  const rule = `black, line width=${AXIS_WIDTH}bp`;
  const labels = placeAxisLabels(axes, box);
  const labelOptions = (['x', 'y', 'title'] as const).flatMap((part) => {
    // A node of several lines is anchored by the last one's baseline.
    const last = labels[part].at(-1);
    if (!last) {
      return [];
    }
    const shift = `xshift=${rounded(last.x - box.left)}bp, yshift=${rounded(box.bottom - last.y)}bp`;
    const style = `at={(0,0)}, ${shift}, ${last.upward ? 'rotate=90, ' : ''}anchor=base, align=center`;
    const text = labels[part].map(({ label }) => tikz.text(label)).join('\\\\{}');
    return [
      `${part === 'title' ? part : `${part}label`}={${text}}`,
      `every axis ${part === 'title' ? part : `${part} label`}/.style={${style}, ${fontOfSize(last.size)}}`,
    ];
  });
  return [
    `at={${tikz.point(box.left, box.bottom, 'bp')}}, anchor=south west, scale only axis`,
    `width=${rounded(box.right - box.left)}bp, height=${rounded(box.bottom - box.top)}bp`,
    `clip=false, axis on top, scaled ticks=false, axis line style={${axes.isFramed ? rule : 'draw=none'}}`,
    `tick align=outside, tick pos=left, tick style={${rule}}`,
    `major tick length=${TICK_LENGTH}bp, minor tick length=${MINOR_TICK_LENGTH}bp`,
    `tick label style={inner sep=${TICK_GAP}bp, outer sep=0pt, ${fontOfSize(PRINT.textSize)}}`,
    ...labelOptions,
  ];
}

/**
 * One axis in PGFPlots' terms. Coordinates are the data's own, unless the range is too narrow for
 * its size for TeX's few digits. Then they run from 0 to 1, and only the tick labels are the data's.
 */
class PlotAxis {
  private readonly axis: Axis;
  private readonly range: Range;
  private readonly scale: Scale;

  constructor(
    private readonly placed: GridPanel,
    private readonly side: 'x' | 'y',
  ) {
    const axis = placed.panel[side];
    const { min, max } = placed.ranges[side];
    const narrow = max - min < (axis.scale === 'log' ? 0.5 : 0.02) * Math.max(-min, max);
    const { left, top, right, bottom } = placed.frame.box;
    const [start, end] = side === 'x' ? [left, right] : [bottom, top];
    this.axis = narrow ? { ...axis, scale: 'linear' } : axis;
    this.range = narrow ? { min: 0, max: 1 } : { min, max };
    this.scale = new Scale(this.axis, this.range, start, end);
  }

  /** The coordinate of a position on the page, to 1/100,000 of the axis. */
  at(position: number): string {
    const value = this.scale.valueAt(position);
    const span = this.axis.scale === 'log' ? value : this.range.max - this.range.min;
    const unit = power(10, Math.floor(Math.log10(span)) - 5);
    return String(Number((Math.round(value / unit) * unit).toPrecision(9)));
  }

  options(tikz: TikzSurface): string[] {
    const { side, placed, axis } = this;
    const { ticks, minorTicks, upward } = placed.axes[side];
    const list = (values: number[]): string =>
      values.map((value) => this.at(placed.frame[side].place(value))).join(',');
    const { min, max } = placed.ranges[side];
    return [
      `${side}min=${list([min])}, ${side}max=${list([max])}`,
      axis.scale === 'log' && `${side}mode=log`,
      axis.reversed && `${side} dir=reverse`,
      `${side}tick={${list(ticks.map((tick) => tick.value)) || '\\empty'}}`,
      `${side}ticklabels={${ticks.map(({ label }) => `{${tikz.text(label)}}`).join(',')}}`,
      minorTicks.length > 0 && `minor ${side}tick={${list(minorTicks)}}`,
      upward && `${side}ticklabel style={rotate=90, anchor=east}`,
    ].filter((option) => typeof option === 'string');
  }
}
