import type { ScreenStyle } from '../../src/chart/chart-options';
import { drawSwatch, lookOf, SWATCH_WIDTH, type LegendEntry } from '../../src/chart/legend';
import { h } from '../shared/dom';
import { CanvasSurface, prepareCanvas } from './canvas-surface';
import { labelElement } from './label-element';

/** A legend in the page's flow, so that it wraps and never covers data. */
export class LegendList {
  readonly element = h('ul', { class: 'figure-legend', 'aria-label': 'Legend', hidden: true });
  private shown = '';

  show(entries: LegendEntry[], style: ScreenStyle): void {
    const key = JSON.stringify([style, entries.map((entry) => [entry.label, lookOf(entry)])]);
    if (key !== this.shown) {
      this.shown = key;
      this.element.hidden = entries.length === 0;
      this.element.replaceChildren(
        ...entries.map((entry) => h('li', {}, swatch(entry, style), labelElement(entry.label))),
      );
    }
  }
}

function swatch(entry: LegendEntry, { theme, fontFamily }: ScreenStyle): HTMLElement {
  const canvas = h('canvas', { 'aria-hidden': 'true' });
  const height = theme.textSize + 2;
  const context = prepareCanvas(canvas, Math.ceil(SWATCH_WIDTH * theme.textSize) + 2, height);
  drawSwatch(new CanvasSurface(context, fontFamily), entry, 1, height / 2, theme);
  return canvas;
}
