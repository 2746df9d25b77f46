/** One fit of the graphical Lasso in words, pictures and a list. */
import { criterionFigure, edgesFigure, edgeTradeoffFigure } from '../../figures/graph/curves';
import { networkFigure } from '../../figures/graph/network';
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import type { Cell, Report, ReportTable } from '../../model/core/report';
import type { Figure } from '../../model/figure/figure';
import {
  edgeList,
  fadingEdges,
  neighboursOf,
  pairCount,
  scoreEdges,
} from '../../model/graph/edges';
import type { GraphFit, GraphResult } from '../../model/graph/graph';

/** From this share of doubtful edges, the headline warns of them. */
const MANY = 0.1;

const FOOTNOTE =
  'An edge is a nonzero partial correlation given all the other variables. That is conditional dependence for ' +
  'Gaussian data with independent rows, and is not causation. A missing edge may only be too weak to find.';

function isChosen({ fits, choice }: GraphResult, fit: GraphFit): boolean {
  return choice !== undefined && fits[choice.index] === fit;
}

/** A clause on why many of the edges may be false, if there is a sign of that. */
function doubtAbout({ effectiveN }: GraphResult, fit: GraphFit): string | undefined {
  const [fading, chance] = [fadingEdges(fit, effectiveN), fit.chancePairs ?? 0];
  if (fading > MANY * fit.a.length) {
    return `${formatCount(fading)} of them could be noise once the graph is refitted`;
  }
  return chance > MANY * fit.a.length
    ? `unrelated variables would have about ${chance < 0.95 ? `${formatNumber(chance, 1)} correlations` : countOf(Math.round(chance), 'correlation')} above that λ by chance`
    : undefined;
}

export function graphHeadline(result: GraphResult, fit: GraphFit): string {
  const { names, truth } = result;
  const count = fit.a.length;
  const at = `At λ = ${formatNumber(fit.lambda, 3)}${isChosen(result, fit) ? ', chosen by extended BIC' : ''}`;
  const kept = `${at}, the graphical Lasso keeps ${count > 0 ? countOf(count, 'edge') : 'no edge'} among ${countOf(names.length, 'variable')}`;
  if (count === 0) {
    return `${kept}, which does not show that they are independent.`;
  }
  if (truth) {
    const { trueEdges, falseEdges, fdp, tpp } = scoreEdges(fit, truth);
    const found = `${formatCount(trueEdges)} of the ${formatCount(truth.a.length)} true (TPP ${formatPercent(tpp ?? 0)}) and `;
    return `${kept}: ${tpp === null ? '' : found}${formatCount(falseEdges)} false (FDP ${formatPercent(fdp)}).`;
  }
  const doubt = doubtAbout(result, fit);
  return doubt
    ? `${kept}, but ${doubt}, and no error rate is controlled.`
    : `${kept}, with no guarantee on how many are false.`;
}

function factsOf(result: GraphResult, fit: GraphFit): Report['facts'] {
  const { names, n, effectiveN, choice, fits, lambdaMax } = result;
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
    facts.push([
      'Extended BIC',
      `least at λ = ${formatNumber(best.lambda, 3)} (${countOf(best.a.length, 'edge')}), with γ = ${choice.gamma}, among ${countOf(scored.length, 'refitted graph')} down to λ = ${formatNumber(scored[scored.length - 1].lambda, 3)}`,
    ]);
  }
  if (fit.refit && fit.a.length > 0) {
    const fading = countOf(fadingEdges(fit, effectiveN), 'edge is', 'edges are');
    facts.push(['Refitted', `${fading} within two standard errors of 0 without the penalty`]);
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
export function graphFigures(result: GraphResult, fit: GraphFit): Figure[] {
  const { names, choice, truth } = result;
  return [
    networkFigure(names, fit),
    ...(truth ? [edgeTradeoffFigure(result, truth, fit)] : []),
    edgesFigure(result),
    ...(choice ? [criterionFigure(result, choice.gamma)] : []),
  ];
}

/** Without its figures, since a layout takes time that text does not need. */
export function graphReport(result: GraphResult, fit: GraphFit): Report {
  const { truth } = result;
  const hasFalse = truth
    ? scoreEdges(fit, truth).fdp > MANY
    : doubtAbout(result, fit) !== undefined;
  return {
    title: 'Graphical Lasso',
    subject: result.read.description,
    tone: fit.a.length === 0 || hasFalse ? 'warning' : 'good',
    headline: graphHeadline(result, fit),
    notices: result.notices,
    facts: factsOf(result, fit),
    figures: [],
    tables: fit.a.length > 0 ? [edgeTable(result, fit)] : [],
    footnote: FOOTNOTE,
  };
}
