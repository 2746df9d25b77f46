import type { Report } from '../core/report';
import type { GraphRequest, GraphResult } from '../graph/graph';

/** The page gets every fit of the path, so that its cursor waits for nothing. */
export interface GraphProtocol {
  requests: {
    graphFit(request: GraphRequest): GraphResult;
    /** These two give a sentence that says what was done, or '' if the user backed out. */
    graphSaveEdges(result: GraphResult): string;
    graphSaveReport(params: { report: Report; suffix: 'md' | 'tex' }): string;
  };
  events: object;
}
