/**
 * An estimate of how many of a fit's edges are false. They get in by two ways. Some join unrelated
 * variables that are correlated by chance. Others are short cuts between variables that are related
 * through others, which the Lasso takes to make up for shrinking the true edges.
 */
import type { Monitor } from '../model/core/monitor';
import { neighboursOf, pairCount } from '../model/graph/edges';
import type { GraphFit } from '../model/graph/graph';
import { withArena } from '../numerics/arena';
import { studentTail } from '../numerics/student';
import { definiteFactorOf, inverseOf } from '../numerics/symmetric';
import { type Correlations, correlationsAmong, RIDGE } from './blocks';

/** A short cut's one-sided p-value is roughly uniform, so all but this share of them are above it. */
const LEVEL = 0.1;
/** With fewer rows, the short cuts that enter are those that noise flatters most, so the level is lowered. */
const ENOUGH_ROWS = 50;
/** Past this many neighbours, one inverse of all the correlations serves every variable, if the rows allow. */
const MANY_NEIGHBOURS = 100;

type Partials = (j: number, k: number) => number;

/** The chance of a sample correlation above r, where the true one is 0. */
function tailOf(r: number, degrees: number): number {
  if (degrees < 1 || Math.abs(r) >= 1) {
    return Number(degrees < 1 || r < 0);
  }
  return studentTail(r * Math.sqrt(degrees / (1 - r * r)), degrees);
}

/** The partial correlation of any two members, given the rest of them. */
function partialsAmong(s: Correlations, members: number[], monitor: Monitor): Partials {
  const { p: size, entries: block } = correlationsAmong(s, members);
  const inverse = withArena((arena) =>
    inverseOf(
      definiteFactorOf(arena, block, monitor, 1, () => RIDGE),
      monitor,
    ),
  );
  return (j: number, k: number): number =>
    -inverse[j * size + k] / Math.sqrt(inverse[j * size + j] * inverse[k * size + k]);
}

/** The least that is left of a correlation of this sign, given any one other variable. */
function leastPartial({ p, entries }: Correlations, a: number, b: number, sign: number): number {
  const r = entries[a * p + b];
  let least = sign * r;
  for (let c = 0; c < p; c++) {
    if (c !== a && c !== b) {
      const [u, v] = [entries[a * p + c], entries[b * p + c]];
      least = Math.min(least, (sign * (r - u * v)) / Math.sqrt((1 - u * u) * (1 - v * v)));
    }
  }
  return least;
}

/**
 * For each edge, the t test of its partial correlation in the direction that the fit gives it.
 * It is given the other neighbours of the end that has fewer, which separate the ends of a false
 * edge. Where there are none, it is given whichever variable explains the edge best.
 */
export function edgePValues(
  s: Correlations,
  fit: Pick<GraphFit, 'a' | 'b' | 'precision'>,
  n: number,
  monitor: Monitor,
): Float64Array {
  const neighbours = neighboursOf(fit, s.p);
  const testedAt = neighbours.map((): { edge: number; other: number }[] => []);
  fit.a.forEach((a, edge) => {
    const b = fit.b[edge];
    const [end, other] = neighbours[b].length < neighbours[a].length ? [b, a] : [a, b];
    testedAt[end].push({ edge, other });
  });

  const pValues = new Float64Array(fit.a.length).fill(1);
  let whole: Partials | undefined;
  testedAt.forEach((tests, end) => {
    monitor();
    const members = [end, ...neighbours[end]];
    const test = (given: number, partial: (other: number, sign: number) => number): void =>
      tests.forEach(({ edge, other }) => {
        pValues[edge] = tailOf(partial(other, -Math.sign(fit.precision[edge])), n - 2 - given);
      });
    if (tests.length === 0 || members.length >= n) {
      return;
    } else if (members.length === 2) {
      test(Math.min(1, s.p - 2), (other, sign) => leastPartial(s, end, other, sign));
    } else if (members.length > MANY_NEIGHBOURS && n > s.p + 1) {
      const partial = (whole ??= partialsAmong(s, [...neighbours.keys()], monitor));
      test(s.p - 2, (other, sign) => sign * partial(end, other));
    } else {
      const partial = partialsAmong(s, members, monitor);
      test(members.length - 2, (other, sign) => sign * partial(0, members.indexOf(other)));
    }
  });
  return pValues;
}

/** Of the pairs correlated beyond ±r, how many unrelated ones to expect. Those below r show how many are unrelated. */
function chancePairs({ p, entries }: Correlations, r: number, n: number): number {
  const share = 2 * tailOf(r, n - 2);
  let below = 0;
  for (let j = 0; j < p; j++) {
    for (let k = 0; k < j; k++) {
      below += Number(Math.abs(entries[j * p + k]) < r);
    }
  }
  return share * Math.min(pairCount(p), (below + 1) / (1 - share));
}

/** It errs on the high side where true edges are too weak for the rows to show. */
export function estimateFalseEdges(
  s: Correlations,
  fit: GraphFit,
  n: number,
  monitor: Monitor,
): number {
  const count = fit.a.length;
  const weakest = fit.a.reduce(
    (least, a, k) => Math.min(least, Math.abs(s.entries[a * s.p + fit.b[k]])),
    1,
  );
  const chance = chancePairs(s, Math.max(weakest, fit.lambda), n);
  const level = LEVEL * Math.min(1, n / ENOUGH_ROWS) ** 2;
  const unsupported = edgePValues(s, fit, n, monitor).filter((value) => value > level).length;
  return Math.min(count, chance + unsupported / (1 - level));
}
