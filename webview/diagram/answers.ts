/** The answers beneath the diagram: planning, the phase transition and the user's own effects. */
import type {
  DiagramAnswer,
  DiagramExperiment,
  DiagramQuestion,
  Fact,
  PlanQuestion,
  PlanTable,
} from '../../src/model/protocol/diagram';
import { FigureView } from '../chart';
import { button } from '../shared/controls';
import { h, section } from '../shared/dom';
import { headline } from '../shared/feedback';
import { Result } from '../shared/result';
import { host } from './host';

const SMALL_FIGURE_HEIGHT = 220;
/** A plan for a prior traces dozens of curves, so it waits for the slider to rest. */
const PLAN_DELAY_MS = 120;

interface Answers {
  element: HTMLElement;
  show(answer: DiagramAnswer, question: DiagramQuestion): void;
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
  const element = section(title, ...children);
  element.classList.add('card');
  return element;
}

export function answers(openExperiment: (kind: DiagramExperiment) => Promise<string>): Answers {
  const verdict = headline();
  const plan = h('div', { class: 'plan stack' });
  const planning = new Result<PlanQuestion, PlanTable>({
    stage: 'Planning',
    quiet: true,
    content: [plan],
    async compute(question, supervision) {
      const delay = question.scenario.effects ? PLAN_DELAY_MS : 0;
      await new Promise((resolve) => setTimeout(resolve, delay));
      return host.request('plan', question, supervision);
    },
    show: (table) => plan.replaceChildren(...planElements(table)),
  });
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
      card('Planning', verdict.element, planning.status, plan, h('div', { class: 'row' }, attain)),
      card('Phase transition', phaseText, phaseBox),
      priorCard,
    ),

    show(answer, { scenario, target }) {
      planning.ask({ scenario, target });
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
  };
}
