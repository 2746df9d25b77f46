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

/** Our own words, with λ_min and λ_1se set as the figures set them. */
export function withSubscripts(text: string): HTMLElement {
  const parts = text.split(/λ_(min|1se)\b/);
  return labelElement(
    parts.map((part, k) => (k % 2 === 0 ? part : { math: `\\lambda_{\\mathrm{${part}}}` })),
  );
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
