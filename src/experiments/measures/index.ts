/**
 * The table of measures. A measure is a number for each replicate, kept in `run.records` under its
 * name and read by `summaryOf`. Tables and plots name measures, and the run then computes them.
 */
import * as z from 'zod';
import { formatNumber } from '../../model/core/format';
import { CROSS_VALIDATION_RULES, RULE_NAMES, RULES, type RuleName } from '../../model/path/rules';
import { METHODS, type MethodSpec } from '../methods';
import type { Demand, DrawQuestion } from '../run/prepared-setting';
import { suggestion } from '../spec/issue';
import {
  columnsObstacle,
  hasIndependentColumns,
  type Setting,
  usesGramSampler,
} from '../spec/setting';
import {
  COUNTS,
  measureName,
  type Place,
  QUANTITIES,
  type Quantity,
  type QuantityName,
} from './quantities';

export interface Measure extends Quantity {
  /** With its argument written in the shortest way, as `run.records` has it. */
  name: string;
  /** The label in two parts, such as "FDP" and "at TPP 0.8", for a heading of two rows. */
  heading: { what: string; where: string };
  /** What a run must do to have it. */
  demand: Demand;
  appliesTo(method: MethodSpec): boolean;
  /** What a method must have for that, in words that follow "a method". */
  needs: string;
  /** Why a setting cannot give it, in words that follow its name. */
  obstacle(setting: Setting): string | undefined;
}

/** Where on a path the model is taken. */
type Source = Pick<Measure, 'demand'> &
  Partial<Pick<Measure, 'appliesTo' | 'needs' | 'obstacle' | 'isAboutSignals'>> & {
    where?: string;
  };

interface Entry {
  quantity: Quantity;
  /** The number after the colon, if the name takes one. */
  argument?: { accepts(value: number): boolean; words: string; example: number };
  source(value: number): Source;
}

export function hasLambda({ name }: MethodSpec): boolean {
  return METHODS[name].shape !== 'sizes';
}

const WITH_LAMBDA = { appliesTo: hasLambda, needs: 'with a λ, such as "lasso"' };

export function validationObstacle({ design, folds }: Setting): string | undefined {
  if (usesGramSampler({ design })) {
    return 'needs rows to hold out. Use "sampling": "matrix"';
  }
  return design.kind !== 'file' && design.n < folds ? 'needs "folds" to be at most n' : undefined;
}

function matrixObstacle(setting: Setting): string | undefined {
  return usesGramSampler(setting) ? 'needs X. Use "sampling": "matrix"' : undefined;
}

function plainEntry(quantity: Quantity, source: Source): Entry {
  return { quantity, source: () => source };
}

const TO_FULL_POWER: Source = { demand: { readsTo: 'full-power' } };

const OF_THE_PATH: Record<string, Entry> = {
  signalsBeforeFirstFalse: plainEntry(
    { label: 'Signals', unit: 'count' },
    { where: 'before first false', demand: { readsTo: 'first-false' } },
  ),
  fdpAtFullPower: plainEntry(QUANTITIES.fdp, {
    ...TO_FULL_POWER,
    where: 'at full power',
    isAboutSignals: true,
  }),
  perfectRecovery: plainEntry(
    { label: 'Perfect recovery', phrase: 'the rate of perfect recovery', unit: 'share' },
    TO_FULL_POWER,
  ),
  basisPursuit: plainEntry(
    { label: 'Basis pursuit succeeds', phrase: 'the success rate of basis pursuit', unit: 'share' },
    {
      demand: { readsTo: 'full-power', basisPursuit: true },
      appliesTo: ({ name }) => name === 'lasso',
      needs: 'that is "lasso"',
      obstacle: ({ sigma, response }) =>
        sigma === 0 && response === 'linear' ? undefined : 'needs "sigma": 0',
    },
  ),
  signals: plainEntry({ label: 'Signals', unit: 'count' }, { demand: {} }),
  signalVariance: plainEntry(
    { label: '$\\|X\\beta\\|^2/n$', unit: 'amount' },
    {
      demand: {},
      obstacle: (setting) =>
        hasIndependentColumns(setting) ? 'is kept only for correlated columns' : undefined,
    },
  ),
};

const ALL_QUANTITIES = Object.keys(QUANTITIES) as QuantityName[];

/** Where a rule's own label does not read well after "at". */
const RULE_PLACES: Partial<Record<RuleName, string>> = {
  cvMin: 'at CV $\\lambda_{\\mathrm{min}}$',
  cv1se: 'at CV $\\lambda_{\\mathrm{1se}}$',
  selected: 'of the selection',
};

