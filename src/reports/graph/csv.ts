import { toCsv } from '../../export/csv';
import { edgeList } from '../../model/graph/edges';
import type { GraphResult } from '../../model/graph/graph';

/** Every edge of each of the result's fits. The names come first, as igraph and networkx expect. */
export function edgesCsv(result: GraphResult): string {
  const isRefitted = result.fits.some(({ refit }) => refit);
  const header = ['a', 'b', 'lambda', 'precision', 'partial_correlation'];
  return toCsv(
    [...header, ...(isRefitted ? ['refitted'] : []), ...(result.truth ? ['true_edge'] : [])],
    result.fits.flatMap((fit) =>
      edgeList(result, fit).map(({ a, b, precision, partialCorrelation, refitted, isTrue }) => [
        ...[a, b, fit.lambda, precision, partialCorrelation],
        ...(isRefitted ? [refitted] : []),
        ...(result.truth ? [isTrue] : []),
      ]),
    ),
  );
}
