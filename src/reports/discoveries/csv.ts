import { toCsv } from '../../export/csv';
import type { DiscoveryList } from '../../model/discoveries/list';

const FIELDS = [
  'name',
  'selected',
  'statistic',
  'leastFdr',
  'sign',
  'pValue',
  'frequency',
] as const;

/** Every variable that was tested, under the names of its JSON fields. */
export function variablesCsv({ variables }: DiscoveryList): string {
  const fields = FIELDS.filter((field) => variables[0][field] !== undefined);
  return toCsv(
    fields,
    variables.map((variable) => fields.map((field) => variable[field])),
  );
}
