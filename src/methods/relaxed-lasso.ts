import * as z from 'zod';
import type { Ending, FitContext, Step, Steps, SupportRefit } from '../solvers/estimator';
import { knotSteps, uncertifiedNotice } from '../solvers/lasso';
import type { Problem } from '../solvers/problem';
import { TIE } from '../solvers/tolerances';
import { defineMethod } from './method';
import { Refit } from './shared/refit';

/** glmnet's. */
const GAMMAS = [0, 0.25, 0.5, 0.75, 1];

/**
 * γ · Lasso(λ) + (1 − γ) · least squares on the support of Lasso(λ). The steps are the Lasso's own
 * knots, and the refit changes only there, so the path is exact at every λ and γ.
 */
export const relaxedLasso = defineMethod({
  label: 'Relaxed Lasso',
  summary: 'The Lasso’s variables, with coefficients blended towards their least-squares refit.',
  shape: 'knots',
  options: z.strictObject({
    gamma: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe(
        'The Lasso’s share of the blend: 0 is the refit, 1 the Lasso. Default: chosen by cross-validation, or else 0.',
      ),
  }),
  gammasOf: ({ gamma }) => (gamma === undefined ? GAMMAS : [gamma]),

  *steps(context): Steps {
    const problem = context.prepare();
    const refitter = new Refitter(context, problem);
    const { refits } = refitter;
    const knots = knotSteps(context, problem);
    let next = knots.next();
    while (!next.done) {
      const knot = next.value;
      const fit = knot.fit();
      yield { ...knot, fit: () => fit, refits };
      next = knots.next();
      const lambda = knot.lambda ?? 0;
      const isCertified =
        !isWanted(context, lambda, next.value.lambda ?? 0) ||
        (refitter.follow(knot) && (!next.done || refitter.finish(knot, next.value)));
      if (!isCertified) {
        context.notices.push(uncertifiedNotice(context, lambda));
        return { lambda, reason: 'uncertified', fit, refits };
      }
    }
    return { ...next.value, refits };
  },
});

/** A fold or a replicate is read only at the λ that it was asked for, so it refits nowhere else. */
function isWanted({ isOneOfMany, lambdas }: FitContext, upper: number, lower: number): boolean {
  const isBetween = (lambda: number): boolean =>
    lambda <= upper * (1 + TIE) && lambda >= lower * (1 - TIE);
  return !isOneOfMany || lambdas.some(isBetween);
}

/** Keeps one Cholesky factor in step with the support: O(nk) for each column that comes or goes. */
class Refitter {
  readonly refits: SupportRefit[] = [];
  private readonly refit: Refit;
  private readonly capacity: number;

  constructor(
    context: FitContext,
    private readonly problem: Problem,
  ) {
    this.capacity = Math.min(problem.n, problem.p);
    this.refit = new Refit(context, problem.design, this.capacity);
  }

  /** Adds the refits that start at a knot. False if one cannot be certified. */
  follow({ lambda, support, change }: Step): boolean {
    const { entered = [], left = [] } = change ?? {};
    // At the knot itself, those that leave are zero already, and those that enter are zero still.
    const staying = [...support].filter((j) => !entered.includes(j));
    const changesAtKnot = left.length > 0 || entered.length === 0;
    return (
      (!changesAtKnot || this.add(lambda, false, staying)) &&
      (entered.length === 0 || this.add(lambda, true, [...support]))
    );
  }

  /** Likewise for the end of the path, where variables of the last knot may just reach zero. */
  finish({ support }: Step, { lambda, fit }: Ending): boolean {
    const { columns, values = [] } = fit?.coefficients ?? {};
    const nonzero = new Set(columns?.filter((_, k) => values[k] !== 0));
    const staying = [...support].filter((j) => nonzero.has(j));
    return staying.length === support.length || this.add(lambda, false, staying);
  }

  private add(lambda: number | null, isBelow: boolean, columns: number[]): boolean {
    if (columns.length > this.capacity) {
      return false;
    }
    this.refit.select(columns);
    const estimates = this.refit.solveCertified();
    if (estimates) {
      this.refits.push({
        lambda: lambda ?? 0,
        isBelow,
        fit: this.problem.unscale(estimates, true),
      });
    }
    return estimates !== undefined;
  }
}
