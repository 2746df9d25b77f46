import type { CheckId, CheckRequests } from '../checks/checks';
import type { DataSource } from '../data/data-options';
import type { Report } from '../core/report';

export interface ChecksProtocol {
  requests: {
    checksRun(params: { id: CheckId; request: CheckRequests[CheckId] }): Report;
    /** A multi-select list of the predictors. Undefined when it is dismissed. */
    checksPickColumns(request: { source: DataSource; picked: string[] }): string[] | undefined;
    checksCopy(markdown: string): void;
  };
  events: object;
}
