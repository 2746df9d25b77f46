import { formatNumber } from '../../src/model/core/format';
import { typedNumber } from '../../src/model/view/typed-text';
import { type Control, control, type ControlOptions } from './control';
import { h } from './dom';
import { typedField } from './typed-field';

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
    return integer ? 'Enter a whole number.' : 'Enter a number, such as 2 or 0.5, with no comma.';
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
  return typedField({
    ...options,
    attributes: { class: 'number', inputmode: 'decimal', placeholder: options.placeholder },
    read(text) {
      if (options.optional && text.trim() === '') {
        return { value: undefined };
      }
      const value = typedNumber(text, options.integer);
      const objection = objectionTo(value, options);
      return objection ? { objection } : { value };
    },
    write(value) {
      if (value === undefined) {
        return '';
      }
      return Number.isInteger(value) ? String(value) : formatNumber(value, 6);
    },
  });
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
