/** The answers beneath the diagram: planning, the phase transition and the user's own effects. */
import type {
  DiagramAnswer,
  DiagramExperiment,
  Fact,
  PlanTable,
} from '../../src/model/diagram-protocol';
import { FigureView } from '../chart';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { headline } from '../shared/feedback';
import { titled } from './inputs';

const SMALL_FIGURE_HEIGHT = 220;

interface Answers {
  element: HTMLElement;
  show(answer: DiagramAnswer): void;
  /** Without a plan, marks the one on show as out of date. */
  showPlan(plan?: PlanTable): void;
}

export function factElements(facts: readonly Fact[]): HTMLElement[] {
  return facts.map(({ label, value, note }) =>
    h(
      'div',
      {},
      h('dt', {}, label),
      h('dd', {}, h('b', {}, value), note && h('span', { class: 'muted' }, ` (${note})`)),
    ),
  );
}

function planElements({ headers, rows, note }: PlanTable): HTMLElement[] {
  const head = h('tr', {}, ...headers.map((text) => h('th', { scope: 'col' }, text)));
  const body = rows.map(([label, ...values]) =>
    h('tr', {}, h('th', { scope: 'row' }, label), ...values.map((text) => h('td', {}, text))),
  );
  return [
    h('table', {}, h('thead', {}, head), h('tbody', {}, ...body)),
    h('p', { class: 'muted' }, note),
  ];
}

function card(title: string, ...children: HTMLElement[]): HTMLElement {
  const element = titled(title, ...children);
  element.classList.add('card');
  return element;
}

export function answers(openExperiment: (kind: DiagramExperiment) => void): Answers {
  const verdict = headline();
  const plan = h('div', { class: 'plan stack' });
  const attain = button('Simulate the Best Case', () => openExperiment('attaining'), {
    title: 'Opens an experiment with the strong and weak effects that touch q* at the target TPP.',
  });

  const [phaseText, phaseBox] = [h('p'), h('div')];
  const phase = new FigureView(phaseBox, { height: SMALL_FIGURE_HEIGHT });

  const [facts, errorBox] = [h('dl', { class: 'prior-facts' }), h('div')];
  const error = new FigureView(errorBox, { height: SMALL_FIGURE_HEIGHT });
  const priorCard = card('Your effects', h('div', { class: 'columns' }, facts, errorBox));
  priorCard.classList.add('prior');

  return {
    element: h(
      'div',
      { class: 'answers' },
      card('Planning', verdict.element, plan, h('div', { class: 'row' }, attain)),
      card('Phase transition', phaseText, phaseBox),
      priorCard,
    ),

    show(answer) {
      const [, phaseFigure, errorFigure] = answer.figures;
      verdict.set(answer.verdict, answer.possible ? 'good' : 'bad');
      phaseText.textContent = answer.phase;
      phase.show(phaseFigure);
      priorCard.hidden = !errorFigure;
      if (errorFigure) {
        facts.replaceChildren(...factElements(answer.priorFacts));
        error.show(errorFigure);
      }
    },

    showPlan(table) {
      plan.setAttribute('aria-busy', String(!table));
      if (table) {
        plan.replaceChildren(...planElements(table));
      }
    },
  };
}
