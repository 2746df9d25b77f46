/** The controls for the design, the target and the prior. */
import { checkbox, select, slider, textField, type Control } from '../shared/controls';
import { h } from '../shared/dom';
import type { Change, DiagramState, Section } from './state';

type Controls = { [Key in keyof DiagramState]?: Control<DiagramState[Key]> };

/** A control's value, and what it does with a new one. */
function bind<Key extends keyof DiagramState>(
  state: DiagramState,
  change: Change,
  key: Key,
): { value: DiagramState[Key]; onChange(value: DiagramState[Key]): void } {
  return { value: state[key], onChange: (value) => change({ [key]: value }) };
}

/** Sets only what differs, so that text which is being typed elsewhere is left alone. */
function showValues(controls: Controls, state: DiagramState): void {
  for (const [key, control] of Object.entries<Control<unknown>>(controls)) {
    const value = state[key as keyof DiagramState];
    if (control.value !== value) {
      control.value = value;
    }
  }
}

function group(...controls: { element: HTMLElement }[]): HTMLElement {
  return h('div', { class: 'stack' }, ...controls.map(({ element }) => element));
}

export function titled(title: string, ...children: HTMLElement[]): HTMLElement {
  return h('section', { class: 'stack', 'aria-label': title }, h('h2', {}, title), ...children);
}

function atLeast(least: number): (value: number) => string | undefined {
  return (value) => (value >= least ? undefined : `Enter ${least} or more.`);
}

export function designSection(state: DiagramState, change: Change): Section {
  const count = { log: true, integer: true };
  const entry = select({
    label: 'Given as',
    options: [
      { value: 'ratios', label: 'Ratios δ and ε' },
      { value: 'counts', label: 'Counts n, p and k' },
    ],
    ...bind(state, change, 'entry'),
  });
  const delta = slider({
    label: 'δ = n/p, rows per column',
    ...{ min: 0.01, max: 10, log: true },
    validate: (value) => (value > 0 ? undefined : 'δ must be above 0.'),
    ...bind(state, change, 'delta'),
  });
  const epsilon = slider({
    label: 'ε = k/p, share of signals',
    ...{ min: 0.001, max: 0.95, log: true },
    validate: (value) =>
      value > 0 && value < 1 ? undefined : 'ε must lie strictly between 0 and 1.',
    ...bind(state, change, 'epsilon'),
  });
  const n = slider({
    label: 'n, rows',
    ...{ ...count, min: 10, max: 100_000, validate: atLeast(1) },
    ...bind(state, change, 'n'),
  });
  const p = slider({
    label: 'p, columns',
    ...{ ...count, min: 10, max: 100_000, validate: atLeast(2) },
    ...bind(state, change, 'p'),
  });
  const k = slider({
    label: 'k, signals',
    ...{ ...count, min: 1, max: 10_000 },
    validate: (value) =>
      value >= 1 && value < p.value ? undefined : `k must lie between 1 and ${p.value - 1}.`,
    ...bind(state, change, 'k'),
  });
  const [ratios, counts] = [group(delta, epsilon), group(n, p, k)];

  return {
    element: titled('Design', entry.element, ratios, counts),
    show(next) {
      showValues({ entry, delta, epsilon, n, p, k }, next);
      ratios.hidden = next.entry !== 'ratios';
      counts.hidden = next.entry !== 'counts';
    },
  };
}

export function targetSection(state: DiagramState, change: Change): Section {
  const share = {
    min: 0.01,
    max: 1,
    step: 0.01,
    validate: (value: number) =>
      value > 0 && value <= 1 ? undefined : 'Enter a share above 0 and up to 1: 0.9 for 90%.',
  };
  const tpp = slider({ label: 'TPP of at least', ...share, ...bind(state, change, 'tpp') });
  const fdp = slider({ label: 'FDP of at most', ...share, ...bind(state, change, 'fdp') });
  const marksTarget = checkbox({
    label: 'Mark it on the plot',
    ...bind(state, change, 'marksTarget'),
  });
  return {
    element: titled('Target', group(tpp, fdp, marksTarget)),
    show: (next) => showValues({ tpp, fdp, marksTarget }, next),
  };
}

export function priorSection(state: DiagramState, change: Change): Section {
  const hasPrior = checkbox({
    label: 'Draw the path of my own effects',
    ...bind(state, change, 'hasPrior'),
  });
  const effects = textField({
    label: 'Values, or value:weight pairs',
    placeholder: '50:0.5, 0.1:0.5',
    ...bind(state, change, 'effects'),
  });
  const sigma = slider({
    label: 'σ, noise',
    ...{ min: 0, max: 5, step: 0.05, validate: atLeast(0) },
    ...bind(state, change, 'sigma'),
  });
  const columns = select({
    label: 'Columns',
    options: [
      { value: 'unit-norm', label: 'Unit norm, as in the paper' },
      { value: 'unit-variance', label: 'Entries of variance 1' },
    ],
    ...bind(state, change, 'columns'),
  });
  const scaleNote = h(
    'p',
    { class: 'muted' },
    'Columns have unit norm. Give n, p and k for other scales, and for the first false discovery.',
  );
  const details = group(effects, sigma, columns, { element: scaleNote });

  return {
    element: titled('Effects', hasPrior.element, details),
    show(next) {
      showValues({ hasPrior, effects, sigma, columns }, next);
      details.hidden = !next.hasPrior;
      columns.element.hidden = next.entry !== 'counts';
      scaleNote.hidden = next.entry === 'counts';
    },
  };
}
