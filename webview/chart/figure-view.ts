import { legendsOf } from '../../src/chart/legend';
import type { Figure } from '../../src/model/figure/figure';
import { columnsOf } from '../../src/model/figure/size';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { exportControl } from './export-control';
import { setLabel } from './label-element';
import { LegendList } from './legend-list';
import { keyboardHelp, PanelView, type Interactions, type PanelOwner } from './panel-view';
import { currentStyle, watchTheme } from './screen-style';

export interface FigureViewOptions extends Interactions {
  /** Of one panel, in pixels. By default it follows the width. */
  height?: number;
}

/** In pixels. Panels that would be narrower move to the next row. */
const NARROWEST_PANEL = 290;
const PANEL_GAP = 12;
const CATEGORY_HEIGHT = 16;

/** Shows a figure, and the next one in its place. It draws at most once a frame. */
export class FigureView {
  private readonly title = h('figcaption', { hidden: true });
  private readonly grid = h('div', { class: 'figure-panels' });
  private readonly legend = new LegendList();
  private readonly reset = button('Reset Zoom', () => this.panels.forEach((p) => p.resetZoom()));
  private readonly root: HTMLElement;
  private readonly owner: PanelOwner;
  private readonly lifetime = new AbortController();
  private readonly panels: PanelView[] = [];
  private figure?: Figure;
  private frameRequest?: number;
  private drawnWidth = 0;
  private draws = 0;

  constructor(
    container: HTMLElement,
    private readonly options: FigureViewOptions = {},
  ) {
    const { onCursor } = options;
    this.owner = {
      ...options,
      marks: {},
      redraw: () => this.schedule(),
      onCursor:
        onCursor &&
        ((x) => {
          this.setCursor(x);
          onCursor(x);
        }),
    };
    const exporting = exportControl(() => this.visibleFigure());
    const hint = h('div', { class: 'figure-hint' }, keyboardHelp(options));
    const tools = h('div', { class: 'figure-tools' }, this.reset, exporting.button);
    const footer = h('div', { class: 'figure-footer' }, this.legend.element, tools);
    this.root = h(
      'figure',
      { class: 'figure-view', hidden: true },
      this.title,
      this.grid,
      footer,
      hint,
      exporting.form,
    );
    container.append(this.root);

    const resizing = new ResizeObserver(() => {
      if (this.grid.clientWidth !== this.drawnWidth) {
        this.schedule();
      }
    });
    resizing.observe(this.grid);
    this.lifetime.signal.addEventListener('abort', () => resizing.disconnect());
    watchTheme(() => this.schedule(), this.lifetime.signal);
  }

  /** The zoom is kept while the figure's id and the meaning of its axes stay the same. */
  show(figure: Figure): void {
    if (this.figure && axesKey(this.figure) !== axesKey(figure)) {
      this.panels.forEach((panel) => panel.resetZoom());
    }
    this.figure = figure;
    this.root.hidden = false;
    this.schedule();
  }

  setCursor(x: number | undefined): void {
    this.owner.marks.cursor = x;
    this.panels.forEach((panel) => panel.drawOverlay());
  }

  highlight(name: string | undefined): void {
    this.owner.marks.highlighted = name;
    this.panels.forEach((panel) => panel.drawOverlay());
  }

  dispose(): void {
    this.lifetime.abort();
    this.figure = undefined;
    this.panels.splice(0).forEach((panel) => panel.dispose());
    this.root.remove();
  }

  private schedule(): void {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = undefined;
      this.drawnWidth = this.grid.clientWidth;
      if (this.figure && this.drawnWidth > 0) {
        this.draw(this.figure, this.drawnWidth);
      }
    });
  }

  private draw(figure: Figure, room: number): void {
    const fitting = Math.floor((room + PANEL_GAP) / (NARROWEST_PANEL + PANEL_GAP));
    const columns = Math.max(1, Math.min(columnsOf(figure), fitting));
    const width = Math.floor((room + PANEL_GAP) / columns - PANEL_GAP);
    const categories = Math.max(0, ...figure.panels.map(({ y }) => y.categories?.length ?? 0));
    const natural = Math.max(
      240,
      Math.min(0.62 * width, 420),
      Math.min(categories, 40) * CATEGORY_HEIGHT + 70,
    );
    const height = Math.round(this.options.height ?? natural);
    this.grid.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    this.grid.style.columnGap = `${PANEL_GAP}px`;

    this.panels.splice(figure.panels.length).forEach((panel) => panel.dispose());
    const style = currentStyle();
    const legends = legendsOf(figure.panels);
    figure.panels.forEach((panel, index) => {
      if (index === this.panels.length) {
        this.panels.push(new PanelView(this.owner));
        this.grid.append(this.panels[index].element);
      }
      const description = index === 0 ? figure.description : '';
      this.panels[index].draw(panel, legends.own[index], description, { style, width, height });
    });

    setLabel(this.title, figure.title);
    this.legend.show(legends.shared, style);
    this.reset.hidden = !this.panels.some((panel) => panel.view);
    this.root.dataset.figure = figure.id;
    this.root.dataset.drawn = String(++this.draws);
  }

  /** The figure with each axis as it is zoomed. */
  private visibleFigure(): Figure | undefined {
    return (
      this.figure && {
        ...this.figure,
        panels: this.figure.panels.map((panel, index) => {
          const view = this.panels.at(index)?.view;
          return { ...panel, x: { ...panel.x, ...view?.x }, y: { ...panel.y, ...view?.y } };
        }),
      }
    );
  }
}

function axesKey({ id, panels }: Figure): string {
  const axes = panels.flatMap(({ x, y }) => [x, y]);
  return JSON.stringify([id, axes.map(({ label, scale }) => [label, scale ?? 'linear'])]);
}
