/** Pieces of page that the tabs share. */
import { type Child, h } from '../shared/dom';

export function section(title: string, ...children: Child[]): HTMLElement {
  return h('section', { class: 'stack', 'aria-label': title }, h('h2', {}, title), ...children);
}

/** A term and its value, for a `.facts` list. */
export function fact(term: string, value: string, hint?: string): HTMLElement {
  return h('div', { title: hint }, h('dt', {}, term), h('dd', {}, value));
}
