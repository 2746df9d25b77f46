/** What can be said of one model, and the places on a path where a model is taken. */
import type { Measures } from '../../model/experiment/result';
import type { RuleName } from '../../model/path/rules';

export interface Quantity {
  /** With mathematics between dollar signs. */
  label: string;
  /** Its name within a sentence, where the label will not do. */
  phrase?: string;
  /** A sentence for captions, where the label leaves open what it is. */
  definition?: string;
  /** A share lies between 0 and 1. An amount has the units of the data. */
  unit: 'count' | 'share' | 'amount';
  /** Less is better, so a lower bound on it would flatter a method. */
  isLoss?: true;
  /** A draw without signals has nothing to say about it. */
  isAboutSignals?: true;
  /** What a reader must be told, by the form of the response that a method was fitted to. */
  caveats?: { binary?: string; centred?: string };
}

const OF_PROBABILITIES =
  'With a binary response, prediction error is the mean squared error of the probabilities.';

export const QUANTITIES = {
  tpp: { label: 'TPP', unit: 'share', isAboutSignals: true },
  fdp: { label: 'FDP', unit: 'share', isLoss: true },
  true: { label: 'True discoveries', unit: 'count' },
  false: { label: 'False discoveries', unit: 'count', isLoss: true },
  size: { label: 'Model size', unit: 'count', isLoss: true },
  predictionError: {
    label: 'Prediction error',
    unit: 'amount',
    isLoss: true,
    caveats: { binary: OF_PROBABILITIES, centred: OF_PROBABILITIES },
  },
  l1Error: {
    label: '$\\ell_1$ error',
    unit: 'amount',
    isLoss: true,
    caveats: {
      centred:
        'A linear fit to a binary response does not estimate $\\beta$, so it has no $\\ell_1$ error.',
    },
  },
} satisfies Record<string, Quantity>;

export type QuantityName = keyof typeof QUANTITIES;

/** What a support alone decides. */
export const COUNTS = ['tpp', 'fdp', 'true', 'false', 'size'] as const;
export type Counts = Record<(typeof COUNTS)[number], number>;

/** A place on a path that a number states. */
export interface Place {
  at: 'Tpp' | 'Fdp' | 'Lambda' | 'ScaledLambda';
  value: number;
}

/** `cvMinFdp` for a rule's choice, and `fdpAtTpp:0.8` for a stated place. */
export function measureName(quantity: string, where: RuleName | Place): string {
  return typeof where === 'string'
    ? `${where}${quantity[0].toUpperCase()}${quantity.slice(1)}`
    : `${quantity}At${where.at}:${where.value}`;
}

/** One model's quantities, by the names of their measures. */
export function measuresAt<Value = Measures[string]>(
  where: RuleName | Place,
  quantities: Partial<Record<QuantityName, Value>>,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(quantities).map(([quantity, value]) => [measureName(quantity, where), value]),
  );
}

/** Equations 2.1 and 2.2 of the paper, for a model of `size` variables that has found some of k. */
export function countsOf(found: number, size: number, k: number): Counts {
  return {
    tpp: found / Math.max(k, 1),
    fdp: (size - found) / Math.max(size, 1),
    true: found,
    false: size - found,
    size,
  };
}
