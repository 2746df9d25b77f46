import type { Figure } from '../../src/model/figure';
import { FigureView } from '../chart';
import { h } from '../shared/dom';

/** An experiment's figures. One whose id stays is updated in place, with its zoom and focus. */
export class FigureList {
  readonly element = h('div', { class: 'figures' });
  private readonly views = new Map<string, { box: HTMLElement; view: FigureView }>();

  show(figures: readonly Figure[]): void {
    for (const [id, { box, view }] of this.views) {
      if (!figures.some((figure) => figure.id === id)) {
        view.dispose();
        box.remove();
        this.views.delete(id);
      }
    }
    figures.forEach((figure, position) => {
      const { box, view } = this.views.get(figure.id) ?? this.add(figure.id);
      if (this.element.children[position] !== box) {
        this.element.insertBefore(box, this.element.children[position] ?? null);
      }
      box.classList.toggle('panels', figure.panels.length > 1);
      view.show(figure);
    });
  }

  private add(id: string): { box: HTMLElement; view: FigureView } {
    const box = this.element.appendChild(h('div'));
    const entry = { box, view: new FigureView(box, { zoom: true }) };
    this.views.set(id, entry);
    return entry;
  }
}
