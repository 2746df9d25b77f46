/** The rules that choose one set of variables, and what they choose. */
import type { Marker } from '../figure/figure';

export interface SelectionRule {
  /** Its name in a table or a legend. */
  label: string;
  marker: Marker;
  /** For a legend, if the label will not do there. */
  legend?: string;
}

/** Tables, plots and measures all read this. A key starts its measures' names, as in `bicFdp`. */
export const RULES = {
  cvMin: { label: 'least error', marker: 'circle' },
  cv1se: { label: 'one-standard-error rule', marker: 'triangle' },
  aic: { label: 'AIC', marker: 'square' },
  bic: { label: 'BIC', marker: 'diamond' },
  ric: { label: 'RIC', marker: 'cross' },
  selected: { label: 'the target FDR', legend: 'its list at the target FDR', marker: 'circle' },
} satisfies Record<string, SelectionRule>;

export type RuleName = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as RuleName[];

/** These have a plot of their own, and are run only when something asks for them. */
export const CROSS_VALIDATION_RULES: RuleName[] = ['cvMin', 'cv1se'];

/** The variables that a rule chose. It needs no path. */
export interface Selection {
  rule: RuleName;
  /** Penalised columns only. */
  support: Int32Array;
  /** One for each column, if the rule ranks them: larger is chosen sooner. */
  scores?: Float64Array;
  /** The false discovery rate aimed at, if any. */
  level?: number;
  /** What ended the search while the rule's score was still falling, so that its choice is open. */
  cutBy?: 'budget' | 'max-size';
}
