/** All that the user has chosen, and nothing that follows from it. */
import { type DiagramQuestion, MOST_PINS, type Pin } from '../../src/model/protocol/diagram';
import type { Counts, ScenarioOptions } from '../../src/model/theory/scenario';
import type { Regime } from '../../src/model/theory/theory';

export interface DiagramState {
  /** Which of the two sets of sliders is on show. */
  entry: 'ratios' | 'counts';
  /** The counts last given. */
  counts: Counts;
  /** Ratios given since. The sliders of the other kind show what follows from the newer set. */
  ratios?: Regime;
  hasPrior: boolean;
  effects: string;
  sigma: number;
  columns: 'unit-norm' | 'unit-variance';
  tpp: number;
  fdp: number;
  marksTarget: boolean;
  fitted: boolean;
  pins: Pin[];
}

/** The left panel of the paper's Figure 3. */
export const FIRST_STATE: DiagramState = {
  entry: 'ratios',
  counts: { n: 500, p: 1000, k: 150 },
  hasPrior: false,
  effects: '8',
  sigma: 1,
  columns: 'unit-norm',
  tpp: 0.8,
  fdp: 0.1,
  marksTarget: true,
  fitted: false,
  pins: [],
};

/** What the controls show: a value for each. */
export type Fields = Omit<DiagramState, 'counts' | 'ratios'> & Counts & Regime;

export type Change = (changes: Partial<Fields>) => void;

/** A group of controls, which shows the values it is given and reports changes. */
export interface Section {
  element: HTMLElement;
  show(fields: Fields): void;
}

/** At the p last given, or a larger one if that would leave no row, no signal or no null. */
function countsFor({ delta, epsilon }: Regime, given: number): Counts {
  const least = Math.round(1 / Math.min(delta, epsilon, 1 - epsilon));
  const p = Math.max(given, least);
  return { n: Math.round(delta * p), p, k: Math.round(epsilon * p) };
}

export function fieldsOf({ counts, ratios, ...others }: DiagramState): Fields {
  return ratios
    ? { ...others, ...ratios, ...countsFor(ratios, counts.p) }
    : { ...others, ...counts, delta: counts.n / counts.p, epsilon: counts.k / counts.p };
}

export function changed(state: DiagramState, changes: Partial<Fields>): DiagramState {
  const { n, p, k, delta, epsilon, ...others } = { ...fieldsOf(state), ...changes };
  if ('delta' in changes || 'epsilon' in changes) {
    return { ...state, ...others, ratios: { delta, epsilon } };
  }
  if ('n' in changes || 'p' in changes || 'k' in changes) {
    return { ...others, counts: { n, p, k } };
  }
  return { ...state, ...others };
}

/** Effects on entries of variance 1 grow with √n, so ratios alone cannot say what they are. */
export function isPriorSetAside({ hasPrior, entry, columns }: Fields): boolean {
  return hasPrior && entry === 'ratios' && columns === 'unit-variance';
}

export function scenarioOf(fields: Fields): ScenarioOptions {
  const { entry, delta, epsilon, n, p, k, effects, sigma, columns } = fields;
  const prior = { effects, sigma, ...(columns === 'unit-variance' && { variance: 1 }) };
  return {
    ...(entry === 'ratios' ? { delta, epsilon } : { n, p, k }),
    ...(fields.hasPrior && !isPriorSetAside(fields) && prior),
  };
}

export function questionOf(state: DiagramState): DiagramQuestion {
  const { pins, tpp, fdp, marksTarget, fitted } = state;
  return {
    scenario: scenarioOf(fieldsOf(state)),
    pins,
    target: { tpp, fdp },
    hideTarget: !marksTarget,
    fitted,
  };
}

/** Why this scenario cannot be pinned, if it cannot. */
export function objectionToPin(pins: Pin[], scenario: ScenarioOptions): string | undefined {
  if (pins.some((pin) => JSON.stringify(pin.scenario) === JSON.stringify(scenario))) {
    return 'This curve is pinned. Now change the design or the effects.';
  }
  return pins.length >= MOST_PINS
    ? `${MOST_PINS} curves are pinned. Remove one to pin another.`
    : undefined;
}

/** The new pin takes the lowest number that is free, so the others keep their names and looks. */
export function withPin(pins: Pin[], scenario: ScenarioOptions): Pin[] {
  let number = 1;
  while (pins.some((pin) => pin.number === number)) {
    number++;
  }
  return [...pins, { number, scenario }].sort((a, b) => a.number - b.number);
}
