/** All that the user has chosen. It is kept across window reloads. */
import type { DiagramQuestion } from '../../src/model/diagram-protocol';
import type { SettingOptions } from '../../src/model/theory-setting';

export interface DiagramState {
  /** Which of the two sets of sliders is in charge. */
  entry: 'ratios' | 'counts';
  delta: number;
  epsilon: number;
  n: number;
  p: number;
  k: number;
  hasPrior: boolean;
  effects: string;
  sigma: number;
  columns: 'unit-norm' | 'unit-variance';
  tpp: number;
  fdp: number;
  marksTarget: boolean;
  fitted: boolean;
  pins: SettingOptions[];
}

/** The left panel of the paper's Figure 3. */
export const FIRST_STATE: DiagramState = {
  entry: 'ratios',
  delta: 0.5,
  epsilon: 0.15,
  n: 500,
  p: 1000,
  k: 150,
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

export type Change = (changes: Partial<DiagramState>) => void;

/** A group of controls, which shows the state it is given and reports changes. */
export interface Section {
  element: HTMLElement;
  show(state: DiagramState): void;
}

/** The state after a change, with the sliders that are not in charge following those that are. */
export function changed(state: DiagramState, changes: Partial<DiagramState>): DiagramState {
  const next = { ...state, ...changes };
  const { p } = next;
  if (next.entry === 'ratios') {
    const k = Math.min(p - 1, Math.max(1, Math.round(next.epsilon * p)));
    return { ...next, n: Math.max(1, Math.round(next.delta * p)), k };
  }
  const k = Math.min(next.k, p - 1);
  return { ...next, k, delta: next.n / p, epsilon: k / p };
}

export function settingOf(state: DiagramState): SettingOptions {
  const { entry, delta, epsilon, n, p, k, effects, sigma } = state;
  const isStandardised = entry === 'counts' && state.columns === 'unit-variance';
  return {
    ...(entry === 'ratios' ? { delta, epsilon } : { n, p, k }),
    ...(state.hasPrior && { effects, sigma, ...(isStandardised && { variance: 1 }) }),
  };
}

export function questionOf(state: DiagramState): DiagramQuestion {
  const { pins, tpp, fdp, marksTarget, fitted } = state;
  return {
    setting: settingOf(state),
    pins,
    target: { tpp, fdp },
    hideTarget: !marksTarget,
    fitted,
  };
}