function ruleSource(rule: RuleName): Source {
  const where = RULE_PLACES[rule] ?? `at ${RULES[rule].label}`;
  if (CROSS_VALIDATION_RULES.includes(rule)) {
    const demand = { crossValidation: true };
    return { ...WITH_LAMBDA, where, demand, obstacle: validationObstacle };
  }
  return rule === 'selected'
    ? {
        where,
        demand: {},
        appliesTo: (method) => 'fdr' in method || 'path' in method,
        needs: 'that selects, such as "knockoffs"',
      }
    : { where, demand: {}, appliesTo: ({ name }) => name === 'l0', needs: 'that is "l0"' };
}

function ruleEntries(rule: RuleName): [string, Entry][] {
  const quantities = CROSS_VALIDATION_RULES.includes(rule) ? ALL_QUANTITIES : COUNTS;
  return quantities.map((quantity) => [
    measureName(quantity, rule),
    plainEntry(QUANTITIES[quantity], ruleSource(rule)),
  ]);
}

interface PlaceKind extends Omit<Source, 'demand' | 'where'> {
  quantities: readonly QuantityName[];
  argument: NonNullable<Entry['argument']>;
  where(value: string): string;
  readsTo?: Demand['readsTo'];
}

const PLACES: Record<Place['at'], PlaceKind> = {
  Tpp: {
    quantities: ['fdp', 'false'],
    argument: {
      accepts: (tpp) => tpp > 0 && tpp <= 1,
      words: 'a TPP above 0 and at most 1',
      example: 0.8,
    },
    where: (tpp) => `at TPP ${tpp}`,
    readsTo: 'full-power',
    isAboutSignals: true,
  },
  Fdp: {
    quantities: ['tpp', 'true'],
    argument: {
      accepts: (fdp) => fdp >= 0 && fdp < 1,
      words: 'an FDP from 0 to below 1',
      example: 0.1,
    },
    where: (fdp) => `at FDP ${fdp}`,
    readsTo: 'full-power',
  },
  Lambda: {
    ...WITH_LAMBDA,
    quantities: ALL_QUANTITIES,
    argument: {
      accepts: isSizeable,
      words: 'a λ on the sum scale, from 1e-30 to 1e30',
      example: 2.5,
    },
    where: (lambda) => `at $\\lambda$ = ${lambda}`,
    obstacle: matrixObstacle,
  },
  ScaledLambda: {
    ...WITH_LAMBDA,
    quantities: ALL_QUANTITIES,
    argument: {
      accepts: isSizeable,
      words: 'the A of λ = Aσ‖x‖√(log p), from 1e-30 to 1e30',
      example: 2,
    },
    where: (factor) => `at $A$ = ${factor}`,
    obstacle: (setting) =>
      setting.sigma === 0 ? 'needs a linear response with noise' : matrixObstacle(setting),
  },
};

function isSizeable(value: number): boolean {
  return value >= 1e-30 && value <= 1e30;
}

function placeEntries(at: Place['at']): [string, Entry][] {
  const { quantities, argument, where, readsTo, ...rest } = PLACES[at];
  const source = (value: number): Source => ({
    ...rest,
    where: where(formatNumber(value, 10)),
    demand: { readsTo, places: [{ at, value }] },
  });
  return quantities.map((quantity) => [
    `${quantity}At${at}`,
    { quantity: QUANTITIES[quantity], argument, source },
  ]);
}

function linearObstacle(setting: Setting): string | undefined {
  return setting.response === 'linear' ? matrixObstacle(setting) : 'needs a linear response';
}

/** What Theorem 2 of the notes assumes. A file's columns have equal norms unless penalties change them. */
function theoremObstacle(setting: Setting): string | undefined {
  const { design, sigma, noise } = setting;
  if (sigma === 0 || noise) {
    return 'needs a linear response with Gaussian noise';
  }
  const hasEqualNorms =
    design.kind === 'file'
      ? !design.source.penaltyFactors && !design.source.unpenalized
      : design.kind === 'rademacher';
  return hasEqualNorms
    ? undefined
    : 'needs columns of equal norm: a "rademacher" design, or a "file" without penalties';
}

interface DrawKind extends Pick<Entry, 'quantity' | 'argument'>, Pick<Measure, 'obstacle'> {
  where?(value: string): string;
}

