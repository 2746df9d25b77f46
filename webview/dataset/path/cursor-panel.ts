/** The exact coefficients at the cursor, and the controls that move it. */
import { formatNumber, formatPercent } from '../../../src/model/core/format';
import { fdrNear } from '../../../src/model/path/fdr-curve';
import type { FdrCurve, NamedFit, PathOutline } from '../../../src/model/path/path';
import { describeSize, unitName, unitNames } from '../../../src/model/path/selected';
import { labelElement, withSubscripts } from '../../chart';
import { button, numberField } from '../../shared/controls';
import { h } from '../../shared/dom';
import { sortableTable } from '../../shared/table';
import type { CursorPlace, CursorRule } from './cursor';

type Coefficient = NamedFit['coefficients'][number];

interface Actions {
  move(position: number): void;
  follow(rule: CursorRule): void;
  highlight(name: string): void;
  saveFit(): Promise<string>;
  savePath(): Promise<string>;
}

export class CursorPanel {
  readonly element: HTMLElement;
  readonly controls: HTMLElement;
  /** The part that shows the fit. */
  readonly fit: HTMLElement;
  private readonly lambda = numberField({
    label: 'λ (mean scale)',
    value: 0,
    min: 0,
    validate: (lambda) => this.objection(lambda),
    onChange: (lambda) => this.actions.move(lambda),
  });
  private readonly size = numberField({
    label: 'Variables',
    value: 0,
    min: 0,
    integer: true,
    onChange: (size) => this.actions.move(size),
  });
  private readonly back = this.stepButton('‹', 'Previous step', -1);
  private readonly forward = this.stepButton('›', 'Next step', 1);
  private readonly toSimplest = lambdaButton(
    '\\mathrm{1se}',
    'The largest λ within one standard error of the least cross-validated error',
    () => this.actions.follow('fit1se'),
  );
  private readonly toLeast = lambdaButton(
    '\\min',
    'The λ with the least cross-validated error',
    () => this.actions.follow('fitMin'),
  );
  private readonly sentence = h('p', { class: 'fit-summary', 'aria-live': 'polite' });
  private readonly table = sortableTable<Coefficient>({
    label: 'Coefficients at the cursor',
    onSelect: ({ name }) => this.actions.highlight(name),
    columns: [
      { label: 'Variable', value: ({ name }) => name, render: (row) => this.nameCell(row) },
      { label: 'Coefficient', value: ({ value }) => value, render: ({ value }) => exact(value, 6) },
      {
        label: '× SD',
        value: (row) => Math.abs(row.standardized),
        render: (row) => exact(row.standardized, 3),
      },
    ],
  });
  private outline?: PathOutline;
  private signals?: Set<string>;
  private readonly setAside = h('p', { class: 'muted', role: 'status', hidden: true });
  private fdr?: FdrCurve;
  private readonly estimate = h('p', { class: 'muted' });
  private position = 0;

  constructor(private readonly actions: Actions) {
    const steps = [this.back, this.forward, this.toSimplest, this.toLeast];
    this.controls = h('div', { class: 'row' }, this.lambda.element, this.size.element, ...steps);
    this.fit = h('div', { class: 'stack' }, this.sentence, this.estimate, this.table.element);
    this.element = h(
      'section',
      { class: 'stack cursor-panel', 'aria-label': 'Fit at the cursor' },
      this.controls,
      this.setAside,
      this.fit,
      h(
        'div',
        { class: 'row' },
        button('Save Coefficients…', actions.saveFit, { title: 'This fit, as CSV' }),
        button('Save Path…', actions.savePath, { title: 'The fit at every step, as CSV' }),
      ),
    );
  }

  setPath(outline: PathOutline): void {
    this.outline = outline;
    this.signals = outline.discoveries && new Set(outline.discoveries.signals);
    this.lambda.element.hidden = outline.shape === 'sizes';
    this.size.element.hidden = outline.shape !== 'sizes';
  }

