/** Options as they are typed in a terminal. */
import { type Advice, adviceInTerms, type OptionValue, type Terms } from '../model/core/remedy';

/** The key `minRatio` is the flag `--min-ratio`. */
export function flagOf(key: PropertyKey): string {
  return `--${String(key).replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** One word of a POSIX shell, which reaches the program unchanged. */
export function shellWord(text: string): string {
  if (/^[\w/-][\w./=:-]*$/.test(text)) {
    return text;
  }
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** An option and its value as the words that a program receives. */
export function flagWords(option: string, value: OptionValue): string[] {
  if (typeof value === 'boolean') {
    return [flagOf(value ? option : `no-${option}`)];
  }
  const items = Array.isArray(value)
    ? value.map((item) => item.replaceAll(',', '\\,'))
    : [String(value)];
  // A backslash before a comma would join two items, so these go under a flag each.
  const values = items.some((item) => item.endsWith('\\')) ? items : [items.join()];
  return values.flatMap((text) => [flagOf(option), text]);
}

export const flagTerms: Terms = (option, value = true) =>
  flagWords(option, value).map(shellWord).join(' ');

export function withFlags(advice: Advice): string {
  return adviceInTerms(advice, flagTerms);
}
