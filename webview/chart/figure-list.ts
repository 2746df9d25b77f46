import type { Figure } from '../../src/model/figure/figure';
import { h } from '../shared/dom';
import { KeyedList, type Part } from '../shared/keyed-list';
import { FigureView, type FigureViewOptions } from './figure-view';

/** Figures that can be zoomed. For its layout, each box has its panels' number as `--panels`. */
export function figureList(className: string, options?: FigureViewOptions): KeyedList<Figure> {
  function part(): Part<Figure> {
    const element = h('div');
    const view = new FigureView(element, { zoom: true, ...options });
    function show(figure: Figure): void {
      element.classList.toggle('panels', figure.panels.length > 1);
      element.style.setProperty('--panels', String(figure.panels.length));
      view.show(figure);
    }
    return { element, show, dispose: () => view.dispose() };
  }
  return new KeyedList(h('div', { class: className }), ({ id }) => id, part);
}
