/**
 * Stability selection (Meinshausen and Bühlmann 2010) on complementary pairs (Shah and Samworth
 * 2013). A draw splits the rows in two, and takes the first variables of the Lasso path on each half.
 */
import { InputError } from '../../model/core/errors';
import { countOf, formatCount } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import { indices } from '../../numerics/symmetric';
import type { Design } from '../../solvers/design';
import { solvePath } from '../../solvers/path';
import { prepareProblem } from '../../solvers/problem';
import { type Candidates, regressionWith } from '../candidates';
import type { Procedure } from '../procedure';

/** The first `count` columns to enter, with their signs as they do. */
export function firstToEnter(design: Design, count: number, monitor: Monitor): Map<number, number> {
  const taken = new Map<number, number>();
  solvePath(design, {
    monitor: () => monitor(),
    stop({ entered, coefficients, signs }) {
      for (const column of entered) {
        if (taken.size < count && !taken.has(column)) {
          taken.set(column, signs[coefficients.columns.lastIndexOf(column)]);
        }
      }
      return taken.size === count;
    },
  });
  return taken;
}

/** The most variables that a half can hold. */
function roomInHalf({ n, p, dimensions }: Candidates): number {
  return Math.min(p, Math.floor(n / 2) - (n - dimensions));
}

export const stability: Procedure<{ perHalf: number }> = {
  /** The bound is then 0.5 of a variable at a cutoff of 0.9. */
  defaults(candidates) {
    const { n, p } = candidates;
    const most = Math.min(Math.floor(n / 4), roomInHalf(candidates));
    return { perHalf: Math.max(1, Math.min(Math.round(Math.sqrt(0.4 * p)), most)) };
  },

  setUp({ spec: { perHalf = 1 }, candidates }) {
    const room = Math.max(0, roomInHalf(candidates));
    if (perHalf > room) {
      throw new InputError(
        `Stability selection cannot take ${countOf(perHalf, 'variable')} from each half of these ` +
          `data: a half has room for ${formatCount(room)}.`,
        { code: 'too-few-rows' },
      );
    }
    return { perHalf };
  },

  draw({ perHalf }, { candidates, y, random }, monitor) {
    const { n, p, x } = candidates;
    const rows = indices(n);
    random.shuffle(rows);
    // Columns may tie within a half, and the solver then takes the earliest.
    const order = indices(p);
    random.shuffle(order);
    const { data, settings } = regressionWith(candidates, p, y);
    order.forEach((j, place) => data.x.set(x.subarray(j * n, (j + 1) * n), place * n));

    const size = Math.floor(n / 2);
    const halves = [rows.slice(0, size), rows.slice(size, 2 * size)].map((half) =>
      withArena((arena) => {
        const { design } = prepareProblem(arena, data, { ...settings, standardize: true }, half);
        return firstToEnter(design, perHalf, monitor);
      }),
    );

    const places = [...new Set(halves.flatMap((taken) => [...taken.keys()]))];
    const signsAt = (place: number): number[] => halves.flatMap((taken) => taken.get(place) ?? []);
    return {
      columns: Int32Array.from(places, (place) => order[place]),
      statistics: Float64Array.from(places, (place) => signsAt(place).length / 2),
      signs: Int8Array.from(places, (place) => Math.sign(signsAt(place).reduce((a, b) => a + b))),
    };
  },

  guarantee: () => ({
    status: 'approximate',
    condition: 'it bounds a count, taking all null variables to be equally likely to enter',
    explanation:
      'Stability selection bounds the expected number of false variables, not their rate. The ' +
      'bound assumes that all null variables are equally likely to enter, which fails for those ' +
      'correlated with a true one.',
  }),
};
