/** The path of edges, and its choice of λ by the extended BIC of Foygel and Drton (2010). */
import { countOf, formatNumber, formatPercent } from '../model/core/format';
import { type Monitor, stepMonitor } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import { estimatedFdp, scoreEdges } from '../model/graph/edges';
import type { Edges, GraphFit } from '../model/graph/graph';
import type { Correlations } from './blocks';
import { estimateFalseEdges } from './false-edges';
import { leastLogDeterminant, refit } from './refit';
import type { GraphSolver } from './solver';

/** From one λ to the next, at most. */
const STEP = 0.92;
/** A step is shorter where it would multiply the pairs correlated beyond λ by more than this. */
const GROWTH = 1.3;
/** On a path, for its progress. */
const USUAL_FITS = 35;
/** Times that the steps on either side of the least criterion are halved. */
const REFINEMENTS = 3;
/** A path goes on while its criterion falls at a pace that would reach the best in this many steps. */
const STEPS_AHEAD = 20;
/** No path comes back within the limit on its estimated FDP from this far beyond it. */
const FAR_BEYOND = 0.4;
/** With the true edges, a path goes on until it has them all or this share of its edges are false. */
const HOPELESS_FDP = 0.8;
/** Below this, λ is lost in a fit's tolerance. */
const LEAST_LAMBDA = 1e-5;

export interface Criterion {
  n: number;
  gamma: number;
  maxFdp: number;
}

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

/** Gives the λ after each. Strong correlations lie close together, and a fixed step would leap over them. */
function stepsAlong({ p, entries }: Correlations): (lambda: number) => number {
  const sizes = entries
    .filter((_, at) => at % p < Math.floor(at / p))
    .map(Math.abs)
    .sort()
    .reverse();
  let beyond = 0;
  return (lambda) => {
    while (sizes[beyond] > lambda) {
      beyond++;
    }
    const at = Math.floor(GROWTH * beyond) + 1;
    // Midway between two correlations, so that rounding λ does not change the graph.
    const next = at < sizes.length ? (sizes[at - 1] + sizes[at]) / 2 : 0;
    return Math.max(STEP * lambda, Math.min(next, 0.999 * lambda));
  };
}

function passedOver(best: GraphFit, maxFdp: number): Notice {
  const message =
    `The extended BIC is lower at λ = ${formatNumber(best.lambda, 4)}, with ${countOf(best.a.length, 'edge')}. ` +
    `But about ${formatPercent(estimatedFdp(best))} of those are false or too weak for the rows to show, and the limit is ${formatPercent(maxFdp)}.`;
  const remedies = [{ option: 'maxFdp', value: 1, label: 'Choose by the extended BIC alone' }];
  return { code: 'ebic-passed-over', message, remedies };
}

/**
 * The criterion is −2 log likelihood + edges · (log n + 4γ log p), less that of no edges. The
 * likelihood is the refit's: the Lasso's own rewards a small λ for shrinking the true edges less,
 * and pays for that with false ones. Even so, one strong edge gains enough to pay for several false
 * ones that enter beside it, so only graphs within `maxFdp` can be chosen. The empty one always is.
 */
export function choosePath(
  solver: GraphSolver,
  s: Correlations,
  { n, gamma, maxFdp }: Criterion,
  monitor: Monitor,
): ChosenPath {
  const price = Math.log(n) + 4 * gamma * Math.log(s.p);
  const saturated = n * leastLogDeterminant(s, () => monitor(0));
  // A lone pair pays for its edge from a correlation of about twice this.
  const faint = Math.sqrt(1 - Math.exp(-price / n)) / 2;
  const fits: GraphFit[] = [];
  const choose = (): GraphFit => bestOf(fits.filter((fit) => estimatedFdp(fit) <= maxFdp));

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
      fit.estimatedFalse = estimateFalseEdges(s, fit, n, tick);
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
    const isFarBeyond = last.a.length >= 20 && estimatedFdp(last) > maxFdp + FAR_BEYOND;
    return (last.lambda <= faint || isFarBeyond) && (isHopeless || isWellPast);
  }

  const notices: Notice[] = [];
  const after = stepsAlong(s);
  for (let lambda = solver.lambdaMax; ; lambda = after(lambda)) {
    // Later fits take longer, and the end is not known in advance.
    const done = Math.min(0.85, 0.7 * (fits.length / USUAL_FITS) ** 2);
    const last = addFit(lambda, () => monitor(done));
    if (last?.refit && isSettled(last)) {
      break;
    }
    if (!last?.refit || lambda < LEAST_LAMBDA) {
      const message = `The extended BIC cannot be computed below λ = ${formatNumber(fits.findLast((fit) => fit.refit)?.lambda ?? lambda, 3)}, where the rows no longer determine the graph. The choice is the best above that.`;
      notices.push({ code: 'ebic-cut-short', message });
      break;
    }
  }

  for (let round = 0; round < REFINEMENTS; round++) {
    const at = fits.indexOf(choose());
    const best = fits[at];
    const tick = (): void => monitor(0.85 + (0.15 * round) / REFINEMENTS);
    for (const other of [fits[at - 1], fits[at + 1]]) {
      if (other?.refit && Math.abs(other.a.length - best.a.length) > 1) {
        addFit(Math.sqrt(other.lambda * best.lambda), tick);
      }
    }
  }
  const [chosen, best] = [choose(), bestOf(fits)];
  if (ebicOf(best) < ebicOf(chosen)) {
    notices.push(passedOver(best, maxFdp));
  }
  return { fits, chosen, notices };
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
