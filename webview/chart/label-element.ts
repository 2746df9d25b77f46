import type { Label } from '../../src/model/figure/figure';
import { labelRuns } from '../../src/model/figure/label';
import { h } from '../shared/dom';

/** A label with its italics, subscripts and superscripts as HTML. */
export function labelElement(label: Label): HTMLElement {
  const nodes = labelRuns(label).map(({ text, italic, script }) => {
    const node = italic ? h('i', {}, text) : text;
    return script ? h(script === 'sub' ? 'sub' : 'sup', {}, node) : node;
  });
  return h('span', {}, ...nodes);
}

/** Shows the label in the element, or hides the element when there is none. */
export function setLabel(element: HTMLElement, label: Label | undefined): void {
  const key = JSON.stringify(label ?? '');
  if (element.dataset.label !== key) {
    element.dataset.label = key;
    element.hidden = label === undefined;
    element.replaceChildren(labelElement(label ?? ''));
  }
}
