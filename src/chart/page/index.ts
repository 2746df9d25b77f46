/** A figure laid out on paper at its final size, for every export format. Lengths are in points. */
import type { Figure, Label } from '../../model/figure/figure';
import { columnsOf, lengthOf, widthOf } from '../../model/figure/size';
import { drawEndLabels } from '../end-labels';
import { withDistinctDashes } from '../greyscale';
import { legendsOf } from '../legend';
import { drawPanel } from '../marks';
import { drawAxes } from './axes';
import { layOutGrid, type GridPanel } from './grid';
import { drawLegend, layOutLegend, type LegendBlock } from './legend';
import { corners, type Measure, type Surface } from '../surface';
import { LINE_SPACING, Type } from '../text';
import { PRINT } from '../theme';

const BORDER = 2;
const TITLE_SIZE = 10;

export interface Page {
  width: number;
  height: number;
  title: Label[];
  panels: GridPanel[];
  legends: { block: LegendBlock; left: number; top: number }[];
}

/** The title goes above the panels, and legends go below them, where they cover nothing. */
export function layOutPage(figure: Figure, measure: Measure): Page {
  const { panels } = withDistinctDashes(figure);
  const width = lengthOf(widthOf(figure));
  const inner = width - 2 * BORDER;
  const columns = columnsOf(figure);

  const heading = new Type(TITLE_SIZE, measure);
  const title = [figure.title, figure.partial].flatMap((label) => heading.wrap(label, inner));
  const top = BORDER + heading.lineHeight * title.length;

  const small = new Type(PRINT.textSize, measure);
  const legends = legendsOf(panels);
  const shared = layOutLegend(legends.shared, inner, small);
  const own = (i: number, room: number): LegendBlock => layOutLegend(legends.own[i], room, small);

  const stated = figure.size?.height;
  const height = stated === undefined ? stated : lengthOf(stated) - top - shared.height - BORDER;
  const footerHeight = (i: number, room: number): number => own(i, room).height;
  const grid = layOutGrid(
    { panels, columns, left: BORDER, top, width: inner, height, footerHeight },
    measure,
  );

  const frames = grid.panels.map(({ frame }) => frame.box);
  const whole = { left: BORDER, right: width - BORDER, top: grid.bottom };
  return {
    width,
    height: grid.bottom + shared.height + BORDER,
    title,
    panels: grid.panels,
    legends: [
      ...grid.panels.map(({ footer }, i) =>
        centred(own(i, footer.right - footer.left), frames[i].left, frames[i].right, footer),
      ),
      centred(shared, frames[0].left, frames[columns - 1].right, whole),
    ],
  };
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

/** What lies around the axes: the title, end labels and legends. */
export function drawAnnotations(surface: Surface, page: Page): void {
  page.title.forEach((label, line) => {
    const y = BORDER + TITLE_SIZE * (0.85 + LINE_SPACING * line);
    const style = { size: TITLE_SIZE, colour: PRINT.ink, align: 'middle' } as const;
    surface.label({ ...style, label, x: page.width / 2, y });
  });
  for (const { panel, frame, axes } of page.panels) {
    drawEndLabels(surface, panel, { ...frame, gutter: axes.gutter }, PRINT);
  }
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
