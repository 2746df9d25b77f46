/** What all controls have in common. */
import { h, uniqueId } from './dom';

/** Setting `value` does not call the control's `onChange`. */
export interface Control<Value> {
  readonly element: HTMLElement;
  value: Value;
  disabled: boolean;
}

export interface ControlOptions<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export interface Input {
  disabled: boolean;
}

/** A control whose value is read and written by `get` and `set`. */
export function control<Value>(
  element: HTMLElement,
  inputs: Input[],
  { get, set }: { get(): Value; set(value: Value): void },
): Control<Value> {
  return {
    element,
    get value() {
      return get();
    },
    set value(value) {
      set(value);
    },
    get disabled() {
      return inputs[0].disabled;
    },
    set disabled(disabled) {
      inputs.forEach((input) => (input.disabled = disabled));
    },
  };
}

export function labelled(label: string, input: HTMLElement): HTMLElement {
  input.id = uniqueId();
  return h('div', { class: 'field' }, h('label', { for: input.id }, label), input);
}
