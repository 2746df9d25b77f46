import { InputError } from '../../src/model/core/errors';
import { type DiagramQuestion, type Pin, pinName } from '../../src/model/protocol/diagram';
import { button } from '../shared/controls';
import { h, section } from '../shared/dom';
import { KeyedList, type Part } from '../shared/keyed-list';
import { type Change, objectionToPin, withPin } from './state';

const LONGEST_NAME = 80;
const HINT = 'Keeps this curve in view while you try other settings.';

interface PinOptions {
  pins(): Pin[];
  change: Change;
  /** The question of the current diagram, once there is one. */
  current(): Promise<DiagramQuestion>;
}

interface PinSection {
  element: HTMLElement;
  /** `labels` are parallel to the question's pins. */
  show(question: DiagramQuestion, labels: readonly string[]): void;
}

type Row = Pin & { label: string };

/** Curves that are kept on the diagram while the controls move on. */
export function pinSection({ pins, change, current }: PinOptions): PinSection {
  const hint = h('p', { class: 'muted' }, HINT);
  const list = new KeyedList<Row>(h('ol', { class: 'pins' }), ({ number }) => String(number), row);
  const pin = button('Pin This Curve', async () => {
    const { scenario } = await current();
    const objection = objectionToPin(pins(), scenario);
    if (objection) {
      throw new InputError(objection);
    }
    change({ pins: withPin(pins(), scenario) });
  });

  function row({ number, name }: Row): Part<Row> {
    const rename = (): void => {
      const typed = field.value.trim() || undefined;
      change({
        pins: pins().map((one) => (one.number === number ? { ...one, name: typed } : one)),
      });
    };
    const remove = (): void => {
      change({ pins: pins().filter((one) => one.number !== number) });
      element.remove();
      pin.focus();
    };
    const field = h('input', {
      type: 'text',
      value: name,
      placeholder: pinName({ number }),
      maxlength: LONGEST_NAME,
      title: 'Its name in the legend. $…$ is mathematics.',
      'aria-label': `Name of pin ${number}`,
      onchange: rename,
    });
    const title = `Remove pin ${number}`;
    const setting = h('p', { class: 'muted' });
    const element = h(
      'li',
      {},
      field,
      h('button', { class: 'remove', title, 'aria-label': title, onclick: remove }, '×'),
      setting,
    );
    return { element, show: ({ label }) => (setting.textContent = label) };
  }

  return {
    element: section('Compare', list.element, h('div', { class: 'row' }, pin), hint),
    show(question, labels) {
      hint.textContent = objectionToPin(question.pins, question.scenario) ?? HINT;
      list.show(question.pins.map((one, index) => ({ ...one, label: labels[index] })));
    },
  };
}
