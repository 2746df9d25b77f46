import * as z from 'zod';
import type { Effect } from './prior';

export const deltaSchema = z
  .number({ error: 'δ = n/p must be a finite number above 0.' })
  .positive()
  .describe('δ = n/p, the rows for each column. Above 0.');

export const epsilonSchema = z
  .number({ error: 'ε = k/p must lie strictly between 0 and 1.' })
  .gt(0)
  .lt(1)
  .describe('ε = k/p, the share of the columns that are signals. Strictly between 0 and 1.');

export const sigmaSchema = z
  .number({ error: 'σ must be a finite number, 0 or above.' })
  .min(0)
  .describe('σ, the standard deviation of the noise. 0 means no noise.');

export const regimeSchema = z.strictObject({ delta: deltaSchema, epsilon: epsilonSchema });

/** The limit in which n, p and k grow together. */
export type Regime = z.output<typeof regimeSchema>;

/** All that decides the Lasso's path in that limit. */
export interface PriorModel extends Regime {
  effects: readonly Effect[];
  sigma: number;
  /** √(n · variance of the design's entries). The default, 1, is the paper's scale. */
  columnNorm?: number;
}

export interface TradeoffPoint {
  tpp: number;
  fdp: number;
}

/** A fixed point of state evolution: the Lasso at one λ. */
export interface PriorPoint extends TradeoffPoint {
  /** The threshold, in units of τ. */
  alpha: number;
  /** The effective noise: σ and the noise of shrinkage together. */
  tau: number;
  /** On the sum scale. */
  lambda: number;
  /** The mean squared error for each coefficient. */
  mse: number;
}
