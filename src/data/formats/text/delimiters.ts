/** What delimiters are called in options and reports. */

const DELIMITER_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
  ['comma', ','],
  ['semicolon', ';'],
]);

export function delimiterOf(option: string): string {
  return DELIMITER_NAMES.get(option) ?? option;
}

export function delimiterName(delimiter: string): string | undefined {
  return [...DELIMITER_NAMES].find(([, character]) => character === delimiter)?.[0];
}
