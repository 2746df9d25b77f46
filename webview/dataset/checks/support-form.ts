/** Where the support comes from, and the noise level. Both conditions share these choices. */
import type { IrrepresentableRequest } from '../../../src/model/checks';
import { countOf, formatNumber } from '../../../src/model/format';
import { button, checkbox, numberField, select } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { TabContext } from '../tab';
import { choices, chooser, fileName, host, type Question } from './section';

type Origin = 'file' | 'list' | 'cursor';
type Sign = '+' | '-';

interface SupportChoices {
  origin: Origin;
  support: string[];
  /** Beside `support`. Without them, the worst case over signs is taken. */
  signs?: Sign[];
  sigma?: number;
}

const ORIGINS: { value: Origin; label: string }[] = [
  { value: 'file', label: 'True coefficients' },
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
  private readonly chosen = chooser('Support', () => this.choose(this.origin.value));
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
      validate: (value) => (value > 0 ? undefined : 'Enter more than 0, or nothing.'),
      onChange: (sigma) => change({ sigma }),
    });
    this.signed = checkbox({
      label: 'Give signs',
      value: false,
      onChange: (on) => change({ signs: on ? read().support?.map(() => '+') : undefined }),
    });
    const controls = [this.origin, this.chosen, this.sigma, this.signed];
    const row = [...controls.map(({ element }) => element), ...(options.extras ?? [])];
    this.element = h('div', { class: 'stack' }, h('div', { class: 'row' }, ...row), this.signRow);
  }

  question(): Question<IrrepresentableRequest> {
    const { context } = this;
    const truth = context.truthFile();
    const cursor = context.cursor();
    const { origin = truth && 'file', support = [], signs, sigma } = this.choices.read();
    const common = { source: context.source(), sigma };
    this.element.hidden = !origin;
    this.origin.value = origin || 'file';
    this.sigma.value = sigma;
    this.showSigns(origin === 'list' && this.options.withSigns ? support : [], signs);

    if (origin === 'file' && truth) {
      this.chosen.show(fileName(truth), truth);
      return { request: { ...common, truth } };
    }
    if (origin === 'list' && support.length > 0) {
      this.chosen.show(countOf(support.length, 'column'));
      return { request: { ...common, support, signs } };
    }
    if (origin === 'cursor' && cursor) {
      this.chosen.show(`λ = ${formatNumber(cursor.lambda)}`, 'Move the cursor on the Path tab');
      return { request: { ...common, atLambda: cursor.lambda } };
    }
    this.chosen.show('Choose…');
    return {
      missing: `${this.options.invitation} Say which columns truly matter.`,
      actions: [
        button('Choose Columns…', () => this.choose('list'), { primary: true }),
        button('Choose True Coefficients…', () => this.choose('file')),
        button('Use the Path’s Cursor', () => this.choose('cursor')),
      ],
    };
  }

  private async choose(origin: Origin): Promise<void> {
    const { context } = this;
    const { change, read } = this.choices;
    if (origin === 'file') {
      const path = await context.pickFile('True coefficients');
      if (path) {
        context.setTruthFile(path);
        change({ origin });
      }
    } else if (origin === 'list') {
      const { support: picked = [], signs } = read();
      const support = await host.request('checksPickColumns', { source: context.source(), picked });
      if (support) {
        const kept = signs && support.map((name) => signs[picked.indexOf(name)] ?? '+');
        change({ origin, support, signs: kept });
      }
    } else {
      const needsCursor = read().origin === 'cursor' || !context.cursor();
      change({ origin });
      if (needsCursor) {
        context.showTab('path');
      }
    }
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
