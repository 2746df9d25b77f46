/** What the commands on data share. Their flags come from `dataOptionsSchema`. */
import { type DataOptions, dataOptionsSchema, type DataSource } from '../model/data/data-options';

export const DATA_ARGUMENT = {
  name: 'data',
  description:
    'A table with a row for each observation: text such as CSV (also gzipped), .xlsx, .parquet or .npy',
};

/** Takes the data's options from among those of a command. */
export function dataSourceOf(path: string, options: DataOptions): DataSource {
  const parsed = dataOptionsSchema.parse(options);
  const [na, notNa, baseline] = [parsed.na, parsed.notNa, parsed.baseline].map((items) =>
    items?.flatMap(separateValues),
  );
  return { ...parsed, na, notNa, baseline, path };
}

/** PowerShell passes an unquoted -999,NULL as "-999 NULL". A phrase such as "code 9" stays whole. */
function separateValues(item: string): string[] {
  const words = item.split(' ');
  const standsAlone = (word: string): boolean => /^(-?[\d.]+|NA|NULL|\?|.+=.+)$/.test(word);
  return words.every(standsAlone) ? words : [item];
}
