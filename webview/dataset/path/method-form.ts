/** The method, its options, where the path ends, and the true coefficients. */
import {
  type MethodChoice,
  type MethodDescription,
  type MethodField,
  pathOptionsSchema,
} from '../../../src/model/path/path';
import { type Control, numberField, select } from '../../shared/controls';
import { h } from '../../shared/dom';
import { filePicker, type Picker } from '../pickers';
import type { TabContext } from '../tab';
import { host } from './host';

type Values = Record<string, number | string | undefined>;

interface Remembered {
  name: string;
  /** Each method keeps its own, so that going back to one finds it as it was. */
  options: Record<string, Values>;
}

/** A method with the values of its fields. */
export type ChosenMethod = Values & { name: string };

const KEY = 'path.method';

/** For the exact paths. A method on a grid has an option of this name itself. */
const END_FIELD: MethodField = {
  key: 'minRatio',
  description: pathOptionsSchema.shape.minRatio.description ?? '',
};

const LABELS: Record<string, string> = {
  minRatio: 'End at λ/λmax',
  maxSize: 'Largest size',
  budget: 'Budget (seconds’ work)',
  gamma: 'γ',
  sigma: 'σ',
  q: 'q',
  lambda: 'λ (mean scale)',
};

export class MethodForm {
  readonly element: HTMLElement;
  private readonly fields = h('div', { class: 'contents' });
  private readonly truth: Picker<string>;
  private readonly chosen: Remembered;
  private methods?: MethodDescription[];
  private list?: Control<string>;

  constructor(
    private readonly context: TabContext,
    private readonly onChange: () => void,
  ) {
    this.chosen = context.remembered<Remembered>(KEY) ?? { name: 'lasso', options: {} };
    this.truth = filePicker({
      label: 'True coefficients',
      pick: () => context.pickFile('True coefficients'),
      onChange: (path) => context.setTruthFile(path),
    });
    this.truth.element.title = 'A file of true coefficients adds a plot of FDP against TPP';
    this.element = h('div', { class: 'row inline-fields' }, this.fields, this.truth.element);
  }

  refresh(): void {
    this.truth.show(this.context.truthFile());
  }

  chosenMethod(): ChosenMethod {
    return { name: this.chosen.name, ...this.values() };
  }

  /** As a job takes it. The first call asks the host which methods there are. */
  async resolve(chosen: ChosenMethod): Promise<MethodChoice> {
    if (!this.methods) {
      this.offer(await host.request('pathMethods', undefined));
    }
    if (this.methods?.find(({ name }) => name === chosen.name)?.shape !== 'knots') {
      return { method: chosen };
    }
    const { minRatio, ...method } = chosen;
    return { method, minRatio: minRatio as number | undefined };
  }

  private offer(methods: MethodDescription[]): void {
    if (this.methods) {
      return;
    }
    this.methods = methods;
    this.list = select({
      label: 'Method',
      options: methods.map(({ name, label }) => ({ value: name, label })),
      value: this.chosen.name,
      onChange: (name) => this.choose(name),
    });
    this.element.prepend(this.list.element);
    this.showMethod();
  }

  private showMethod(): void {
    const method = this.method();
    if (method && this.list) {
      const fields = method.shape === 'knots' ? [...method.fields, END_FIELD] : method.fields;
      this.list.value = method.name;
      this.list.element.title = method.summary;
      this.fields.replaceChildren(...fields.map((field) => this.fieldFor(field)));
    }
  }

  choose(name: string): void {
    this.chosen.name = name;
    this.showMethod();
    this.changed();
  }

  /** Lets the path go as far as is needed. */
  removeFloor(): void {
    this.values().minRatio = undefined;
    this.choose(this.chosen.name);
  }

  method(): MethodDescription | undefined {
    return this.methods?.find(({ name }) => name === this.chosen.name);
  }

  private values(): Values {
    return (this.chosen.options[this.chosen.name] ??= {});
  }

  private changed(): void {
    this.context.remember(KEY, this.chosen);
    this.onChange();
  }

  private fieldFor(field: MethodField): HTMLElement {
    const { key, choices } = field;
    const label = LABELS[key] ?? key[0].toUpperCase() + key.slice(1);
    const onChange = (value: Values[string]): void => {
      this.values()[key] = value === '' ? undefined : value;
      this.changed();
    };
    const { element } = choices
      ? select({
          label,
          options: ['', ...choices].map((value) => ({ value, label: value || 'default' })),
          value: String(this.values()[key] ?? ''),
          onChange,
        })
      : numberField({
          label,
          value: this.values()[key] as number | undefined,
          optional: true,
          placeholder: String(field.default ?? 'default'),
          validate: field === END_FIELD ? endObjection : undefined,
          onChange,
        });
    element.title = field.description;
    return element;
  }
}

function endObjection(minRatio: number): string | undefined {
  return pathOptionsSchema.safeParse({ minRatio }).success
    ? undefined
    : 'Enter 0 or more, and less than 1.';
}
