/** The trade-off diagram. The host computes and keeps the choices; this page asks and draws. */
import type {
  DiagramAnswer,
  DiagramExperiment,
  DiagramQuestion,
  Fact,
} from '../../src/model/protocol/diagram';
import { FigureView } from '../chart';
import type { ChoiceMemory } from '../shared/choices';
import { button, checkbox } from '../shared/controls';
import { h } from '../shared/dom';
import { headline } from '../shared/feedback';
import { Result } from '../shared/result';
import { revertFields } from '../shared/typed-field';
import { answers, factElements } from './answers';
import { host } from './host';
import { designSection, priorSection, targetSection } from './inputs';
import { pinSection } from './pins';
import {
  type Change,
  changed,
  type DiagramState,
  fieldsOf,
  FIRST_STATE,
  questionOf,
  type Section,
} from './state';

const KEY = 'diagram';

const INTRODUCTION =
  'TPP is the share of the signals that are selected, and FDP the share of the selections that ' +
  'are false. Click the plot to set a target.';

export class DiagramPage {
  readonly elements: HTMLElement[];
  private state: DiagramState;
  /** The last state that was drawn, to go back to from one that cannot be. */
  private drawn?: DiagramState;
  private pointerTpp?: number;

  private readonly change: Change = (changes) => this.adopt(changed(this.state, changes));
  private readonly headline = headline();
  private readonly inputs = h('div', { class: 'inputs' });
  private readonly picture = h('div', { class: 'picture' });
  private readonly plot = new FigureView(this.picture, {
    zoom: true,
    onPointer: (reading) => this.read(reading && clamp(reading.x, 0.001, 3)),
    onPick: ({ x, y }) => this.change({ tpp: clamp(x, 0.01, 2), fdp: clamp(y, 0.001, 3) }),
  });
  private readonly answers = answers((kind) => this.openExperiment(kind));
  private readonly pins = pinSection({
    pins: () => this.state.pins,
    change: this.change,
    current: () => this.currentQuestion(),
  });
  private readonly sections: Section[];
  private readonly diagram: Result<DiagramState, DiagramAnswer>;
  private readonly readout = readout();

  constructor(private readonly choices: ChoiceMemory) {
    this.state = { ...FIRST_STATE, ...choices.get<DiagramState>(KEY) };
    const makers = [designSection, targetSection, priorSection];
    this.sections = makers.map((make) => make(fieldsOf(this.state), this.change));
    const closing = this.closingSection();
    const parts = [...this.sections, this.pins, closing].map(({ element }) => element);
    this.sections.push(closing);

    const { inputs } = this;
    inputs.append(...parts);
    const header = h('header', {}, this.headline.element, h('p', { class: 'muted' }, INTRODUCTION));
    this.picture.append(this.readout.element);
    this.diagram = new Result({
      stage: 'Drawing the diagram',
      paced: true,
      content: [this.picture, header, this.answers.element],
      fields: [inputs],
      compute: (state, supervision) => host.request('diagram', questionOf(state), supervision),
      show: (answer, state) => this.show(answer, state),
      waysOn: () => [
        button(this.drawn ? 'Go Back' : 'Reset', () => this.restore(this.drawn ?? FIRST_STATE)),
      ],
    });

    const page = h(
      'main',
      { class: 'diagram' },
      header,
      this.picture,
      inputs,
      this.answers.element,
    );
    this.elements = [this.diagram.status, page];
    this.update();
  }

  private closingSection(): Section {
    const fit = checkbox({
      label: 'Fit the FDP axis to the curves',
      value: this.state.fitted,
      onChange: (fitted) => this.change({ fitted }),
    });
    const save = button('Save as Experiment', () => this.openExperiment('current'), {
      title: 'Opens these curves as an experiment file, with a simulation of your effects.',
    });
    const reset = button('Reset', () => this.restore(FIRST_STATE), {
      title: 'Goes back to the first design, target and effects. Pins stay.',
    });
    return {
      element: h('div', { class: 'stack' }, fit.element, h('div', { class: 'row' }, save, reset)),
      show: ({ fitted }) => (fit.value = fitted),
    };
  }

  private restore(state: DiagramState): void {
    revertFields(this.inputs);
    this.adopt({ ...state, pins: this.state.pins });
  }

  private adopt(state: DiagramState): void {
    this.state = state;
    this.choices.set(KEY, state);
    this.update();
  }

  private update(): void {
    this.sections.forEach((section) => section.show(fieldsOf(this.state)));
    this.diagram.ask(this.state);
  }

  private show(answer: DiagramAnswer, state: DiagramState): void {
    const question = questionOf(state);
    this.drawn = state;
    this.headline.set(answer.headline);
    this.plot.show(answer.figures[0]);
    this.answers.show(answer, question);
    this.pins.show(question, answer.pinLabels);
    this.read(this.pointerTpp);
  }

  /** The curves' values under the pointer, or at the target's TPP when the pointer is elsewhere. */
  private read(tpp: number | undefined): void {
    this.pointerTpp = tpp;
    if (this.drawn) {
      this.readout.result.ask({ question: questionOf(this.drawn), tpp: tpp ?? this.drawn.tpp });
    }
  }

  private async currentQuestion(): Promise<DiagramQuestion> {
    return questionOf((await this.diagram.current()).inputs);
  }

  private async openExperiment(kind: DiagramExperiment): Promise<string> {
    return host.request('openExperiment', { question: await this.currentQuestion(), kind });
  }
}

function readout(): {
  element: HTMLElement;
  result: Result<{ question: DiagramQuestion; tpp: number }, Fact[]>;
} {
  const list = h('dl', { class: 'readout', 'aria-label': 'Values under the pointer' });
  const element = h('div', {}, list);
  return {
    element,
    result: new Result({
      stage: 'Reading the curves',
      paced: true,
      content: [element],
      compute: (inputs, supervision) => host.request('reading', inputs, supervision),
      show: (facts) => list.replaceChildren(...factElements(facts)),
    }),
  };
}

/** A position on an axis as a share from `least` to 1, with a sensible number of decimals. */
function clamp(value: number, least: number, decimals: number): number {
  return Math.min(1, Math.max(least, Number(value.toFixed(decimals))));
}
