import type { Figure } from '../figure/figure';
import type { TradeoffPoint } from '../theory/theory';
import type { Scenario, ScenarioOptions } from '../theory/scenario';

export const MOST_PINS = 5;

/** A setting that stays on the diagram while the controls move on. */
export interface Pin<Setting = ScenarioOptions> {
  /** From 1 to `MOST_PINS`. It gives the pin its looks. */
  number: number;
  /** As typed: mathematics is between dollar signs. */
  name?: string;
  scenario: Setting;
}

export type ResolvedPin = Pin<Scenario>;

export function pinName({ number, name }: Pick<Pin, 'number' | 'name'>): string {
  return name ?? `Pin ${number}`;
}

export interface DiagramQuestion {
  scenario: ScenarioOptions;
  pins: Pin[];
  target: TradeoffPoint;
  hideTarget?: boolean;
  /** Ends the FDP axis just above the curves, not at 1. */
  fitted: boolean;
}

export type PlanQuestion = Pick<DiagramQuestion, 'scenario' | 'target'>;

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
    plan(question: PlanQuestion): PlanTable;
    /** The curves' values at one TPP. */
    reading(params: { question: DiagramQuestion; tpp: number }): Fact[];
    /** Says how the experiment departs from the diagram, if it must. */
    openExperiment(params: { question: DiagramQuestion; kind: DiagramExperiment }): string;
  };
  events: object;
}
