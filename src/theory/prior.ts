import { InputError } from '../model/core/errors';
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory/theory';
import { checkRegime } from './regime';
import { fdpAtThreshold, risk, selectionRate } from './soft-threshold';

/**
 * A model as the formulas want it: columns of unit norm, weights that sum to 1, and effects and
 * noise in units of the largest of them, so that no square overflows.
 */
export interface ScaledPrior extends Regime {
  atoms: { size: number; share: number }[];
  sigma: number;
  /** What was divided out, in the response's units. */
  unit: number;
  columnNorm: number;
}

/** Thresholds reach √(δ/ε), and a double must still resolve small steps of them. */
const MOST_ROWS_FOR_A_SIGNAL = 1e18;
const SMALLEST_EPSILON = 1e-12;

function checkResolvable({ delta, epsilon }: Regime): void {
  if (epsilon < SMALLEST_EPSILON || delta / epsilon > MOST_ROWS_FOR_A_SIGNAL) {
    throw new InputError(
      `The curve of given effects needs ε of at least ${SMALLEST_EPSILON}, and δ/ε of at most ` +
        `${MOST_ROWS_FOR_A_SIGNAL.toExponential()}. Here δ = ${delta} and ε = ${epsilon}. ` +
        'Without effects, q* has no such limit.',
      { code: 'regime-out-of-range' },
    );
  }
}

export function scalePrior(model: PriorModel): ScaledPrior {
  checkRegime(model);
  checkResolvable(model);
  const { delta, epsilon, effects, columnNorm = 1 } = model;
  const sizes = effects.map(({ value }) => Math.abs(value) * columnNorm);
  const unit = Math.max(model.sigma, ...sizes);
  const heaviest = Math.max(...effects.map(({ weight }) => weight));
  const total = effects.reduce((sum, { weight }) => sum + weight / heaviest, 0);
  const atoms = effects.map(({ weight }, index) => ({
    size: sizes[index] / unit,
    share: weight / heaviest / total,
  }));
  return { delta, epsilon, atoms, sigma: model.sigma / unit, unit, columnNorm };
}

/** The effective noise when nothing is selected, and every signal acts as noise on the others. */
export function initialNoise({ delta, epsilon, atoms, sigma }: ScaledPrior): number {
  const meanSquare = atoms.reduce((sum, { size, share }) => sum + share * size * size, 0);
  return Math.hypot(sigma, Math.sqrt((epsilon * meanSquare) / delta));
}

/** E R(α, Π*∕τ): the signals' mean squared error, in units of τ². */
export function signalRisk({ atoms }: ScaledPrior, alpha: number, tau: number): number {
  let sum = 0;
  for (const { size, share } of atoms) {
    sum += share * risk(alpha, inNoiseUnits(size, tau));
  }
  return sum;
}

/** What a threshold of ατ selects from coefficients seen through normal noise of size τ. */
export function ratesAt(prior: ScaledPrior, alpha: number, tau: number): TradeoffPoint {
  let found = 0;
  let total = 0;
  for (const { size, share } of prior.atoms) {
    found += share * selectionRate(alpha, inNoiseUnits(size, tau));
    total += share;
  }
  // Dividing by the rounded total makes full power exactly 1.
  const tpp = Math.min(1, found / total);
  return { tpp, fdp: fdpAtThreshold(prior.epsilon, alpha, tpp) };
}

function inNoiseUnits(size: number, tau: number): number {
  return tau === 0 ? Infinity : size / tau;
}
