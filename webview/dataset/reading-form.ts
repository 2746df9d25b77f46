/** What was read, and a control to override each choice. */
import { type DataOptions, dataOptionsSchema } from '../../src/model/data-options';
import type { DatasetSummary, ReadReport } from '../../src/model/dataset';

import { button, checkbox, numberField, select, textField } from '../shared/controls';
import { h } from '../shared/dom';
import { OPTION_NAMES } from './option-names';
import { columnPicker, filePicker } from './pickers';
import { type DatasetState, host } from './state';

type Key<Value> = {
  [K in keyof DataOptions]-?: DataOptions[K] extends Value | undefined ? K : never;
}[keyof DataOptions];

interface Field {
  key: keyof DataOptions;
  element: HTMLElement;
  show(options: DataOptions, report?: ReadReport): void;
}

/** An option's values, and what each is called. */
type Named = [value: string | boolean, name: string][];

const DELIMITERS: Named = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['tab', 'Tab'],
  ['space', 'Spaces'],
  ['|', 'Bar'],
  [':', 'Colon'],
];
const DECIMALS: Named = [
  ['.', 'Point'],
  [',', 'Comma'],
];
const YES_NO: Named = [
  [true, 'Yes'],
  [false, 'No'],
];

/** The toolbar has these. */
const IN_TOOLBAR = ['response', 'intercept', 'standardize'];

export class ReadingForm {
  readonly element: HTMLDetailsElement;
  private readonly description = h('span', { class: 'muted description' });
  private readonly title = h('span');
  private readonly reset = button('Reset All Choices', () => this.state.resetOptions());
  private readonly fields: Field[];
  private summary?: DatasetSummary;

  constructor(private readonly state: DatasetState) {
    const groups = Object.entries({
      Text: [
        this.detected('delimiter', DELIMITERS),
        this.detected('decimal', DECIMALS),
        this.text('encoding', 'UTF-8', (text) => text),
        this.text('na', 'such as -999', (text) => text.split(/\s*,\s*/)),
      ],
      Layout: [
        this.detected('header', YES_NO),
        this.detected('rowNames', YES_NO),
        this.count('skip'),
        this.count('skipLast'),
        this.flag('transpose', true),
        this.flag('missing', 'drop-rows'),
      ],
      Columns: [
        this.columns('exclude'),
        this.columns('include'),
        this.columns('factor'),
        this.columns('unpenalized'),
        this.file('responseFile'),
        this.file('penaltyFactors'),
      ],
    });
    this.fields = groups.flatMap(([, fields]) => fields);
    for (const { key, element } of this.fields) {
      element.title = dataOptionsSchema.shape[key].description ?? '';
    }

    const rows = groups.map(([name, fields]) =>
      h(
        'div',
        { class: 'row', role: 'group', 'aria-label': name },
        ...fields.map((field) => field.element),
      ),
    );
    const openAsText = button('Open as Text', () =>
      host.request('datasetShowText', { file: state.source().path }),
    );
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
    const changed = keys.filter((key) => !IN_TOOLBAR.includes(key)).length;
    this.summary = summary;
    this.title.textContent = changed > 0 ? `Options (${changed} set)` : 'Options';
    this.description.textContent = summary?.report.description ?? '';
    this.reset.disabled = keys.length === 0;
    // An answer that arrives while the user types in the next field must not wipe it.
    this.fields
      .filter(({ element }) => !element.querySelector('input:focus'))
      .forEach((field) => field.show(options, summary?.report));
  }

  private detected(key: keyof DataOptions & keyof ReadReport, named: Named): Field {
    const choices = named.map(([value, name]) => ({ value: String(value), label: name }));
    const control = select({
      label: OPTION_NAMES[key],
      options: choices,
      value: '',
      onChange: (chosen) =>
        this.state.choose({ [key]: named.find(([value]) => String(value) === chosen)?.[0] }),
    });
    return {
      key,
      element: control.element,
      show(options, report) {
        const found =
          options[key] === undefined && named.find(([value]) => value === report?.[key]);
        control.setOptions([
          { value: '', label: found ? `Detect (${found[1].toLowerCase()})` : 'Detect' },
          ...choices,
        ]);
        control.value = String(options[key] ?? '');
      },
    };
  }

  private text(
    key: 'encoding' | 'na',
    placeholder: string,
    parse: (text: string) => string | string[],
  ): Field {
    const onChange = (text: string): void =>
      this.state.choose({ [key]: text.trim() === '' ? undefined : parse(text.trim()) });
    const control = textField({ label: OPTION_NAMES[key], value: '', placeholder, onChange });
    return {
      key,
      element: control.element,
      show: (options) => (control.value = [options[key] ?? []].flat().join(', ')),
    };
  }

  private count(key: Key<number>): Field {
    const control = numberField({
      label: OPTION_NAMES[key],
      value: undefined,
      optional: true,
      integer: true,
      min: 0,
      placeholder: 'Detect',
      onChange: (count) => this.state.choose({ [key]: count }),
    });
    return { key, element: control.element, show: (options) => (control.value = options[key]) };
  }

  private flag<K extends keyof DataOptions>(key: K, ticked: DataOptions[K]): Field {
    const onChange = (on: boolean): void => this.state.choose({ [key]: on ? ticked : undefined });
    const control = checkbox({ label: OPTION_NAMES[key], value: false, onChange });
    return {
      key,
      element: control.element,
      show: (options) => (control.value = options[key] === ticked),
    };
  }

  private columns(key: Key<string[]>): Field {
    const { element, show } = columnPicker({
      label: OPTION_NAMES[key],
      pick: () =>
        host.request('datasetPickColumns', {
          title: OPTION_NAMES[key],
          names: this.summary?.columns.map(({ name }) => name) ?? [],
          picked: this.state.options()[key] ?? [],
        }),
      onChange: (names) => this.state.choose({ [key]: names }),
    });
    return { key, element, show: (options) => show(options[key]) };
  }

  private file(key: 'responseFile' | 'penaltyFactors'): Field {
    const replaced = key === 'responseFile' ? { response: undefined } : {};
    const { element, show } = filePicker({
      label: OPTION_NAMES[key],
      pick: () => this.state.pickFile(OPTION_NAMES[key]),
      onChange: (path) => this.state.choose({ ...replaced, [key]: path }),
    });
    return { key, element, show: (options) => show(options[key]) };
  }
}
