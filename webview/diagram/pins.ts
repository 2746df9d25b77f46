import { MOST_PINS } from '../../src/model/diagram-protocol';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { titled } from './inputs';
import { settingOf, type Change, type DiagramState } from './state';

interface PinSection {
  element: HTMLElement;
  /** Takes a state that has been drawn, so that only a valid setting can be pinned. */
  show(state: DiagramState, labels: readonly string[]): void;
}

/** Curves that are kept on the diagram while the controls move on. */
export function pinSection(first: DiagramState, change: Change): PinSection {
  let state = first;
  let listed = '';
  const list = h('ol', { class: 'pins' });
  const hint = h('p', { class: 'muted' });
  const pin = button('Pin This Curve', () => {
    if (!objection()) {
      change({ pins: [...state.pins, settingOf(state)] });
    }
  });

  function objection(): string | undefined {
    const current = JSON.stringify(settingOf(state));
    if (state.pins.length >= MOST_PINS) {
      return `${MOST_PINS} curves are pinned. Remove one to pin another.`;
    }
    return state.pins.some((other) => JSON.stringify(other) === current)
      ? 'Pinned. Now change the design or the effects.'
      : undefined;
  }

  function row(label: string, index: number): HTMLElement {
    const remove = (): void => {
      change({ pins: state.pins.filter((_, other) => other !== index) });
      pin.focus();
    };
    const name = `Remove pin ${index + 1}`;
    return h(
      'li',
      {},
      h('span', {}, `${index + 1}. ${label}`),
      h('button', { class: 'remove', title: name, 'aria-label': name, onclick: remove }, '×'),
    );
  }

  return {
    element: titled('Compare', list, h('div', { class: 'row' }, pin), hint),
    show(next, labels) {
      state = next;
      hint.textContent = objection() ?? 'Keeps this curve in view while you try other settings.';
      if (labels.join('\n') !== listed) {
        listed = labels.join('\n');
        list.replaceChildren(...labels.map(row));
      }
    },
  };
}
