/** The trade-off diagram. The host computes; this page keeps the state, asks and draws. */
import type { DiagramExperiment, DiagramProtocol } from '../../src/model/diagram-protocol';
import { CancelledError } from '../../src/model/errors';
import { FigureView } from '../chart';
import { button, checkbox } from '../shared/controls';
import { h } from '../shared/dom';
import { headline, status } from '../shared/feedback';
import { connect, loadState, saveState } from '../shared/messaging';
import { answers, factElements } from './answers';
import './diagram.css';
import { designSection, priorSection, targetSection } from './inputs';
import { pinSection } from './pins';
import { changed, FIRST_STATE, questionOf, type DiagramState } from './state';

/** A plan for a prior traces dozens of curves, so it waits for the slider to rest. */
const PLAN_DELAY_MS = 120;

const INTRODUCTION =
  'TPP is the share of the signals that are selected, and FDP the share of the selections that ' +
  'are false. Click the plot to set a target.';

const host = connect<DiagramProtocol>();
let state = loadState<DiagramState>() ?? FIRST_STATE;
let planTimer: ReturnType<typeof setTimeout> | undefined;
let planning = new AbortController();
let pointerTpp: number | undefined;

const answer = headline();
const feedback = status();
const plotBox = h('div');
const readout = h('dl', { class: 'readout', 'aria-label': 'Values under the pointer' });
const plot = new FigureView(plotBox, {
  zoom: true,
  onPointer: (reading) => showReading(reading && clamp(reading.x, 0.001, 3)).catch(showFailure),
  onPick: ({ x, y }) => change({ tpp: clamp(x, 0.01, 2), fdp: clamp(y, 0.001, 3) }),
});
const fit = checkbox({
  label: 'Fit the FDP axis to the curves',
  value: state.fitted,
  onChange: (fitted) => change({ fitted }),
});
const sections = [designSection, targetSection, priorSection].map((make) => make(state, change));
const pins = pinSection(state, change);
const details = answers(openExperiment);
const save = button('Save as Experiment', () => openExperiment('current'), {
  title: 'Opens these curves as an experiment file, with a simulation of your effects.',
});

const page = h(
  'main',
  { class: 'diagram' },
  h('header', {}, answer.element, h('p', { class: 'muted' }, INTRODUCTION)),
  h('div', { class: 'picture' }, plotBox, readout),
  h(
    'div',
    { class: 'inputs' },
    ...[...sections, pins].map(({ element }) => element),
    h('div', { class: 'stack' }, fit.element, h('div', { class: 'row' }, save)),
  ),
  details.element,
);

/** A position on an axis as a share from `least` to 1, with a sensible number of decimals. */
function clamp(value: number, least: number, decimals: number): number {
  return Math.min(1, Math.max(least, Number(value.toFixed(decimals))));
}

function openExperiment(kind: DiagramExperiment): void {
  host.request('openExperiment', { question: questionOf(state), kind }).catch(feedback.error);
}

function change(changes: Partial<DiagramState>): void {
  state = changed(state, changes);
  saveState(state);
  sections.forEach((section) => section.show(state));
  clearTimeout(planTimer);
  planning.abort();
  details.showPlan();
  redraw(state).catch(showFailure);
}

async function redraw(asked: DiagramState): Promise<void> {
  const result = await host.paced('diagram', questionOf(asked));
  page.dataset.state = 'ready';
  feedback.clear();
  answer.set(result.headline);
  plot.show(result.figures[0]);
  details.show(result);
  pins.show(asked, result.pinLabels);

  if (asked === state) {
    planTimer = setTimeout(() => showPlan().catch(showFailure), asked.hasPrior ? PLAN_DELAY_MS : 0);
    await showReading(pointerTpp);
  }
}

async function showPlan(): Promise<void> {
  planning = new AbortController();
  details.showPlan(await host.request('plan', questionOf(state), { signal: planning.signal }));
}

/** The curves' values under the pointer, or at the target's TPP when the pointer is elsewhere. */
async function showReading(tpp: number | undefined): Promise<void> {
  pointerTpp = tpp;
  if (page.dataset.state === 'ready') {
    const facts = await host.paced('reading', {
      question: questionOf(state),
      tpp: tpp ?? state.tpp,
    });
    readout.replaceChildren(...factElements(facts));
  }
}

/** What is on show no longer answers the controls, so it is dimmed until they are put right. */
function showFailure(error: unknown): void {
  if (!(error instanceof CancelledError)) {
    page.dataset.state = 'failed';
    feedback.error(error);
  }
}

document.body.append(feedback.element, page);
feedback.loading('Drawing the diagram');
change({});
