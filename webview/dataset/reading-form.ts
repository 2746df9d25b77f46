/** What was read, and a control to override each choice. */
import { listOf } from '../../src/model/core/format';
import {
  DATA_CONTROLS,
  type DataOptions,
  dataOptionsSchema,
  type OptionControl,
} from '../../src/model/data/data-options';
import type { DatasetSummary, ReadReport } from '../../src/model/data/dataset';
import { FILE_FORMATS, isBinary } from '../../src/model/data/file-kinds';

import { button, checkbox, numberField, select, textField } from '../shared/controls';
import { h } from '../shared/dom';
import { revertFields } from '../shared/typed-field';
import { columnPicker, filePicker } from './pickers';
import { type DatasetState, host } from './state';

type Key = keyof DataOptions;

interface Field {
  element: HTMLElement;
  /** `detected` is what the reader chose, if it says. */
  show(value: DataOptions[Key], detected?: unknown, report?: ReadReport): void;
}

type Change = (value: DataOptions[Key]) => void;

function choiceField(
  { label, choices = [], unset = 'Detect' }: OptionControl,
  change: Change,
): Field {
  const options = choices.map(([value, name]) => ({ value: String(value), label: name }));
  const onChange = (chosen: string): void =>
    change(choices.find(([value]) => String(value) === chosen)?.[0]);
  const control = select({ label, options, value: '', onChange });
  return {
    element: control.element,
    show(chosen, detected) {
      const found = chosen === undefined && choices.find(([value]) => value === detected);
      const detect = found ? `Detect (${found[1].toLowerCase()})` : unset;
      control.setOptions([{ value: '', label: detect }, ...options]);
      control.value = String(chosen ?? '');
    },
  };
}

/** It keeps the names that it has seen, so that a sheet that cannot be read can be left again. */
function sheetField({ label }: OptionControl, change: Change): Field {
  const onChange = (name: string): void => change(name || undefined);
  const control = select({ label, options: [], value: '', onChange });
  let names: string[] = [];
  return {
    element: control.element,
    show(chosen, detected, report) {
      const name = chosen as string | undefined;
      names = report?.sheets ?? names;
      const detect = name === undefined && detected ? `Detect (${String(detected)})` : 'Detect';
      const offered = name === undefined || names.includes(name) ? names : [...names, name];
      control.setOptions([
        { value: '', label: detect },
        ...offered.map((value) => ({ value, label: value })),
      ]);
      control.value = name ?? '';
      control.element.hidden = offered.length === 0;
    },
  };
}

function wordsField({ label, placeholder, input }: OptionControl, change: Change): Field {
  const parse = (text: string): string | string[] =>
    input === 'list' ? text.split(/\s*,\s*/) : text;
  const onChange = (text: string): void => change(text.trim() ? parse(text.trim()) : undefined);
  const control = textField({ label, value: '', placeholder, onChange });
  return {
    element: control.element,
    show: (value) => (control.value = [value ?? []].flat().join(', ')),
  };
}

function countField({ label }: OptionControl, onChange: Change): Field {
  const range = { optional: true, integer: true, min: 0 } as const;
  const control = numberField({
    label,
    value: undefined,
    ...range,
    placeholder: 'Detect',
    onChange,
  });
  return {
    element: control.element,
    show: (value) => (control.value = value as number | undefined),
  };
}

function tickField({ label, ticked }: OptionControl, change: Change): Field {
  const onChange = (on: boolean): void => change(on ? ticked : undefined);
  const control = checkbox({ label, value: false, onChange });
  return { element: control.element, show: (value) => (control.value = value === ticked) };
}

/** What was read, and which columns are no predictors, so that every tab shows it. */
function describe({ report, columns }: DatasetSummary): string {
  const unused = columns.filter(
    ({ role }) => !['number', 'factor', 'response', 'weight'].includes(role),
  );
  const names = listOf(unused.map(({ name }) => name));
  return unused.length > 0 ? `${report.description} Left out: ${names}.` : report.description;
}

export class ReadingForm {
  readonly element: HTMLDetailsElement;
  private readonly description = h('span', { class: 'muted description' });
  private readonly title = h('span');
  private readonly reset = button('Reset All Choices', () => {
    revertFields(this.element);
    this.state.resetOptions();
  });
  private readonly fields = new Map<Key, Field>();
  private summary?: DatasetSummary;

  constructor(private readonly state: DatasetState) {
    const rows = ['Text', 'Layout', 'Values', 'Columns', 'Files'].map((row) => {
      const keys = (Object.keys(DATA_CONTROLS) as Key[]).filter(
        (key) => DATA_CONTROLS[key].row === row,
      );
      const elements = keys.map((key) => this.addField(key));
      return h('div', { class: 'row', role: 'group', 'aria-label': row }, ...elements);
    });
    const openAsText = button('Open as Text', () =>
      host.request('datasetShowText', { file: state.source().path }),
    );
    openAsText.hidden = isBinary(state.source().path);
    this.element = h(
      'details',
      { class: 'reading' },
      h('summary', {}, this.title, this.description),
      h(
        'div',
        { class: 'card stack' },
        ...rows,
        h('div', { class: 'row' }, this.reset, openAsText),
      ),
    );
  }

  /** Without a summary, the file could not be read. */
  show(summary?: DatasetSummary): void {
    const options = this.state.options();
    const keys = Object.keys(options);
    const changed = keys.filter((key) => this.fields.has(key as Key)).length;
    this.summary = summary;
    this.title.textContent = changed > 0 ? `Options (${changed} set)` : 'Options';
    this.description.textContent = summary ? describe(summary) : '';
    this.reset.disabled = keys.length === 0;
    for (const [key, { element, show }] of this.fields) {
      // An answer that arrives while the user types in the next field must not wipe it.
      if (!element.querySelector('input:focus')) {
        show(options[key], summary?.report[key as keyof ReadReport], summary?.report);
      }
      if (summary && key !== 'sheet') {
        element.hidden =
          !(key in options) &&
          FILE_FORMATS[summary.report.format].idleOptions.some((idle) => idle === key);
      }
    }
  }

  private addField(key: Key): HTMLElement {
    const field = this.createField(key, (value) => this.state.choose({ [key]: value }));
    field.element.title = dataOptionsSchema.shape[key].description ?? '';
    this.fields.set(key, field);
    return field.element;
  }

  private createField(key: Key, onChange: Change): Field {
    const control = DATA_CONTROLS[key];
    const { label } = control;
    switch (control.input) {
      case 'sheet':
        return sheetField(control, onChange);
      case 'text':
      case 'list':
        return wordsField(control, onChange);
      case 'count':
        return countField(control, onChange);
      case 'file':
        return filePicker({ label, onChange, pick: () => this.state.pickFile(label) });
      case 'columns':
        return columnPicker({ label, onChange, pick: () => this.pickColumns(key) });
      case undefined:
        return (control.choices ? choiceField : tickField)(control, onChange);
    }
  }

  private pickColumns(key: Key): Promise<string[] | undefined> {
    return host.request('datasetPickColumns', {
      title: DATA_CONTROLS[key].label,
      names: this.summary?.columns.map(({ name }) => name) ?? [],
      picked: (this.state.options()[key] ?? []) as string[],
    });
  }
}
