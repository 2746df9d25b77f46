/** The `tables` of an experiment file, checked against its settings. */
import * as z from 'zod';
import { TABLE_FORMATS } from '../../model/experiment/table';
import { measureOf, measureSchema } from '../measures';
import { panelPicks } from '../plots';
import { KeyError, type KeyPath } from './issue';
import { checkPicks, idSchema, type OutputPaths } from './listed';
import { panelKeysSchema } from './panel-keys';
import { checkReference } from './reference';
import type { Setting, Table } from './setting';

export const tableSchema = z.strictObject({
  id: idSchema.optional().describe('Names the table in the preview and in JSON.'),
  measures: z
    .array(measureSchema)
    .min(1)
    .max(20)
    .describe(
      'A column for each, such as "fdpAtTpp:0.8", "tppAtFdp:0.1" or "cvMinPredictionError".',
    ),
  reference: z
    .string()
    .optional()
    .describe(
      'A method, by name or by label. Each measure gets a column of paired differences from it.',
    ),
  cases: panelKeysSchema.shape.cases.describe('The labels of the cases to list. Default: all.'),
  methods: panelKeysSchema.shape.methods.describe(
    'The methods to list, by name or by label. Default: all.',
  ),
  digits: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe(
      'Decimals in every cell. Default: as many as each column’s standard errors call for.',
    ),
  outputs: z
    .array(z.string().min(1))
    .max(20)
    .optional()
    .describe('Files (.tex, .md or .csv) to keep up to date, relative to this file.'),
});

type TableKeys = z.output<typeof tableSchema>;

function checkMeasures(table: TableKeys, at: KeyPath, settings: Setting[]): void {
  table.measures.forEach((name, index) => {
    const fail = (words: string): never => {
      throw new KeyError([...at, 'measures', index], `"${name}" ${words}.`);
    };
    if (table.measures.indexOf(name) < index) {
      fail('is listed twice. Remove one');
    }
    const { appliesTo, needs, obstacle } = measureOf(name);
    const measured = settings.filter((setting) =>
      setting.methods.some((method) => panelPicks(table, { setting, method }) && appliesTo(method)),
    );
    const reason =
      measured.length > 0 ? measured.map(obstacle).find(Boolean) : `needs a method ${needs}`;
    if (reason !== undefined) {
      fail(reason);
    }
  });
}

export function resolveTables(
  tables: TableKeys[],
  settings: Setting[],
  paths: OutputPaths,
): Table[] {
  const ids = new Set<string>();
  return tables.map((table, index) => {
    const at = ['tables', index];
    checkPicks(table, at, settings);
    const listed = settings.filter((setting) =>
      setting.methods.some((method) => panelPicks(table, { setting, method })),
    );
    if (listed.length === 0) {
      throw new KeyError(
        at,
        'The table has no rows. It needs a "design", a "signal" and a method in its "cases".',
      );
    }
    checkMeasures(table, at, listed);
    if (table.reference !== undefined) {
      checkReference(table.reference, [...at, 'reference'], listed);
    }
    const id = table.id ?? `table-${index + 1}`;
    if (ids.has(id)) {
      throw new KeyError([...at, 'id'], `Two tables are called "${id}". Give each its own "id".`);
    }
    ids.add(id);
    return { ...table, id, outputs: paths.resolve(table.outputs, at, TABLE_FORMATS) };
  });
}