  offerRules(offered: boolean): void {
    this.toSimplest.hidden = this.toLeast.hidden = !offered;
  }

  showPlace({ rule, setAside = '' }: CursorPlace): void {
    this.toSimplest.ariaPressed = String(rule === 'fit1se');
    this.toLeast.ariaPressed = String(rule === 'fitMin');
    this.setAside.replaceChildren(withSubscripts(setAside));
    this.setAside.hidden = setAside === '';
  }

  showFdr(fdr: FdrCurve | undefined): void {
    this.fdr = fdr;
    this.estimate.hidden = !fdr;
    this.estimate.textContent = fdr
      ? `Estimated FDR here: ${formatPercent(fdrNear(fdr, this.position), 0)}`
      : '';
  }

  showFit({ position, gamma, intercept, coefficients }: NamedFit): void {
    this.position = this.lambda.value = this.size.value = position;
    this.showFdr(this.fdr);
    const falseOnes = unitNames(coefficients.filter((row) => this.isFalse(row))).length;
    const score = this.signals ? `, ${falseOnes} false` : '';
    const blend = gamma === undefined ? '' : ` · γ = ${formatNumber(gamma)}`;
    this.sentence.replaceChildren(
      h('strong', {}, `${describeSize({ coefficients })}${score}`),
      h(
        'span',
        { class: 'muted', title: String(intercept) },
        `${blend} · intercept ${formatNumber(intercept, 6)}`,
      ),
    );
    this.table.setRows(
      coefficients.toSorted((a, b) => Math.abs(b.standardized) - Math.abs(a.standardized)),
    );
  }

  private isFalse(row: Coefficient): boolean {
    return row.penalized && this.signals?.has(unitName(row)) === false;
  }

  private nameCell(row: Coefficient): HTMLElement {
    const tag = this.isFalse(row)
      ? h('span', { class: 'tag flagged' }, 'false')
      : !row.penalized && h('span', { class: 'tag muted' }, 'unpenalised');
    const { name, group = name } = row;
    // An indicator's name already starts with its factor's.
    const groupTag = !name.startsWith(group) && h('span', { class: 'tag muted' }, group);
    return h('span', { title: name }, name, groupTag, tag);
  }

  private objection(lambda: number): string | undefined {
    const end = this.outline?.end.lambda ?? 0;
    // An unfinished path may yet get there, and the cursor then follows.
    return lambda < end &&
      this.outline?.shape === 'knots' &&
      this.outline.end.reason !== 'unfinished'
      ? `The path ends at ${formatNumber(end, 6)}.`
      : undefined;
  }

  private stepButton(symbol: string, title: string, direction: number): HTMLElement {
    const element = button(symbol, () => this.step(direction), { title });
    element.setAttribute('aria-label', title);
    return element;
  }

  private step(direction: number): void {
    if (!this.outline) {
      return;
    }
    const { steps, end, shape } = this.outline;
    const positions = [
      ...steps.map(({ lambda, size }) => lambda ?? size),
      ...(end.lambda === null ? [] : [end.lambda]),
    ];
    const ahead = shape === 'sizes' ? direction : -direction;
    const lies = (position: number): boolean => ahead * (position - this.position) > 0;
    const next = direction > 0 ? positions.find(lies) : positions.findLast(lies);
    if (next !== undefined) {
      this.position = next;
      this.actions.move(next);
    }
  }
}

function lambdaButton(subscript: string, title: string, onClick: () => void): HTMLElement {
  const element = button('', onClick, { title });
  // The toolkit takes a <span> in a button for an icon, and fixes its width.
  element.append(h('div', {}, labelElement([{ math: `\\lambda_{${subscript}}` }])));
  return element;
}

/** Every digit is under the pointer. */
function exact(value: number, digits: number): HTMLElement {
  return h('span', { title: String(value) }, formatNumber(value, digits));
}
