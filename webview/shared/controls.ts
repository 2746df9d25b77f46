import { answer } from './actions';
import { type Control, control, type ControlOptions, type Input, labelled } from './control';
import { h } from './dom';
import { toolkitButton, toolkitCheckbox } from './toolkit';
import { typedField } from './typed-field';

export type { Control };
export { numberField, slider } from './number-controls';

/** If `onClick` gives a promise, it runs once at a time, and its sentence or its error is shown. */
export function button(
  label: string,
  onClick: () => unknown,
  { primary = false, title }: { primary?: boolean; title?: string } = {},
): HTMLElement & Input {
  const element = toolkitButton(primary);
  element.append(label);
  element.title = title ?? '';

  let isAction = false;
  onPress(element, (clicks) => {
    if (element.disabled || element.ariaBusy === 'true' || (isAction && clicks > 1)) {
      return;
    }
    const outcome = onClick();
    isAction = outcome instanceof Promise;
    if (outcome instanceof Promise) {
      element.ariaBusy = 'true';
      void answer(outcome).then(() => (element.ariaBusy = 'false'));
    }
  });
  return element;
}

/**
 * Pressing a button enters the field that was being typed in, and the page may then move. So the
 * button holds the pointer, and loses its click only if it is the pointer that goes away.
 */
function onPress(element: HTMLElement, listener: (clicks: number) => void): void {
  let pressed = new DOMRect();
  element.addEventListener('pointerdown', ({ pointerId }) => {
    pressed = element.getBoundingClientRect();
    element.setPointerCapture(pointerId);
  });
  element.addEventListener('click', ({ detail: clicks, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = pressed;
    const isOver = x >= left - 1 && x <= right && y >= top - 1 && y <= bottom;
    if (clicks === 0 || isOver) {
      listener(clicks);
    }
  });
}

export function checkbox({ label, value, onChange }: ControlOptions<boolean>): Control<boolean> {
  const box = toolkitCheckbox();
  let current = value;
  box.append(label);
  box.checked = value;
  // The toolkit also reports changes that were made from code.
  box.addEventListener('change', () => {
    if (box.checked !== current) {
      current = box.checked;
      onChange(current);
    }
  });
  return control(box, [box], {
    get: () => current,
    set(checked) {
      current = checked;
      box.checked = checked;
    },
  });
}

interface TextOptions extends ControlOptions<string> {
  placeholder?: string;
  /** Why a text is not allowed, if it is not. */
  validate?(text: string): string | undefined;
}

export function textField(options: TextOptions): Control<string> {
  return typedField<string>({
    ...options,
    attributes: { placeholder: options.placeholder },
    read(text) {
      const objection = options.validate?.(text);
      return objection ? { objection } : { value: text };
    },
    write: (text) => text,
  });
}

export interface Choice<Value> {
  value: Value;
  label: string;
}

/** A native list, which stays quick with thousands of choices. */
export function select<Value extends string>(
  options: ControlOptions<Value> & { options: readonly Choice<Value>[] },
): Control<Value> & { setOptions(choices: readonly Choice<Value>[]): void } {
  const list = h('select', { onchange: () => options.onChange(list.value as Value) });

  function setOptions(choices: readonly Choice<Value>[]): void {
    const chosen = list.options.length > 0 ? list.value : options.value;
    list.replaceChildren();
    for (const { value, label } of choices) {
      list.append(h('option', { value, selected: value === chosen }, label));
    }
  }

  setOptions(options.options);
  const accessors = { get: () => list.value as Value, set: (value: Value) => (list.value = value) };
  return Object.assign(control(labelled(options.label, list), [list], accessors), { setOptions });
}
