/** A field that is typed in. Its text is unsettled until it is entered, and while it is refused. */
import { InputError } from '../../src/model/core/errors';
import { type Control, control, labelled } from './control';
import { h, uniqueId } from './dom';

/** Rises from a field each time that it is settled or unsettled. */
export const SETTLING = 'settling';

const REVERT = 'revert';

type Reading<Value> = { value: Value } | { objection: string };

interface TypedFieldOptions<Value> {
  label: string;
  value: Value;
  attributes: Record<string, unknown>;
  read(text: string): Reading<Value>;
  write(value: Value): string;
  onChange(value: Value): void;
}

/** Takes its text on Enter or on leaving. Escape goes back to the last value that was taken. */
export function typedField<Value>(options: TypedFieldOptions<Value>): Control<Value> {
  const { label, read, write } = options;
  const objection = h('div', { class: 'objection', id: uniqueId(), 'aria-live': 'polite' });
  const input = h('input', {
    type: 'text',
    spellcheck: 'false',
    'aria-describedby': objection.id,
    ...options.attributes,
  });
  let current = options.value;

  function mark(unsettled: string, reason = ''): void {
    objection.textContent = reason;
    input.setAttribute('aria-invalid', String(reason !== ''));
    input.dataset.unsettled = unsettled;
    input.dispatchEvent(new Event(SETTLING, { bubbles: true }));
  }

  function show(value: Value): void {
    current = value;
    // What the user has selected in order to type over it stays selected.
    const isSelected =
      document.activeElement === input && input.selectionStart !== input.selectionEnd;
    input.value = write(value);
    if (isSelected) {
      input.select();
    }
    mark('');
  }

  function enter(): void {
    const reading = read(input.value);
    if ('objection' in reading) {
      return mark(`“${label}” was refused. ${reading.objection}`, reading.objection);
    }
    current = reading.value;
    mark('');
    options.onChange(current);
  }

  input.addEventListener('input', () => mark(`Press Enter to apply “${label}”.`));
  input.addEventListener('change', enter);
  // Text that was edited and then put back as it was gives no change event.
  const isTyped = (): boolean => Boolean(input.dataset.unsettled) && !objection.textContent;
  input.addEventListener('blur', () => isTyped() && enter());
  input.addEventListener('keyup', ({ key }) => key === 'Enter' && isTyped() && enter());
  input.addEventListener(REVERT, () => show(current));
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && input.dataset.unsettled) {
      event.stopPropagation();
      show(current);
    }
  });

  show(current);
  const element = labelled(label, input);
  element.append(objection);
  return control(element, [input], {
    get: () => current,
    // Neither showing a form again nor a result that arrives may wipe what the user is typing.
    set(value) {
      if (isTyped() && document.activeElement === input) {
        current = value;
      } else if (value !== current) {
        show(value);
      }
    },
  });
}

/** Why the fields in use within `forms` do not all say what their values are, if they do not. */
export function unsettledIn(forms: readonly HTMLElement[]): string | undefined {
  for (const form of forms) {
    for (const input of form.querySelectorAll<HTMLInputElement>('input[data-unsettled]')) {
      const hidden = input.closest('[hidden]');
      if (input.dataset.unsettled && !input.disabled && !(hidden && form.contains(hidden))) {
        return input.dataset.unsettled;
      }
    }
  }
  return undefined;
}

/** For a Reset: takes back whatever is typed in a form and has not been taken. */
export function revertFields(form: HTMLElement): void {
  form.querySelectorAll('input').forEach((input) => input.dispatchEvent(new Event(REVERT)));
}

/** For an action that takes its values straight from a form. */
export function requireSettled(form: HTMLElement): void {
  const unsettled = unsettledIn([form]);
  if (unsettled) {
    throw new InputError(`Nothing was done. ${unsettled}`);
  }
}
