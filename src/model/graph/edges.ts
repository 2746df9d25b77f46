/** What follows from a fit's edges. */
import type { Edges, GraphFit, GraphResult } from './graph';

export interface Edge {
  a: string;
  b: string;
  precision: number;
  partialCorrelation: number;
  refitted?: number;
  /** Known only if the true edges are. */
  isTrue?: boolean;
}

export interface EdgeScore {
  trueEdges: number;
  falseEdges: number;
  fdp: number;
  /** Null if no edge is true. */
  tpp: number | null;
}

export function pairCount(p: number): number {
  return (p * (p - 1)) / 2;
}

/** A different number for each pair a < b. */
export function pairKey(a: number, b: number): number {
  return pairCount(b) + a;
}

export function partialCorrelations({ a, b, precision, diagonal }: GraphFit): Float64Array {
  return precision.map((value, k) => -value / Math.sqrt(diagonal[a[k]] * diagonal[b[k]]));
}

export function neighboursOf({ a, b }: Edges, p: number): number[][] {
  const neighbours = Array.from({ length: p }, (): number[] => []);
  a.forEach((first, k) => {
    neighbours[first].push(b[k]);
    neighbours[b[k]].push(first);
  });
  return neighbours;
}

/** The connected components of two or more variables, each in rising order. */
export function componentsOf(p: number, neighbours: (j: number) => Iterable<number>): number[][] {
  const seen = new Uint8Array(p);
  const components: number[][] = [];
  for (let start = 0; start < p; start++) {
    const members = seen[start] ? [] : [start];
    seen[start] = 1;
    for (const member of members) {
      for (const next of neighbours(member)) {
        if (!seen[next]) {
          seen[next] = 1;
          members.push(next);
        }
      }
    }
    if (members.length > 1) {
      components.push(members.sort((x, y) => x - y));
    }
  }
  return components;
}

/** For each edge, whether `truth` has it. */
export function areTrue({ a, b }: Edges, truth: Edges): boolean[] {
  const keys = new Set(truth.a.map((first, k) => pairKey(first, truth.b[k])));
  return Array.from(a, (first, k) => keys.has(pairKey(first, b[k])));
}

export function scoreEdges(edges: Edges, truth: Edges): EdgeScore {
  const trueEdges = areTrue(edges, truth).filter(Boolean).length;
  const falseEdges = edges.a.length - trueEdges;
  return {
    trueEdges,
    falseEdges,
    fdp: falseEdges / Math.max(1, edges.a.length),
    tpp: truth.a.length > 0 ? trueEdges / truth.a.length : null,
  };
}

/** By name, the strongest first. */
export function edgeList({ names, truth }: GraphResult, fit: GraphFit): Edge[] {
  const verdicts = truth && areTrue(fit, truth);
  return Array.from(partialCorrelations(fit), (partialCorrelation, k) => ({
    a: names[fit.a[k]],
    b: names[fit.b[k]],
    precision: fit.precision[k],
    partialCorrelation,
    refitted: fit.refit?.partialCorrelations[k],
    isTrue: verdicts?.[k],
  })).sort((x, y) => Math.abs(y.partialCorrelation) - Math.abs(x.partialCorrelation));
}

export function estimatedFdp({ a, estimatedFalse = 0 }: GraphFit): number {
  return estimatedFalse / Math.max(1, a.length);
}
