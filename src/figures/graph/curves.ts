/** What changes along the path of edges. */
import { countOf } from '../../model/core/format';
import type { Axis, Figure, Rule, Series } from '../../model/figure/figure';
import { estimatedFdp, scoreEdges } from '../../model/graph/edges';
import type { Edges, GraphFit, GraphResult } from '../../model/graph/graph';
import { FDP_AXIS, TPP_AXIS } from '../../theory/series';

const LAMBDA_AXIS: Axis = { label: [{ math: '\\lambda' }], scale: 'log', reversed: true };

const falling = (fits: GraphFit[]): GraphFit[] => fits.toSorted((a, b) => b.lambda - a.lambda);

function curve(name: string, x: number[], y: number[]): Series[] {
  return [
    { kind: 'line', name, colour: 0, weight: 'thin', x, y },
    { kind: 'points', name: 'Fit', colour: 0, size: 'small', x, y },
  ];
}

function alongLambda(
  { fits, choice }: GraphResult,
  y: Axis & { label: string },
  valueOf: (fit: GraphFit) => number | undefined,
): Figure['panels'] {
  const shown = falling(fits).filter((fit) => fit.lambda > 0 && valueOf(fit) !== undefined);
  const chosen = choice ? fits[choice.index].lambda : 0;
  const rules: Rule[] = chosen > 0 ? [{ axis: 'x', value: chosen, legend: 'Chosen λ' }] : [];
  const [lambdas, values] = [shown.map((fit) => fit.lambda), shown.map((fit) => valueOf(fit) ?? 0)];
  return [{ x: LAMBDA_AXIS, y, series: curve(y.label, lambdas, values), rules }];
}

export function edgesFigure(result: GraphResult): Figure {
  return {
    id: 'edges',
    description: 'The number of edges of the graphical Lasso against λ.',
    panels: alongLambda(result, { label: 'Edges', integer: true, min: 0 }, (fit) => fit.a.length),
  };
}

export function criterionFigure(result: GraphResult, gamma: number): Figure {
  return {
    id: 'ebic',
    description: `The extended BIC (γ = ${gamma}) of each graph, refitted without a penalty, less that of the empty graph.`,
    panels: alongLambda(result, { label: 'Extended BIC' }, (fit) => fit.refit?.ebic),
  };
}

export function estimateFigure(result: GraphResult): Figure {
  const limit = result.choice?.maxFdp ?? 1;
  const [panel] = alongLambda(result, { label: 'Estimated FDP', min: 0, max: 1 }, estimatedFdp);
  const rules: Rule[] =
    limit < 1 ? [{ axis: 'y', value: limit, legend: 'Limit', dash: 'dotted' }] : [];
  return {
    id: 'fdp',
    description: 'The estimated share of false edges against λ.',
    panels: [{ ...panel, rules: [...(panel.rules ?? []), ...rules] }],
  };
}

export function edgeTradeoffFigure({ fits }: GraphResult, truth: Edges, marked: GraphFit): Figure {
  const coordinates = (own: GraphFit[]): { x: number[]; y: number[] } => {
    const scores = own.map((fit) => scoreEdges(fit, truth));
    return { x: scores.map(({ tpp }) => tpp ?? 0), y: scores.map(({ fdp }) => fdp) };
  };
  const { x, y } = coordinates(falling(fits));
  const mark = { name: 'This λ', legend: 'This λ', colour: 1, size: 'large' } as const;
  return {
    id: 'tradeoff',
    description: `False discovery proportion against true positive proportion of the edges along the path, with ${countOf(truth.a.length, 'true edge')}.`,
    panels: [
      {
        x: TPP_AXIS,
        y: y.some((fdp) => fdp > 0) ? FDP_AXIS : { ...FDP_AXIS, max: 1 },
        series: [...curve('Path', x, y), { kind: 'points', ...mark, ...coordinates([marked]) }],
      },
    ],
  };
}