/** The two papers' conditions and bounds. They are about the Lasso, so its runs keep them. */
const OF_THE_DRAW: Record<DrawQuestion['of'], DrawKind> = {
  irrepresentable: {
    quantity: {
      label: 'Irrepresentable condition holds',
      phrase: 'the share of draws that meet the irrepresentable condition',
      unit: 'share',
    },
    obstacle: matrixObstacle,
  },
  oraclePredictionError: {
    quantity: {
      ...QUANTITIES.predictionError,
      label: 'Oracle’s prediction error',
      phrase: 'the oracle’s prediction error',
      definition: 'The oracle is least squares on the true signals.',
    },
    obstacle: linearObstacle,
  },
  theoremBound: {
    quantity: {
      label: 'Theorem 2’s bound',
      phrase: 'Theorem 2’s bound',
      definition:
        'Theorem 2’s bound is $25\\lambda^2 k/\\phi^2$ at $\\lambda = A\\sigma(\\log p/n)^{1/2}$, and is known only where $\\phi^2 > 0$ is proved.',
      unit: 'amount',
    },
    argument: {
      accepts: (factor) => factor * factor > 8 && isSizeable(factor),
      words: 'an A above 2√2, below which the theorem promises nothing',
      example: 4,
    },
    where: PLACES.ScaledLambda.where,
    obstacle: theoremObstacle,
  },
  nullsPastLambda: {
    quantity: { label: 'Nulls past $\\pm\\lambda$', unit: 'count', isAboutSignals: true },
    argument: { ...PLACES.Tpp.argument, example: 0.5 },
    where: PLACES.Tpp.where,
    obstacle: (setting) => columnsObstacle(setting) ?? linearObstacle(setting),
  },
};

function drawEntry(of: DrawQuestion['of']): [string, Entry] {
  const { quantity, argument, where, obstacle } = OF_THE_DRAW[of];
  const source = (value: number): Source => ({
    where: where?.(formatNumber(value, 10)),
    // No path is read, and this lets the Lasso's own stop as early as it can.
    demand: { readsTo: 'first-false', ofDraw: [argument ? { of, value } : { of }] },
    appliesTo: ({ name }) => name === 'lasso',
    needs: 'that is "lasso"',
    obstacle,
  });
  return [of, { quantity, argument, source }];
}

/** By their names, up to any colon. */
const MEASURES = new Map<string, Entry>([
  ...Object.entries(OF_THE_PATH),
  ...(Object.keys(PLACES) as Place['at'][]).flatMap(placeEntries),
  ...RULE_NAMES.flatMap(ruleEntries),
  ...(Object.keys(OF_THE_DRAW) as DrawQuestion['of'][]).map(drawEntry),
]);

/** Every measure, with an example of any argument. */
const EXAMPLES = [...MEASURES].map(([stem, { argument }]) =>
  argument ? `${stem}:${argument.example}` : stem,
);

const DECIMAL = /^\s*(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** The measure, or what is wrong with its name. */
function lookUp(name: string): Measure | string {
  const [stem, ...given] = name.split(':');
  const entry = MEASURES.get(stem);
  if (!entry) {
    const near = suggestion(stem, [...MEASURES.keys()]);
    const usual = ' Try "fdpAtTpp:0.8", "tppAtFdp:0.1", "cvMinFdp" or "cvMinPredictionError".';
    return `There is no measure "${stem}".${near.endsWith('?') ? near : usual}`;
  }
  const { quantity, argument } = entry;
  const value = DECIMAL.test(given.join(':')) ? Number(given[0]) : NaN;
  if (argument && !argument.accepts(value)) {
    return `After a colon, "${stem}" needs ${argument.words}, as in "${stem}:${argument.example}".`;
  }
  if (!argument && given.length > 0) {
    return `"${stem}" takes no number. Remove the colon and what follows it.`;
  }
  const { where = '', ...source } = entry.source(value);
  return {
    appliesTo: () => true,
    needs: 'with a path',
    obstacle: () => undefined,
    ...quantity,
    ...source,
    name: argument ? `${stem}:${value}` : stem,
    label: `${quantity.label} ${where}`.trim(),
    heading: { what: quantity.label, where },
  };
}

/** The name must have passed `measureSchema`, or be one that a run records. */
export function measureOf(name: string): Measure {
  const measure = lookUp(name);
  if (typeof measure === 'string') {
    throw new Error(measure);
  }
  return measure;
}

/** A measure as a file names it. It comes out as `run.records` spells it. */
export const measureSchema = z
  .string()
  .superRefine((name, context) => {
    const message = lookUp(name);
    if (typeof message === 'string') {
      context.addIssue({ code: 'custom', message });
    }
  })
  .meta({ examples: EXAMPLES })
  .transform((name) => measureOf(name).name);
