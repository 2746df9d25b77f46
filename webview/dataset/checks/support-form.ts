/** Where the support comes from, and the noise level. Both conditions share these choices. */
import type { IrrepresentableRequest } from '../../../src/model/checks/checks';
import { button, checkbox, numberField, select } from '../../shared/controls';
import { h } from '../../shared/dom';
import { columnPicker, filePicker } from '../pickers';
import type { TabContext } from '../tab';
import { choices, host, type Question } from './section';

type Origin = 'file' | 'list' | 'cursor';
type Sign = '+' | '-';

interface SupportChoices {
  origin: Origin;
  support: string[];
  /** Parallel to `support`. Without them, the worst case over signs is taken. */
  signs?: Sign[];
  sigma?: number;
}

const ORIGINS: { value: Origin; label: string }[] = [
  { value: 'file', label: 'A file' },
  { value: 'list', label: 'Chosen columns' },
  { value: 'cursor', label: 'The path at its cursor (assumed)' },
];

const SIGNS: { value: Sign; label: string }[] = [
  { value: '+', label: '+' },
  { value: '-', label: '−' },
];

interface FormOptions {
  /** What the check asks, for when no support has been chosen. */
  invitation: string;
  withSigns: boolean;
  /** More controls, for the end of the row. */
  extras?: HTMLElement[];
  onChange(): void;
}

export class SupportForm {
  readonly element: HTMLElement;
  private readonly choices;
  private readonly origin;
  private readonly sigma;
  private readonly file = filePicker({
    label: 'True coefficients',
    pick: () => this.context.pickFile('True coefficients'),
    onChange: (path) => this.setFile(path),
  });
  private readonly columns = columnPicker({
    label: 'Support',
    pick: () => this.pickColumns(),
    onChange: (support = []) => this.setColumns(support),
  });
  private readonly signRow = h('div', { class: 'row', role: 'group', 'aria-label': 'Signs' });
  /** What `signRow` was built for. Rebuilding it at each change would lose the focus. */
  private signRowKey = '';
  private readonly signed;

  constructor(
    private readonly context: TabContext,
    private readonly options: FormOptions,
  ) {
    this.choices = choices<SupportChoices>(context, 'checks.support', options.onChange);
    const { change, read } = this.choices;
    this.origin = select<Origin>({
      label: 'Support from',
      value: 'file',
      options: ORIGINS,
      onChange: (origin) => change({ origin }),
    });
    this.sigma = numberField({
      label: 'Noise σ',
      value: undefined,
      optional: true,
      placeholder: 'none',
      max: 1e70,
      validate: (value) => (value > 0 ? undefined : 'Enter more than 0, or nothing.'),
      onChange: (sigma) => change({ sigma }),
    });
    this.signed = checkbox({
      label: 'Give signs',
      value: false,
      onChange: (on) => change({ signs: on ? read().support?.map(() => '+') : undefined }),
    });
    const controls = [this.origin, this.file, this.columns, this.signed, this.sigma];
    const row = [...controls.map(({ element }) => element), ...(options.extras ?? [])];
    this.element = h('div', { class: 'stack' }, h('div', { class: 'row' }, ...row), this.signRow);
  }

  question(): Question<IrrepresentableRequest> {
    const { context } = this;
    const truth = context.truthFile();
    const { origin = truth && 'file', support = [], signs, sigma } = this.choices.read();
    const common = { source: context.source(), sigma };
    this.element.hidden = !origin;
    this.origin.value = origin || 'file';
    this.sigma.value = sigma;
    this.file.element.hidden = origin !== 'file';
    this.file.show(truth);
    this.columns.element.hidden = origin !== 'list';
    this.columns.show(support.length > 0 ? support : undefined);
    this.showSigns(origin === 'list' && this.options.withSigns ? support : [], signs);

    if (origin === 'file' && truth) {
      return { request: { ...common, truth } };
    }
    if (origin === 'list' && support.length > 0) {
      return { request: { ...common, support, signs } };
    }
    if (origin === 'cursor') {
      const show = button('Show the Path', () => context.showTab('path'), { primary: true });
      const cursor = context.cursor() ?? { missing: 'Waiting for the fit at the path’s cursor…' };
      return 'lambda' in cursor
        ? { request: { ...common, atLambda: cursor.lambda } }
        : { ...cursor, actions: [show] };
    }
    return {
      missing: `${this.options.invitation} Say which columns truly matter.`,
      actions: this.ways(),
    };
  }

  private ways(): HTMLElement[] {
    return [
      button('Choose Columns…', this.columns.choose, { primary: true }),
      button('Choose True Coefficients…', this.file.choose),
      button('Use the Path’s Cursor', () => this.choices.change({ origin: 'cursor' })),
    ];
  }

  private setFile(path: string | undefined): void {
    this.context.setTruthFile(path);
    this.choices.change({ origin: 'file' });
  }

  private pickColumns(): Promise<string[] | undefined> {
    const { support: picked = [] } = this.choices.read();
    return host.request('checksPickColumns', { source: this.context.source(), picked });
  }

  /** Columns that stay keep their signs. */
  private setColumns(support: string[]): void {
    const { support: before = [], signs } = this.choices.read();
    const kept = signs && support.map((name) => signs[before.indexOf(name)] ?? '+');
    this.choices.change({ origin: 'list', support, signs: kept });
  }

  private showSigns(support: string[], signs: Sign[] | undefined): void {
    const { change, read } = this.choices;
    this.signed.element.hidden = support.length === 0;
    this.signed.value = signs !== undefined;
    const named = signs ? support : [];
    this.signRow.hidden = named.length === 0;
    if (JSON.stringify(named) !== this.signRowKey) {
      this.signRowKey = JSON.stringify(named);
      const fields = named.map((label, k) =>
        select({
          label,
          value: signs?.[k] ?? '+',
          options: SIGNS,
          onChange: (sign) => change({ signs: read().signs?.with(k, sign) }),
        }),
      );
      this.signRow.replaceChildren(...fields.map(({ element }) => element));
    }
  }
}
