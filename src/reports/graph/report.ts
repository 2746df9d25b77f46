/** One fit of the graphical Lasso in words, pictures and a list. */
import {
  criterionFigure,
  edgesFigure,
  edgeTradeoffFigure,
  estimateFigure,
} from '../../figures/graph/curves';
import { networkFigure } from '../../figures/graph/network';
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import type { Cell, Report, ReportTable } from '../../model/core/report';
import type { Figure } from '../../model/figure/figure';
import {
  edgeList,
  estimatedFdp,
  neighboursOf,
  pairCount,
  scoreEdges,
} from '../../model/graph/edges';
import {
  DEFAULT_MAX_FDP,
  type Edges,
  type GraphFit,
  type GraphResult,
} from '../../model/graph/graph';

const FOOTNOTE =
  'An edge is a nonzero partial correlation given all the other variables. That is conditional dependence for ' +
  'Gaussian data with independent rows, and is not causation. A missing edge may only be too weak to find.';

function isChosen({ fits, choice }: GraphResult, fit: GraphFit): boolean {
  return choice !== undefined && fits[choice.index] === fit;
}

export function graphHeadline(result: GraphResult, fit: GraphFit): string {
  const { names, truth, fits } = result;
  const count = fit.a.length;
  const isBettered = fits.some(({ refit }) => refit && refit.ebic < (fit.refit?.ebic ?? 0));
  if (count === 0 && isChosen(result, fit) && isBettered) {
    return `No graph of the ${countOf(names.length, 'variable')} is chosen: ${countOf(result.n, 'row')} cannot tell its true edges from false ones. That does not show that they are independent.`;
  }
  const rule = `, chosen by extended BIC${isBettered ? ' within the limit on false edges' : ''}`;
  const at = `At λ = ${formatNumber(fit.lambda, 4)}${isChosen(result, fit) ? rule : ''}`;
  const kept = `${at}, the graphical Lasso keeps ${count > 0 ? countOf(count, 'edge') : 'no edge'} among ${countOf(names.length, 'variable')}`;
  if (count === 0) {
    return `${kept}, which does not show that they are independent.`;
  }
  if (truth) {
    const { trueEdges, falseEdges, fdp, tpp } = scoreEdges(fit, truth);
    const found = `${formatCount(trueEdges)} of the ${formatCount(truth.a.length)} true (TPP ${formatPercent(tpp ?? 0)}) and `;
    return `${kept}: ${tpp === null ? '' : found}${formatCount(falseEdges)} false (FDP ${formatPercent(fdp)}).`;
  }
  const doubtful = Math.round(fit.estimatedFalse ?? 0);
  return doubtful > 0
    ? `${kept}, of which about ${formatCount(doubtful)} may be false. That is an estimate, and no guarantee.`
    : `${kept}, with no guarantee on how many are false.`;
}

function factsOf(result: GraphResult, fit: GraphFit): Report['facts'] {
  const { names, n, choice, fits, lambdaMax } = result;
  const neighbours = neighboursOf(fit, names.length);
  const isolated = names.filter((_, j) => neighbours[j].length === 0);
  const negative = fit.precision.filter((value) => value > 0).length;
  const facts: Report['facts'] = [
    ['Data', `the correlations of ${countOf(names.length, 'variable')} in ${countOf(n, 'row')}`],
    [
      'Edges',
      `${formatCount(fit.a.length)} of ${countOf(pairCount(names.length), 'pair')}, ${formatCount(negative)} negative; none from λ = ${formatNumber(lambdaMax, 3)} up`,
    ],
  ];
  if (isolated.length > 0) {
    facts.push(['No edge', listOf(isolated, 8)]);
  }
  if (choice) {
    const scored = fits.filter(({ refit }) => refit);
    const best = fits[choice.index];
    const limit =
      choice.maxFdp < 1 ? ` with an estimated FDP of at most ${formatPercent(choice.maxFdp)}` : '';
    facts.push([
      'Extended BIC',
      `least at λ = ${formatNumber(best.lambda, 4)} (${countOf(best.a.length, 'edge')}) among the graphs${limit}; γ = ${choice.gamma}, down to λ = ${formatNumber(scored[scored.length - 1].lambda, 3)}`,
    ]);
  }
  if (fit.a.length > 0) {
    facts.push(['Estimated FDP', formatPercent(estimatedFdp(fit))]);
  }
  facts.push([
    'Optimality',
    `the conditions hold ${fit.violation > 0 ? `to ${formatNumber(fit.violation, 1)}` : 'exactly'}`,
  ]);
  return facts;
}

function edgeTable(result: GraphResult, fit: GraphFit): ReportTable {
  const optional = [fit.refit && 'Refitted', result.truth && 'True edge'];
  const rows = edgeList(result, fit).map(({ a, b, partialCorrelation, refitted, isTrue }) =>
    [a, b, partialCorrelation, refitted, result.truth && (isTrue ? 'yes' : 'no')].filter(
      (cell): cell is Cell => cell !== undefined,
    ),
  );
  return {
    id: 'edges',
    title: 'Edges, the strongest first',
    columns: ['Variable', 'Linked to', 'Partial correlation', ...optional.flatMap((c) => c ?? [])],
    rows,
    total: rows.length,
  };
}

/** A row for each λ. */
export function fitsTable({ fits, truth }: GraphResult): ReportTable {
  const rows = fits.map((fit): Cell[] => {
    const score = truth && scoreEdges(fit, truth);
    return [fit.lambda, fit.a.length, ...(score ? [score.tpp ?? '', score.fdp] : [])];
  });
  const columns = ['λ', 'Edges', ...(truth ? ['TPP', 'FDP'] : [])];
  return { id: 'fits', title: 'Fits', columns, rows, total: rows.length, inFull: true };
}

/** The network comes first. */
export function graphFigures(result: GraphResult, fit: GraphFit, placedBy?: Edges): Figure[] {
  const { names, choice, truth } = result;
  return [
    networkFigure(names, fit, placedBy),
    ...(truth ? [edgeTradeoffFigure(result, truth, fit)] : []),
    estimateFigure(result),
    ...(choice ? [criterionFigure(result, choice.gamma)] : []),
    edgesFigure(result),
  ];
}

/** Without its figures, since a layout takes time that text does not need. */
export function graphReport(result: GraphResult, fit: GraphFit): Report {
  const { truth } = result;
  const fdp = truth ? scoreEdges(fit, truth).fdp : estimatedFdp(fit);
  return {
    title: 'Graphical Lasso',
    subject: result.read.description,
    tone: fit.a.length === 0 || fdp > DEFAULT_MAX_FDP ? 'warning' : 'good',
    headline: graphHeadline(result, fit),
    notices: result.notices,
    facts: factsOf(result, fit),
    figures: [],
    tables: fit.a.length > 0 ? [edgeTable(result, fit)] : [],
    footnote: FOOTNOTE,
  };
}
