import { formatNumber } from '../../src/model/format';
import { h, uniqueId } from './dom';
import { toolkitButton, toolkitCheckbox } from './toolkit';

/** Setting `value` does not call the control's `onChange`. */
export interface Control<Value> {
  readonly element: HTMLElement;
  value: Value;
  disabled: boolean;
}

interface ControlOptions<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

interface Input {
  disabled: boolean;
}

/** A control whose value is read and written by `get` and `set`. */
function control<Value>(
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

function labelled(label: string, input: HTMLElement): HTMLElement {
  input.id = uniqueId();
  return h('div', { class: 'field' }, h('label', { for: input.id }, label), input);
}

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

interface NumberOptions<Value> extends ControlOptions<Value> {
  min?: number;
  max?: number;
  integer?: boolean;
  placeholder?: string;
  /** Why a number is not allowed, if it is not. */
  validate?(value: number): string | undefined;
}

function objectionTo(value: number, options: NumberOptions<unknown>): string | undefined {
  const { min = -Infinity, max = Infinity, integer, validate } = options;
  if (!Number.isFinite(value)) {
    return 'Enter a number, such as 2 or 0.5.';
  }
  if (integer && !Number.isInteger(value)) {
    return 'Enter a whole number.';
  }
  if (value < min || value > max) {
    return value < min ? `Enter ${min} or more.` : `Enter ${max} or less.`;
  }
  return validate?.(value);
}

/** Takes a number on Enter or on leaving. One that is not allowed shows why, and goes no further. */
export function numberField(
  options: NumberOptions<number | undefined> & { optional: true },
): Control<number | undefined>;
export function numberField(options: NumberOptions<number>): Control<number>;
export function numberField(
  options: NumberOptions<number | undefined> & { optional?: boolean },
): Control<number | undefined> {
  const objection = h('div', { class: 'objection', id: uniqueId(), 'aria-live': 'polite' });
  const input = h('input', {
    type: 'text',
    class: 'number',
    inputmode: 'decimal',
    placeholder: options.placeholder,
    'aria-describedby': objection.id,
  });
  let current: number | undefined;

  function object(reason = ''): void {
    objection.textContent = reason;
    input.setAttribute('aria-invalid', String(reason !== ''));
  }

  function set(value: number | undefined): void {
    current = value;
    input.value =
      value === undefined ? '' : Number.isInteger(value) ? String(value) : formatNumber(value, 6);
    object();
  }

  input.addEventListener('change', () => {
    const value = input.value.trim() === '' ? undefined : Number(input.value);
    const reason =
      value === undefined && options.optional ? undefined : objectionTo(value ?? NaN, options);
    object(reason);
    if (!reason) {
      current = value;
      options.onChange(value);
    }
  });

  set(options.value);
  const element = labelled(options.label, input);
  element.append(objection);
  return control(element, [input], { get: () => current, set });
}

interface SliderOptions extends NumberOptions<number> {
  min: number;
  max: number;
  step?: number;
  log?: boolean;
}

/** A slider beside a field. With `validate`, that alone limits the field, and not the ends. */
export function slider(options: SliderOptions): Control<number> {
  const { label, min, max, log, integer, validate, onChange } = options;
  const toPosition = log ? Math.log : Number;
  const step = (log ? undefined : options.step) ?? (toPosition(max) - toPosition(min)) / 200;
  const range = h('input', {
    type: 'range',
    min: toPosition(min),
    // Rounding must not cost the track its last step.
    max: toPosition(max) + step / 1000,
    step: integer && !log ? Math.ceil(step) : step,
    'aria-label': `${label} slider`,
  });
  const field = numberField({
    ...options,
    ...(validate && { min: undefined, max: undefined }),
    onChange(value) {
      moveThumb(value);
      onChange(value);
    },
  });

  function moveThumb(value: number): void {
    range.value = String(toPosition(value));
    range.setAttribute('aria-valuetext', formatNumber(value));
  }

  range.addEventListener('input', () => {
    const raw = log ? Math.exp(range.valueAsNumber) : range.valueAsNumber;
    const rounded = Number(raw.toPrecision(log ? 3 : 6));
    const value = Math.min(max, Math.max(min, integer ? Math.round(rounded) : rounded));
    range.setAttribute('aria-valuetext', formatNumber(value));
    if (value !== field.value && !validate?.(value)) {
      field.value = value;
      onChange(value);
    }
  });

  moveThumb(options.value);
  field.element.classList.add('slider');
  field.element.firstElementChild?.after(range);
  return control(field.element, [range, field], {
    get: () => field.value,
    set(value) {
      // An echo of the slider's own value must not undo a small step of the thumb.
      if (value !== field.value) {
        moveThumb(value);
      }
      field.value = value;
    },
  });
}
