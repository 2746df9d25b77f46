/** Remedies as an experiment file has them: keys to write. */
import { applyEdits, modify, parse } from 'jsonc-parser';
import type { Notice } from '../../model/core/notice';
import { adviceInTerms, type Remedy, type Terms } from '../../model/core/remedy';
import type { KeyPath } from './issue';
import { tableOptionsSchema } from './schema';

function takesList(option: string): boolean {
  return (
    option in tableOptionsSchema.shape && tableOptionsSchema.safeParse({ [option]: [] }).success
  );
}

const keyTerms: Terms = (option, value) =>
  value === undefined
    ? `"${option}"`
    : `"${option}": ${JSON.stringify(takesList(option) ? [value].flat() : value)}`;

/** Words a message with keys. It keeps the remedies that can be written into the object `within`. */
export function withKeys(notice: Notice, within?: KeyPath): Notice {
  const remedies = notice.remedies
    ?.filter(
      ({ option, value }) => within && value !== undefined && option in tableOptionsSchema.shape,
    )
    .map((remedy) => ({ ...remedy, within }));
  return { code: notice.code, message: adviceInTerms(notice, keyTerms), remedies };
}

/** For a new key of the whole file. Laying it out there moves nothing else. */
const ON_FIRST_LINE = {
  getInsertionIndex: () => 0,
  formattingOptions: { insertSpaces: true, tabSize: 2 },
};

/** The file's text with the remedy's key written. */
export function applyRemedy(
  text: string,
  { option, value, replaces, within = [] }: Remedy,
): string {
  const file = parse(text);
  const object = within.reduce((node, key) => node?.[key], file);
  const own = object?.[option];
  const written = takesList(option)
    ? [...(own ?? file?.design?.[option] ?? []), ...[value].flat()]
    : value;
  const layout = within.length === 0 ? ON_FIRST_LINE : {};
  const edited = applyEdits(text, modify(text, [...within, option], written, layout));
  if (replaces === undefined) {
    return edited;
  }
  // A case may have the key from the file's own design.
  const holder = object?.[replaces] === undefined ? ['design'] : within;
  return applyEdits(edited, modify(edited, [...holder, replaces], undefined, {}));
}
