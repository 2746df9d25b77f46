/** The Lasso's estimated FDR: its sentence, and its curve, alone or beside the held-out error. */
import type { PathOutline } from '../../../src/model/path/path';
import type { EstimatedFdr } from '../../../src/model/protocol/dataset';
import { FigureView, withSubscripts } from '../../chart';
import { checkbox, type Control } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { Result } from '../../shared/result';
import type { TabContext } from '../tab';
import { host } from './host';

const KEY = 'path.estimateFdr';
/** With up to this many variables it takes a moment, and so runs unasked. */
const QUICK_COLUMNS = 60;

interface Listeners {
  onCursor(lambda: number): void;
  /** Undefined whenever there is no current estimate. If `validated`, its figure holds both curves. */
  onResult(estimate: EstimatedFdr | undefined, validated: boolean): void;
}

interface FdrInputs {
  validated: boolean;
}

export class FdrEstimate {
  readonly control: Control<boolean>;
  readonly element: HTMLElement;
  /** For the curve alone. */
  readonly figure: FigureView;
  private readonly result: Result<FdrInputs, EstimatedFdr>;
  private inputs?: FdrInputs;

  constructor(
    private readonly context: TabContext,
    foldFields: HTMLElement,
    listeners: Listeners,
  ) {
    this.control = checkbox({
      label: 'Estimate the FDR',
      value: false,
      onChange: (wanted) => {
        context.remember(KEY, wanted);
        this.follow(this.inputs);
      },
    });
    const sentence = h('p');
    const alone = h('div');
    const content = h('div', { class: 'stack' }, sentence, alone);
    this.figure = new FigureView(alone, { height: 280, zoom: true, onCursor: listeners.onCursor });
    this.result = context.result({
      stage: 'Estimating the FDR',
      content: [content],
      fields: [foldFields],
      dependsOn: () => this.inputs?.validated === true,
      compute: (inputs, supervision) => host.request('pathFdr', inputs, supervision),
      show: (estimate, { validated }) => {
        sentence.replaceChildren(withSubscripts(estimate.sentence));
        alone.hidden = validated;
        if (!validated) {
          this.figure.show(estimate.figure);
        }
      },
      onStanding: () => listeners.onResult(this.result.value, this.inputs?.validated === true),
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

  /** It is estimated over the λ of the current cross-validation, if there is one. Without inputs, it waits. */
  follow(inputs: FdrInputs | undefined): void {
    this.inputs = inputs;
    this.element.hidden = !this.control.value;
    if (inputs && this.control.value) {
      this.result.ask(inputs);
    } else {
      this.result.withdraw();
    }
  }
}
