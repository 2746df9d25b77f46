/** Minimises −log det Θ + tr(SΘ) + λ Σ_{a≠b} |Θ_ab| over positive definite Θ. */
import { InputError } from '../model/core/errors';
import { formatNumber } from '../model/core/format';
import type { Monitor } from '../model/core/monitor';
import { componentsOf } from '../model/graph/edges';
import type { GraphFit } from '../model/graph/graph';
import { type Arena, withArena } from '../numerics/arena';
import type { Matrix } from '../numerics/matrix';
import { factorOf, inverseOf } from '../numerics/symmetric';
import { type BlockFit, descendBlock, KKT_TOLERANCE } from './block-descent';
import { type Correlations, putBlock, takeBlock } from './blocks';
import { violationOf } from './certificate';

/** Fits at any λ, each starting from the last, so that falling values are quickest. */
export class GraphSolver {
  /** The least λ with no edge. */
  readonly lambdaMax: number;
  /** The last fit's W = Θ⁻¹, its regressions and its λ. */
  private readonly w: Float64Array;
  private readonly beta: Float64Array;
  private lambda: number;

  constructor(private readonly s: Correlations) {
    const { p, entries } = s;
    let largest = 0;
    for (let j = 0; j < p; j++) {
      for (let k = 0; k < j; k++) {
        largest = Math.max(largest, Math.abs(entries[j * p + k]));
      }
    }
    this.lambda = this.lambdaMax = largest;
    this.w = new Float64Array(p * p);
    this.beta = new Float64Array(p * p);
    this.clear();
  }

  /** Gives nothing if no fit could be certified. */
  tryFit(lambda: number, monitor: Monitor): GraphFit | undefined {
    const { p } = this.s;
    const components = this.componentsAt(lambda);
    return withArena((arena) => {
      const blocks = components.map((members) => ({
        s: takeBlock(arena, this.s.entries, members),
        w: takeBlock(arena, this.w, members),
        beta: takeBlock(arena, this.beta, members),
      }));
      // Drawing W towards S brings it within the new λ, and keeps it positive definite.
      const kept = Math.min(1, lambda / this.lambda);
      const fits: BlockFit[] = [];
      for (const block of blocks) {
        const [w, s] = [block.w.data, block.s.data];
        for (let at = 0; at < w.length; at++) {
          w[at] = s[at] + kept * (w[at] - s[at]);
        }
        const fit = withArena((own) =>
          lambda > 0
            ? descendBlock(own, block, lambda, monitor)
            : invertBlock(own, block.s, monitor),
        );
        if (!fit) {
          return undefined;
        }
        fits.push(fit);
      }

      this.clear();
      this.lambda = lambda;
      blocks.forEach(({ w, beta }, c) => {
        putBlock(w, this.w, components[c]);
        putBlock(beta, this.beta, components[c]);
      });
      return joined(lambda, p, components, fits);
    });
  }

  fit(lambda: number, monitor: Monitor): GraphFit {
    const fit = this.tryFit(lambda, monitor);
    if (!fit) {
      throw new InputError(
        `No fit at λ = ${formatNumber(lambda)} meets its optimality conditions: the correlation matrix is ` +
          'singular or nearly so, as with fewer rows than columns. Give a larger λ.',
        { code: 'lambda-too-small' },
      );
    }
    return fit;
  }

  private clear(): void {
    this.beta.fill(0);
    this.w.fill(0);
    for (let at = 0; at < this.w.length; at += this.s.p + 1) {
      this.w[at] = 1;
    }
  }

  /** The solution's components are exactly those of the graph |S_ab| > λ, and each is a problem of its own. */
  private componentsAt(lambda: number): number[][] {
    const { p, entries } = this.s;
    return componentsOf(p, (j) => {
      const linked: number[] = [];
      for (let k = 0; k < p; k++) {
        if (Math.abs(entries[j * p + k]) > lambda) {
          linked.push(k);
        }
      }
      return linked;
    });
  }
}

/** With no penalty, Θ = S⁻¹. */
function invertBlock(arena: Arena, s: Matrix, monitor: Monitor): BlockFit | undefined {
  const all = [...Array(s.rows).keys()];
  const entries = new Float64Array(s.rows * s.rows);
  putBlock(s, entries, all);
  const factor = factorOf(arena, entries, monitor);
  if (!factor) {
    return undefined;
  }
  const inverse = inverseOf(factor, monitor);
  const theta = all.map((j) => {
    const rows = all.filter((k) => inverse[j * s.rows + k] !== 0);
    return { rows, values: rows.map((k) => inverse[j * s.rows + k]) };
  });
  const violation = violationOf(theta, s, s, 0);
  return violation <= KKT_TOLERANCE ? { theta, violation } : undefined;
}

function joined(lambda: number, p: number, components: number[][], fits: BlockFit[]): GraphFit {
  const diagonal = new Float64Array(p).fill(1);
  const [a, b, precision]: number[][] = [[], [], []];
  components.forEach((members, c) =>
    fits[c].theta.forEach(({ rows, values }, j) =>
      rows.forEach((k, at) => {
        if (k === j) {
          diagonal[members[j]] = values[at];
        } else if (k > j) {
          a.push(members[j]);
          b.push(members[k]);
          precision.push(values[at]);
        }
      }),
    ),
  );
  return {
    lambda,
    a: Int32Array.from(a),
    b: Int32Array.from(b),
    precision: Float64Array.from(precision),
    diagonal,
    violation: Math.max(0, ...fits.map(({ violation }) => violation)),
  };
}
