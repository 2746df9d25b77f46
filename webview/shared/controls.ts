import { type Control, control, type ControlOptions, type Input, labelled } from './control';
import { h } from './dom';
import { toolkitButton, toolkitCheckbox } from './toolkit';

export type { Control };
export { numberField, slider } from './number-controls';

export function button(
  label: string,
  onClick: () => unknown,
  { primary = false, title }: { primary?: boolean; title?: string } = {},
): HTMLElement & Input {
  const element = toolkitButton(primary);
  element.append(label);
  element.title = title ?? '';
  element.addEventListener('click', () => element.disabled || onClick());
  return element;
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

export function textField(
  options: ControlOptions<string> & { placeholder?: string },
): Control<string> {
  const { label, value, placeholder, onChange } = options;
  const input = h('input', { type: 'text', value, placeholder, spellcheck: 'false' });
  input.addEventListener('change', () => onChange(input.value));
  return control(labelled(label, input), [input], {
    get: () => input.value,
    set: (text) => (input.value = text),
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
