import type { CompatibilityRequest, IrrepresentableRequest, KktRequest } from './checks';
import type { DataSource } from './data-options';
import type { Report } from './report';

export type CheckId = 'kkt' | 'irrepresentable' | 'compatibility';

export interface ChecksProtocol {
  requests: {
    checksKkt(request: KktRequest): Report;
    checksIrrepresentable(request: IrrepresentableRequest): Report;
    checksCompatibility(request: CompatibilityRequest): Report;
    /** A multi-select list of the predictors. Undefined when it is dismissed. */
    checksPickColumns(request: { source: DataSource; picked: string[] }): string[] | undefined;
    checksCopy(markdown: string): void;
  };
  events: object;
}
