/** Says how much of the study its store holds, and offers to compute the rest. */
import { holdsPhrase, isWhole, storeNotices } from '../../src/model/experiment/store';
import type { ShownStore } from '../../src/model/protocol/experiment';
import { button } from '../shared/controls';
import { h } from '../shared/dom';

export interface StoreLine {
  readonly element: HTMLElement;
  show(store: ShownStore | null): void;
}

export function storeLine(fill: () => void): StoreLine {
  const text = h('p', { 'aria-live': 'polite' });
  const action = button('Fill the Store', fill, {
    title: 'Compute what the store lacks, and keep it there',
  });
  const element = h('div', { class: 'store', hidden: true }, text, action);

  function show(store: ShownStore | null): void {
    element.hidden = !store;
    if (store) {
      const { name, status } = store;
      const notes = storeNotices(status).map(({ message }) => ` ${message}`);
      element.dataset.state = isWhole(status) ? 'whole' : 'partial';
      text.replaceChildren(
        `The store “${name}” ${holdsPhrase(status)}`,
        h('span', { class: 'muted' }, ...notes),
      );
    }
  }
  return { element, show };
}
