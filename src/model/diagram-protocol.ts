import type { Figure } from './figure';
import type { TradeoffPoint } from './theory';
import type { SettingOptions } from './theory-setting';

/** The palette's first two slots are the prior's curve and too like the unreachable region. */
const FIRST_PIN_COLOUR = 2;
export const MOST_PINS = 5;

export function pinColour(index: number): number {
  return FIRST_PIN_COLOUR + index;
}

export interface DiagramQuestion {
  setting: SettingOptions;
  pins: SettingOptions[];
  target: TradeoffPoint;
  hideTarget?: boolean;
  /** Ends the FDP axis just above the curves, not at 1. */
  fitted: boolean;
}

/** One labelled answer. */
export interface Fact {
  label: string;
  value: string;
  /** What it assumes, or why there is no number. */
  note?: string;
}

export interface DiagramAnswer {
  headline: string;
  /** Whether q* allows the target. */
  possible: boolean;
  verdict: string;
  phase: string;
  /** None without a prior. */
  priorFacts: Fact[];
  pinLabels: string[];
  figures: Figure[];
}

/** The answers to the planning questions: in the best case, and for the user's prior if any. */
export interface PlanTable {
  headers: string[];
  rows: string[][];
  note: string;
}

/** Which experiment to make of the diagram: what it shows, or the prior that attains q*. */
export type DiagramExperiment = 'current' | 'attaining';

export interface DiagramProtocol {
  requests: {
    diagram(question: DiagramQuestion): DiagramAnswer;
    plan(question: DiagramQuestion): PlanTable;
    /** The curves' values at one TPP. */
    reading(params: { question: DiagramQuestion; tpp: number }): Fact[];
    openExperiment(params: { question: DiagramQuestion; kind: DiagramExperiment }): void;
  };
  events: object;
}
