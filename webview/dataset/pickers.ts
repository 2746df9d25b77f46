/** Fields whose values are chosen in the editor's own quick picks. */
import { listOf } from '../../src/model/core/format';
import { answer } from '../shared/actions';
import { h, uniqueId } from '../shared/dom';

export interface Picker<Value> {
  element: HTMLElement;
  /** Opens the quick pick, as a click does. */
  choose(): Promise<void>;
  show(value: Value | undefined): void;
}

interface PickerOptions<Value> {
  label: string;
  /** Resolves to undefined when the user backs out. */
  pick(): Promise<Value | undefined>;
  onChange(value: Value | undefined): void;
}

function picker<Value>(
  { label, pick, onChange }: PickerOptions<Value>,
  describe: (value: Value) => string,
): Picker<Value> {
  async function choose(): Promise<void> {
    const value = await pick();
    if (value !== undefined) {
      onChange(value);
    }
  }

  function clear(): void {
    opener.focus();
    onChange(undefined);
  }

  const opener = h('button', { id: uniqueId(), onclick: () => answer(choose()) });
  const clearer = h(
    'button',
    { 'aria-label': `Clear ${label}`, title: 'Clear', onclick: clear },
    '×',
  );
  const box = h('div', { class: 'picker' }, opener, clearer);
  return {
    element: h('div', { class: 'field' }, h('label', { for: opener.id }, label), box),
    choose,
    show(value) {
      opener.textContent = value === undefined ? 'Choose…' : describe(value);
      opener.title = value === undefined ? '' : [value].flat().join(', ');
      opener.classList.toggle('muted', value === undefined);
      clearer.hidden = value === undefined;
    },
  };
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function filePicker(options: PickerOptions<string>): Picker<string> {
  return picker(options, fileName);
}

export function columnPicker(options: PickerOptions<string[]>): Picker<string[]> {
  const onChange = (names?: string[]): void => options.onChange(names?.length ? names : undefined);
  return picker({ ...options, onChange }, (names) => listOf(names, 2));
}
