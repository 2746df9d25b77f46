/** The host's side of the Graph tab. */
import type { Output } from '../../export/outputs';
import type { GraphResult } from '../../model/graph/graph';
import type { GraphProtocol } from '../../model/protocol/graph';
import { edgesCsv } from '../../reports/graph/csv';
import { saveBesideData, saveReport } from '../dataset/save';
import type { DatasetSession } from '../dataset/session';

export function serveGraph(session: DatasetSession): void {
  const { runner } = session.host;
  const affinity = session.uri.fsPath;
  session.view.serve<GraphProtocol>({
    graphFit: (request, supervision) =>
      session.track('graph', [request.truth], () =>
        runner.run('graph.fit', request, { ...supervision, affinity, priority: 'batch' }),
      ),
    graphSaveEdges(content, { signal }) {
      const outputsAt = (path: string): Output<GraphResult>[] => [{ path, text: edgesCsv }];
      return saveBesideData(session, { ending: 'edges.csv', content, outputsAt }, signal);
    },
    graphSaveReport: ({ report, suffix }, { signal }) =>
      saveReport(session, report, `graph.${suffix}`, signal),
  });
}
