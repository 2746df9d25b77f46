/** A figure laid out on paper at its final size, for every export format. Lengths are in points. */
import { arrange } from '../../model/figure/facets';
import type { Figure, Label } from '../../model/figure/figure';
import { columnsOf, lengthOf, widthOf } from '../../model/figure/size';
import { drawEndLabels } from '../end-labels';
import { withDistinctDashes } from '../greyscale';
import { legendsOf } from '../legend';
import { drawPanel } from '../marks';
import { drawPointLabels } from '../point-labels';
import { drawAxes, placeHeadings } from './axes';
import { layOutGrid, type GridPanel } from './grid';
import { drawLegend, layOutLegend, type LegendBlock } from './legend';
import { corners, type Box, type Measure, type PlacedLabel, type Surface } from '../surface';
import { LINE_SPACING, Type } from '../text';
import { PRINT } from '../theme';

const BORDER = 2;
const TITLE_SIZE = 10;
const LABEL_GAP = 3;

export interface Page {
  width: number;
  height: number;
  title: Label[];
  panels: GridPanel[];
  /** The lines of the axis labels that all panels share. */
  axisLabels: PlacedLabel[];
  legends: { block: LegendBlock; left: number; top: number }[];
}

/** The title goes above the panels, and legends go below them, where they cover nothing. */
export function layOutPage(figure: Figure, measure: Measure): Page {
  const width = lengthOf(widthOf(figure));
  const inner = width - 2 * BORDER;
  const columns = columnsOf(figure);
  const { panels, xLabel, yLabel } = arrange(withDistinctDashes(figure).panels, columns);

  const heading = new Type(TITLE_SIZE, measure);
  const title = [figure.title, figure.partial].flatMap((label) => heading.wrap(label, inner));
  const top = BORDER + heading.lineHeight * title.length;

  const small = new Type(PRINT.textSize, measure);
  const legends = legendsOf(panels);
  const shared = layOutLegend(legends.shared, inner, small);
  const own = (i: number, room: number): LegendBlock => layOutLegend(legends.own[i], room, small);

  const large = new Type(PRINT.labelSize, measure);
  const depthOf = (lines: Label[]): number =>
    lines.length > 0 ? LABEL_GAP + large.lineHeight * lines.length : 0;
  const xLines = large.wrap(xLabel, 0.7 * inner);
  const below = depthOf(xLines) + shared.height + BORDER;

  const stated = figure.size?.height;
  const height = stated === undefined ? stated : lengthOf(stated) - top - below;
  const footerHeight = (i: number, room: number): number => own(i, room).height;
  const gridBeside = (lines: Label[]): ReturnType<typeof layOutGrid> => {
    const left = BORDER + depthOf(lines);
    const room = width - BORDER - left;
    return layOutGrid({ panels, columns, left, top, width: room, height, footerHeight }, measure);
  };
  // A label at the side wraps to the height of the frames, which a first layout tells.
  const first = gridBeside([]);
  const reach = around(first.panels);
  const yLines = large.wrap(yLabel, 0.95 * (reach.bottom - reach.top));
  const grid = yLines.length > 0 ? gridBeside(yLines) : first;

  const all = around(grid.panels);
  const style = { size: large.size, colour: PRINT.ink, align: 'middle' } as const;
  const baseline = (line: number): number => 0.85 * large.size + large.lineHeight * line;
  const axisLabels = [
    ...xLines.map((label, line) => {
      const y = grid.bottom + LABEL_GAP + baseline(line);
      return { ...style, label, x: (all.left + all.right) / 2, y };
    }),
    ...yLines.map((label, line) => {
      const y = (all.top + all.bottom) / 2;
      return { ...style, label, x: BORDER + baseline(line), y, upward: true };
    }),
  ];

  const frames = grid.panels.map(({ frame }) => frame.box);
  const whole = { left: BORDER, right: width - BORDER, top: grid.bottom + depthOf(xLines) };
  return {
    width,
    height: grid.bottom + below,
    title,
    panels: grid.panels,
    axisLabels,
    legends: [
      ...grid.panels.map(({ footer }, i) =>
        centred(own(i, footer.right - footer.left), frames[i].left, frames[i].right, footer),
      ),
      centred(shared, all.left, all.right, whole),
    ],
  };
}

/** The least box that holds every frame. */
function around(panels: GridPanel[]): Box {
  const boxes = panels.map(({ frame }) => frame.box);
  const right = Math.max(...boxes.map((box) => box.right));
  return { ...boxes[0], right, bottom: boxes[boxes.length - 1].bottom };
}

/** Midway between `from` and `to`, as far as the space allows. */
function centred(
  block: LegendBlock,
  from: number,
  to: number,
  space: GridPanel['footer'],
): Page['legends'][number] {
  const left = Math.max(
    space.left,
    Math.min((from + to - block.width) / 2, space.right - block.width),
  );
  return { block, left, top: space.top };
}

/** What lies around the axes: the title, headings, shared axis labels, names and legends. */
export function drawAnnotations(surface: Surface, page: Page): void {
  page.title.forEach((label, line) => {
    const y = BORDER + TITLE_SIZE * (0.85 + LINE_SPACING * line);
    const style = { size: TITLE_SIZE, colour: PRINT.ink, align: 'middle' } as const;
    surface.label({ ...style, label, x: page.width / 2, y });
  });
  for (const { panel, frame, axes } of page.panels) {
    drawEndLabels(surface, panel, { ...frame, gutter: axes.gutter }, PRINT);
    drawPointLabels(surface, panel, frame, PRINT);
    placeHeadings(axes, frame.box).forEach((placed) => surface.label(placed));
  }
  page.axisLabels.forEach((placed) => surface.label(placed));
  page.legends.forEach(({ block, left, top }) => drawLegend(surface, block, left, top));
}

export function drawPage(surface: Surface, page: Page): void {
  const sheet = { left: 0, top: 0, right: page.width, bottom: page.height };
  surface.polygon(corners(sheet), { fill: '#ffffff' });
  for (const { panel, frame, axes } of page.panels) {
    drawPanel(surface, panel, frame, PRINT);
    drawAxes(surface, axes, frame);
  }
  drawAnnotations(surface, page);
}
