/** What the commands on data share. Their flags come from `dataOptionsSchema`. */
import { type DataOptions, dataOptionsSchema, type DataSource } from '../model/data-options';

export const DATA_ARGUMENT = {
  name: 'data',
  description: 'A table with a row for each observation: CSV, or separated by tabs or spaces',
};

/** Takes the data's options from among those of a command. */
export function dataSourceOf(path: string, options: DataOptions): DataSource {
  return { ...dataOptionsSchema.parse(options), path };
}
