/** The Lasso's estimated FDR: whether to draw it beside the held-out error, and its sentence. */
import type { PathOutline } from '../../../src/model/path/path';
import type { EstimatedFdr } from '../../../src/model/protocol/dataset';
import { checkbox, type Control } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { Result } from '../../shared/result';
import type { TabContext } from '../tab';
import { host } from './host';

const KEY = 'path.estimateFdr';
/** With up to this many variables it takes a moment, and so runs unasked. */
const QUICK_COLUMNS = 60;

interface Listeners {
  onToggle(): void;
  /** Undefined whenever there is no current estimate. */
  onResult(estimate: EstimatedFdr | undefined): void;
}

export class FdrEstimate {
  readonly control: Control<boolean>;
  readonly element: HTMLElement;
  private readonly result: Result<null, EstimatedFdr>;

  constructor(
    private readonly context: TabContext,
    listeners: Listeners,
  ) {
    this.control = checkbox({
      label: 'Estimate the FDR',
      value: false,
      onChange: (wanted) => {
        context.remember(KEY, wanted);
        this.follow(false);
        listeners.onToggle();
      },
    });
    const sentence = h('p');
    const content = h('div', {}, sentence);
    this.result = context.result({
      stage: 'Estimating the FDR',
      content: [content],
      compute: (_, supervision) => host.request('pathFdr', undefined, supervision),
      show: (estimate) => (sentence.textContent = estimate.sentence),
      onStanding: () => listeners.onResult(this.result.value),
    });
    this.element = h('div', {}, this.result.status, content);
  }

  offer({ n, p }: PathOutline, isLasso: boolean): void {
    const isWeighted = this.context.summary().report.weights !== null;
    const applies = isLasso && n > p + 1 && !isWeighted;
    const obstacle = isWeighted
      ? 'The estimate holds only for rows that count alike, and these are weighted.'
      : 'This needs more rows than variables. The Discoveries tab serves any shape.';
    this.control.element.hidden = !isLasso;
    this.control.disabled = !applies;
    this.control.value = applies && (this.context.remembered<boolean>(KEY) ?? p <= QUICK_COLUMNS);
    this.control.element.title = applies
      ? 'The share of false discoveries to expect among the variables selected at each λ'
      : obstacle;
  }

  /** It is estimated over the λ of the current cross-validation, if there is one. */
  follow(isValidated: boolean): void {
    this.element.hidden = !this.control.value;
    if (isValidated && this.control.value) {
      this.result.ask(null);
    } else {
      this.result.withdraw();
    }
  }
}
