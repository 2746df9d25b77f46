import type { ScreenStyle } from '../../src/chart/chart-options';
import { facetCanvases } from '../../src/chart/facet-insets';
import { legendsOf } from '../../src/chart/legend';
import { fullRanges } from '../../src/chart/scale';
import { areAlike, isFaceted, type Arrangement } from '../../src/model/figure/facets';
import type { Figure } from '../../src/model/figure/figure';
import { columnsOf } from '../../src/model/figure/size';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { CanvasSurface, contextOf } from './canvas-surface';
import { exportControl } from './export-control';
import { setLabel } from './label-element';
import { LegendList } from './legend-list';
import type { Scene } from './panel-chart';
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

interface Layout extends Arrangement {
  columns: number;
  /** Parallel to `panels`. */
  canvases: Pick<Scene, 'width' | 'height' | 'insets'>[];
}

/** Shows a figure, and the next one in its place. It draws at most once a frame. */
export class FigureView {
  private readonly title = h('figcaption', { hidden: true });
  private readonly grid = h('div', { class: 'figure-panels' });
  private readonly xLabel = h('div', { class: 'figure-x-label' });
  private readonly yLabel = h('div', { class: 'figure-y-label' });
  private readonly body = h('div', { class: 'figure-body' }, this.yLabel, this.grid, this.xLabel);
  private readonly ruler = contextOf(h('canvas'));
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
      onZoom: (panel) => {
        this.shareZoom(panel);
        this.schedule();
      },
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
      this.body,
      footer,
      hint,
      exporting.form,
    );
    container.append(this.root);

    const resizing = new ResizeObserver(() => {
      if (this.body.clientWidth !== this.drawnWidth) {
        this.schedule();
      }
    });
    resizing.observe(this.body);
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
      this.drawnWidth = this.body.clientWidth;
      if (this.figure && this.drawnWidth > 0) {
        this.draw(this.figure, this.drawnWidth);
      }
    });
  }

  /** Facets keep their limits in step, on the axes that they share. */
  private shareZoom(source: PanelView): void {
    const zoomed = this.figure?.panels[this.panels.indexOf(source)];
    if (!this.figure || !zoomed?.facets) {
      return;
    }
    const { view } = source;
    this.figure.panels.slice(0, this.panels.length).forEach((panel, index) => {
      const own = this.panels[index].view ?? fullRanges(panel);
      this.panels[index].view = view && {
        x: areAlike(panel.x, zoomed.x) ? view.x : own.x,
        y: areAlike(panel.y, zoomed.y) ? view.y : own.y,
      };
    });
  }

  private layOut(figure: Figure, room: number, style: ScreenStyle): Layout {
    if (isFaceted(figure)) {
      const { measure } = new CanvasSurface(this.ruler, style.fontFamily);
      return facetCanvases(figure.panels, columnsOf(figure), room, style.theme, measure);
    }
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
    return {
      panels: figure.panels,
      columns,
      canvases: figure.panels.map(() => ({ width, height })),
    };
  }

  private draw(figure: Figure, room: number): void {
    const style = currentStyle();
    const { panels, columns, canvases, xLabel, yLabel } = this.layOut(figure, room, style);
    const faceted = isFaceted(figure);
    this.root.classList.toggle('faceted', faceted);
    this.grid.style.gridTemplateColumns = `repeat(${columns}, ${faceted ? 'auto' : 'minmax(0, 1fr)'})`;
    this.grid.style.columnGap = faceted ? '' : `${PANEL_GAP}px`;
    setLabel(this.xLabel, xLabel);
    setLabel(this.yLabel, yLabel);

    this.panels.splice(figure.panels.length).forEach((panel) => panel.dispose());
    const legends = legendsOf(figure.panels);
    panels.forEach((panel, index) => {
      if (index === this.panels.length) {
        this.panels.push(new PanelView(this.owner));
        this.grid.append(this.panels[index].element);
      }
      const description = index === 0 ? figure.description : '';
      const words = { title: figure.panels[index].title, description };
      this.panels[index].draw(panel, legends.own[index], words, { style, ...canvases[index] });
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
