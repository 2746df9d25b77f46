/** The Graph tab's choices. */
import {
  DEFAULT_GAMMA,
  DEFAULT_MAX_FDP,
  type GraphOptions,
  MOST_VARIABLES,
} from '../../../src/model/graph/graph';
import { button, checkbox, numberField } from '../../shared/controls';
import { h } from '../../shared/dom';
import { filePicker } from '../pickers';

export interface GraphChoices extends GraphOptions {
  /** Where the cursor was put. Without it, the cursor follows the extended BIC. */
  lambda?: number;
  /** A λ that was typed, and so joins the path. */
  extraLambda?: number;
}

export const NO_CURSOR = { lambda: undefined, extraLambda: undefined };

interface Listeners {
  onChoice(changes: GraphChoices): void;
  /** To the fit at this place on the path. */
  onStep(index: number): void;
  onHold(isHeld: boolean): void;
  pickTruth(): Promise<string | undefined>;
}

export class GraphForm {
  readonly element: HTMLElement;
  private readonly steps = h('input', {
    type: 'range',
    min: 0,
    max: 0,
    'aria-label': 'λ along the path',
    oninput: () => this.listeners.onStep(this.steps.valueAsNumber),
  });
  private readonly lambda = numberField({
    label: 'λ',
    value: undefined,
    optional: true,
    min: 0,
    onChange: (lambda) => this.listeners.onChoice({ lambda, extraLambda: lambda }),
  });
  private readonly toChosen = button('Choose by Extended BIC', () => {
    // The button is about to be disabled, and must not take the focus with it.
    this.steps.focus();
    this.listeners.onChoice({ lambda: undefined });
  });
  private readonly hold = checkbox({
    label: 'Hold the points still',
    value: false,
    onChange: (isHeld) => this.listeners.onHold(isHeld),
  });
  private readonly gamma = numberField({
    label: 'Extended BIC γ',
    value: undefined,
    optional: true,
    min: 0,
    max: 10,
    placeholder: String(DEFAULT_GAMMA),
    onChange: (gamma) => this.listeners.onChoice({ gamma, ...NO_CURSOR }),
  });
  private readonly maxFdp = numberField({
    label: 'Largest estimated FDP',
    value: undefined,
    optional: true,
    min: 0.001,
    max: 1,
    placeholder: String(DEFAULT_MAX_FDP),
    onChange: (maxFdp) => this.listeners.onChoice({ maxFdp, ...NO_CURSOR }),
  });
  private readonly top = numberField({
    label: 'Most variable columns',
    value: undefined,
    optional: true,
    integer: true,
    min: 2,
    max: MOST_VARIABLES,
    placeholder: 'All',
    onChange: (top) => this.listeners.onChoice({ top }),
  });
  private readonly truth = filePicker({
    label: 'True edges',
    pick: () => this.listeners.pickTruth(),
    onChange: (truth) => this.listeners.onChoice({ truth }),
  });

  constructor(private readonly listeners: Listeners) {
    this.lambda.element.classList.add('slider');
    this.lambda.element.firstElementChild?.after(this.steps);
    const fields = [this.hold, this.gamma, this.maxFdp, this.top, this.truth].map(
      ({ element }) => element,
    );
    this.element = h(
      'div',
      { class: 'row graph-form' },
      this.lambda.element,
      this.toChosen,
      ...fields,
    );
  }

  show({ gamma, maxFdp, top, truth, lambda }: GraphChoices): void {
    this.gamma.value = gamma;
    this.maxFdp.value = maxFdp;
    this.top.value = top;
    this.truth.show(truth);
    this.toChosen.disabled = lambda === undefined;
  }

  showHeld(isHeld: boolean): void {
    this.hold.value = isHeld;
  }

  showCursor(lambdas: number[], index: number): void {
    this.steps.max = String(lambdas.length - 1);
    this.steps.value = String(index);
    this.steps.setAttribute('aria-valuetext', lambdas[index].toPrecision(3));
    this.lambda.value = lambdas[index];
  }
}
