/** The method, its options, where the path ends, and the true coefficients. */
import { checkMethod, type MethodField, methodFields } from '../../../src/model/method-options';
import { METHOD_NAMES, type MethodName, METHODS } from '../../../src/model/methods';
import { type MethodChoice, pathOptionsSchema } from '../../../src/model/path';
import { numberField, select } from '../../shared/controls';
import { h } from '../../shared/dom';
import { filePicker, type Picker } from '../pickers';
import type { TabContext } from '../tab';

type Values = Record<string, number | string | undefined>;

interface Remembered {
  name: MethodName;
  /** Each method keeps its own, so that going back to one finds it as it was. */
  options: Partial<Record<MethodName, Values>>;
}

const KEY = 'path.method';

/** For the exact paths. A method on a grid has an option of this name itself. */
const END_FIELD: MethodField = {
  key: 'minRatio',
  description: pathOptionsSchema.shape.minRatio.description ?? '',
};

const LABELS: Record<string, string> = {
  minRatio: 'End at λ/λmax',
  maxSize: 'Largest size',
  gamma: 'γ',
  sigma: 'σ',
  lambda: 'λ (mean scale)',
};

export class MethodForm {
  readonly element: HTMLElement;
  private readonly fields = h('div', { class: 'contents' });
  private readonly truth: Picker<string>;
  private readonly chosen: Remembered;

  constructor(
    private readonly context: TabContext,
    private readonly onChange: () => void,
  ) {
    this.chosen = context.remembered<Remembered>(KEY) ?? { name: 'lasso', options: {} };
    const method = select({
      label: 'Method',
      options: METHOD_NAMES.map((name) => ({ value: name, label: METHODS[name].label })),
      value: this.chosen.name,
      onChange: (name) => {
        this.chosen.name = name;
        showMethod();
        this.changed();
      },
    });
    const showMethod = (): void => {
      const { name } = this.chosen;
      const fields = [
        ...methodFields(name),
        ...(METHODS[name].shape === 'knots' ? [END_FIELD] : []),
      ];
      method.element.title = METHODS[name].summary;
      this.fields.replaceChildren(...fields.map((field) => this.fieldFor(field)));
    };
    this.truth = filePicker({
      label: 'True coefficients',
      pick: () => context.pickFile('True coefficients'),
      onChange: (path) => context.setTruthFile(path),
    });
    this.truth.element.title = 'A file of true coefficients adds a plot of FDP against TPP';
    this.element = h(
      'div',
      { class: 'row inline-fields' },
      method.element,
      this.fields,
      this.truth.element,
    );
    showMethod();
  }

  refresh(): void {
    this.truth.show(this.context.truthFile());
  }

  /** Throws an `InputError` for an option out of its range. */
  choice(): MethodChoice {
    const { name } = this.chosen;
    if (METHODS[name].shape !== 'knots') {
      return { method: checkMethod({ name, ...this.values() }) };
    }
    const { minRatio, ...options } = this.values();
    return { method: checkMethod({ name, ...options }), minRatio: minRatio as number | undefined };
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
