/** The controls for the design, the target and the prior. */
import { button, checkbox, select, slider, textField, type Control } from '../shared/controls';
import { h, section } from '../shared/dom';
import { type Change, type Fields, isPriorSetAside, type Section } from './state';

type Controls = { [Key in keyof Fields]?: Control<Fields[Key]> };

/** A control's value, and what it does with a new one. */
function bind<Key extends keyof Fields>(
  fields: Fields,
  change: Change,
  key: Key,
): { value: Fields[Key]; onChange(value: Fields[Key]): void } {
  return { value: fields[key], onChange: (value) => change({ [key]: value }) };
}

function showValues(controls: Controls, fields: Fields): void {
  for (const [key, control] of Object.entries<Control<unknown>>(controls)) {
    control.value = fields[key as keyof Fields];
  }
}

function group(...controls: { element: HTMLElement }[]): HTMLElement {
  return h('div', { class: 'stack' }, ...controls.map(({ element }) => element));
}

function atLeast(least: number): (value: number) => string | undefined {
  return (value) => (value >= least ? undefined : `Enter ${least} or more.`);
}

export function designSection(fields: Fields, change: Change): Section {
  const count = { log: true, integer: true };
  const entry = select({
    label: 'Given as',
    options: [
      { value: 'ratios', label: 'Ratios δ and ε' },
      { value: 'counts', label: 'Counts n, p and k' },
    ],
    ...bind(fields, change, 'entry'),
  });
  const delta = slider({
    label: 'δ = n/p, rows per column',
    ...{ min: 0.01, max: 10, log: true },
    validate: (value) => (value > 0 ? undefined : 'δ must be above 0.'),
    ...bind(fields, change, 'delta'),
  });
  const epsilon = slider({
    label: 'ε = k/p, share of signals',
    ...{ min: 0.001, max: 0.95, log: true },
    validate: (value) =>
      value > 0 && value < 1 ? undefined : 'ε must lie strictly between 0 and 1.',
    ...bind(fields, change, 'epsilon'),
  });
  const n = slider({
    label: 'n, rows',
    ...{ ...count, min: 10, max: 100_000, validate: atLeast(1) },
    ...bind(fields, change, 'n'),
  });
  const p = slider({
    label: 'p, columns',
    ...{ ...count, min: 10, max: 100_000, validate: atLeast(2) },
    ...bind(fields, change, 'p'),
  });
  const k = slider({
    label: 'k, signals',
    ...{ ...count, min: 1, max: 10_000, validate: atLeast(1) },
    ...bind(fields, change, 'k'),
  });
  const [ratios, counts] = [group(delta, epsilon), group(n, p, k)];

  return {
    element: section('Design', entry.element, ratios, counts),
    show(next) {
      showValues({ entry, delta, epsilon, n, p, k }, next);
      ratios.hidden = next.entry !== 'ratios';
      counts.hidden = next.entry !== 'counts';
    },
  };
}

export function targetSection(fields: Fields, change: Change): Section {
  const share = {
    min: 0.01,
    max: 1,
    step: 0.01,
    validate: (value: number) =>
      value > 0 && value <= 1 ? undefined : 'Enter a share above 0 and up to 1: 0.9 for 90%.',
  };
  const tpp = slider({ label: 'TPP of at least', ...share, ...bind(fields, change, 'tpp') });
  const fdp = slider({ label: 'FDP of at most', ...share, ...bind(fields, change, 'fdp') });
  const marksTarget = checkbox({
    label: 'Mark it on the plot',
    ...bind(fields, change, 'marksTarget'),
  });
  return {
    element: section('Target', group(tpp, fdp, marksTarget)),
    show: (next) => showValues({ tpp, fdp, marksTarget }, next),
  };
}

/** Without weights, nothing tells a decimal comma from one between two effects. */
function objectionToComma(text: string): string | undefined {
  return /\d,\d/.test(text) && !text.includes(':')
    ? 'Write 2.5 for one effect, or 2, 5 with a space for two.'
    : undefined;
}

export function priorSection(fields: Fields, change: Change): Section {
  const hasPrior = checkbox({
    label: 'Draw the path of my own effects',
    ...bind(fields, change, 'hasPrior'),
  });
  const effects = textField({
    label: 'Values, or value:weight pairs',
    placeholder: '50:0.5, 0.1:0.5',
    validate: objectionToComma,
    ...bind(fields, change, 'effects'),
  });
  const sigma = slider({
    label: 'σ, noise',
    ...{ min: 0, max: 5, step: 0.05, validate: atLeast(0) },
    ...bind(fields, change, 'sigma'),
  });
  const columns = select({
    label: 'Columns',
    options: [
      { value: 'unit-norm', label: 'Unit norm, as in the paper' },
      { value: 'unit-variance', label: 'Entries of variance 1' },
    ],
    ...bind(fields, change, 'columns'),
  });
  const setAside = h(
    'div',
    { class: 'set-aside', role: 'status' },
    h('p', {}, 'These effects are set aside: with entries of variance 1 their strength needs n.'),
    button('Give Counts', () => change({ entry: 'counts' })),
  );
  const details = group(effects, sigma, columns, { element: setAside });

  return {
    element: section('Effects', hasPrior.element, details),
    show(next) {
      showValues({ hasPrior, effects, sigma, columns }, next);
      details.hidden = !next.hasPrior;
      setAside.hidden = !isPriorSetAside(next);
    },
  };
}
