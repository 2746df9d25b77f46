export type Child = Node | string | false | null | undefined;

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
};

type Attributes = Listeners & Record<string, unknown>;

/**
 * Builds an element. Strings become text, never markup. An attribute that is `true` is present and
 * one that is `false` or undefined is absent, except that ARIA's are spelled out.
 */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name.slice('on'.length), value as EventListener);
    } else if (typeof value === 'boolean' && !name.startsWith('aria-')) {
      element.toggleAttribute(name, value);
    } else if (value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

let lastId = 0;

/** For `for` and ARIA attributes. */
export function uniqueId(): string {
  return `id-${++lastId}`;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h('section', { class: 'stack', 'aria-label': title }, h('h2', {}, title), ...children);
}

/** A term and its value, for a `.facts` list. */
export function fact(term: string, value: string, hint?: string): HTMLElement {
  return h('div', { title: hint }, h('dt', {}, term), h('dd', {}, value));
}
