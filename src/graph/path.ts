/** The path of edges, and its choice of λ by the extended BIC of Foygel and Drton (2010). */
import { formatNumber } from '../model/core/format';
import { type Monitor, stepMonitor } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import { scoreEdges } from '../model/graph/edges';
import type { Edges, GraphFit } from '../model/graph/graph';
import type { Correlations } from './blocks';
import { leastLogDeterminant, refit } from './refit';
import type { GraphSolver } from './solver';

/** From one λ to the next. */
const STEP = 0.92;
/** Times that the steps on either side of the least criterion are halved. */
const REFINEMENTS = 3;
/** A path goes on while its criterion falls at a pace that would reach the best in this many steps. */
const STEPS_AHEAD = 20;
/** With the true edges, a path goes on until it has them all or this share of its edges are false. */
const HOPELESS_FDP = 0.8;
/** Below this, λ is lost in a fit's tolerance. */
const LEAST_LAMBDA = 1e-5;

export interface ChosenPath {
  /** By falling λ. */
  fits: GraphFit[];
  chosen: GraphFit;
  notices: Notice[];
}

const ebicOf = (fit: GraphFit): number => fit.refit?.ebic ?? Infinity;

/** The first of the best, which among equal graphs has the largest λ. */
function bestOf(fits: GraphFit[]): GraphFit {
  return fits.reduce((best, fit) => (ebicOf(fit) < ebicOf(best) ? fit : best));
}

function haveSameEdges(one: Edges, other: Edges): boolean {
  return (
    one.a.length === other.a.length &&
    one.a.every((a, k) => a === other.a[k] && one.b[k] === other.b[k])
  );
}

/**
 * The criterion is −2 log likelihood + edges · (log n + 4γ log p), less that of no edges. The
 * likelihood is the refit's: the Lasso's own rewards a small λ for shrinking the true edges less,
 * and pays for that with false ones.
 */
export function choosePath(
  solver: GraphSolver,
  s: Correlations,
  { n, gamma }: { n: number; gamma: number },
  monitor: Monitor,
): ChosenPath {
  const price = Math.log(n) + 4 * gamma * Math.log(s.p);
  const saturated = n * leastLogDeterminant(s, () => monitor(0));
  // A lone pair pays for its edge from a correlation of about twice this.
  const faint = Math.sqrt(1 - Math.exp(-price / n)) / 2;
  const fits: GraphFit[] = [];

  function addFit(lambda: number, tick: Monitor): GraphFit | undefined {
    const fit = solver.tryFit(lambda, tick);
    if (fit) {
      const twin = fits.find((other) => haveSameEdges(other, fit));
      const found = twin ? undefined : refit(s, fit, tick);
      fit.refit = found
        ? {
            ebic: n * found.logDeterminant + price * fit.a.length,
            partialCorrelations: found.partialCorrelations,
          }
        : twin?.refit;
      fits.push(fit);
      fits.sort((a, b) => b.lambda - a.lambda);
    }
    return fit;
  }

  /** No denser graph could win even with a perfect likelihood, or this one is well past the best and not gaining on it. */
  function isSettled(last: GraphFit): boolean {
    const best = bestOf(fits);
    const isHopeless = saturated + price * (last.a.length + 1) > ebicOf(best);
    const pace = (ebicOf(fits.at(-4) ?? last) - ebicOf(last)) / 3;
    const isGaining = ebicOf(last) - STEPS_AHEAD * pace < ebicOf(best);
    const isWellPast = last.a.length >= 1.5 * best.a.length + 10 && !isGaining;
    return last.lambda <= faint && (isHopeless || isWellPast);
  }

  const notices: Notice[] = [];
  const expected = Math.max(1, Math.log(faint / solver.lambdaMax) / Math.log(STEP));
  for (let lambda = solver.lambdaMax; ; lambda *= STEP) {
    // Later fits take longer, and the end is not known in advance.
    const done = Math.min(0.85, 0.7 * (fits.length / expected) ** 2);
    const last = addFit(lambda, () => monitor(done));
    if (last?.refit && isSettled(last)) {
      break;
    }
    if (!last?.refit || lambda < LEAST_LAMBDA) {
      const message = `The extended BIC cannot be computed below λ = ${formatNumber(lambda / STEP, 3)}, where the rows no longer determine the graph. The choice is the best above that.`;
      notices.push({ code: 'ebic-cut-short', message });
      break;
    }
  }

  for (let round = 0; round < REFINEMENTS; round++) {
    const at = fits.indexOf(bestOf(fits));
    const best = fits[at];
    const tick = (): void => monitor(0.85 + (0.15 * round) / REFINEMENTS);
    for (const other of [fits[at - 1], fits[at + 1]]) {
      if (other?.refit && Math.abs(other.a.length - best.a.length) > 1) {
        addFit(Math.sqrt(other.lambda * best.lambda), tick);
      }
    }
  }
  return { fits, chosen: bestOf(fits), notices };
}

/** The fits beyond `last` that complete the curve of FDP against TPP. They have no part in the choice. */
export function furtherFits(
  solver: GraphSolver,
  last: GraphFit,
  truth: Edges,
  monitor: Monitor,
): GraphFit[] {
  const fits: GraphFit[] = [];
  for (let fit: GraphFit | undefined = last; fit && fit.lambda > LEAST_LAMBDA;) {
    const { tpp, fdp } = scoreEdges(fit, truth);
    if ((tpp ?? 1) === 1 || fdp >= HOPELESS_FDP) {
      break;
    }
    fit = solver.tryFit(fit.lambda * STEP, monitor);
    fits.push(...(fit ? [fit] : []));
  }
  return fits;
}

/** In the order given, though they are solved from the largest. */
export function fitsAt(solver: GraphSolver, lambdas: number[], monitor: Monitor): GraphFit[] {
  const falling = [...new Set(lambdas)].sort((a, b) => b - a);
  const fits = falling.map((lambda, k) =>
    solver.fit(lambda, stepMonitor(monitor, k, falling.length)),
  );
  return lambdas.map((lambda) => fits[falling.indexOf(lambda)]);
}
