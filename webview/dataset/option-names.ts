import type { DataOptions } from '../../src/model/data-options';

/** What the view calls each of the reader's options. */
export const OPTION_NAMES: Record<keyof DataOptions, string> = {
  response: 'Response',
  intercept: 'Intercept',
  standardize: 'Standardise',
  delimiter: 'Delimiter',
  decimal: 'Decimal mark',
  encoding: 'Encoding',
  na: 'Also missing',
  header: 'Header',
  rowNames: 'Row labels',
  skip: 'Skip first lines',
  skipLast: 'Skip last rows',
  transpose: 'Variables in rows',
  missing: 'Drop incomplete rows',
  exclude: 'Exclude',
  include: 'Keep as predictors',
  factor: 'Treat as factors',
  unpenalized: 'Unpenalised',
  responseFile: 'Response file',
  penaltyFactors: 'Penalty factors',
};

const FLAG = /(?<=[ (])--(no-)?([a-z]+(?:-[a-z]+)?)(?: drop-rows)?/g;

/** The reader's messages name flags of the command line. This names the view's controls instead. */
export function inViewTerms<Item extends { message: string }>(item: Item): Item {
  const message = item.message.replace(FLAG, (flag, no: string | undefined, words: string) => {
    const key = words.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());
    return Object.hasOwn(OPTION_NAMES, key)
      ? `“${OPTION_NAMES[key as keyof DataOptions]}${no ? ': No' : ''}”`
      : flag;
  });
  return { ...item, message };
}
