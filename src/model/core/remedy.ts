/**
 * How a message speaks of options without knowing where it will be shown. The command line calls an
 * option by its flag, a view by its control, and an experiment file by its key.
 */

export type OptionValue = string | number | boolean | string[];

/** A choice that would mend what an error or a notice reports. */
export interface Remedy {
  /** The option's key in its schema, such as `skipLast`. */
  option: string;
  /** For an option that is a list, the items to add. Absent when only the user can supply it. */
  value?: OptionValue;
  /** An option that must be taken away at the same time. */
  replaces?: string;
  /** What it does, as a command that could follow "To": "Keep the last row". */
  label: string;
  /** In an experiment file, the object that takes the key. The message then names it already. */
  within?: (string | number)[];
}

export interface Advice {
  /** May hold `mention`s, so a shell passes it through `inTerms` before showing it. */
  message: string;
  /** The one that loses least comes first. */
  remedies?: readonly Remedy[];
}

/** What one shell calls an option, or an option with a value. */
export type Terms = (option: string, value?: OptionValue) => string;

/** Unicode keeps these characters for a program's own use, so they are in no user's text. */
const MENTION = /\uFDD0(\w+):(\w*):([^\uFDD1]*)\uFDD1/g;
const BETWEEN_ITEMS = '\uFDD2';

/** Stands for an option inside a sentence: `Give ${mention('truth')} or ${mention('support')}.` */
export function mention(option: string, value?: OptionValue): string {
  const typed = value === undefined ? ':' : `${typeof value}:${[value].flat().join(BETWEEN_ITEMS)}`;
  return `\uFDD0${option}:${typed}\uFDD1`;
}

function valueOf(type: string, text: string): OptionValue | undefined {
  return {
    string: text,
    number: Number(text),
    boolean: text === 'true',
    object: text.split(BETWEEN_ITEMS),
  }[type];
}

/** A text with its mentions in a shell's terms. */
export function inTerms(text: string, terms: Terms): string {
  return text.replace(MENTION, (_, option: string, type: string, value: string) =>
    terms(option, valueOf(type, value)),
  );
}

/** For a place without buttons: the message, and a sentence for each remedy that it does not name. */
export function adviceInTerms({ message, remedies = [] }: Advice, terms: Terms): string {
  const sentences = remedies
    .filter(({ option, within }) => !within && !message.includes(`\uFDD0${option}:`))
    .map(({ option, value, label, replaces }) => {
      const purpose = label[0].toLowerCase() + label.slice(1);
      const instead = replaces ? ` in place of ${mention(replaces)}` : '';
      return `To ${purpose}, use ${mention(option, value)}${instead}.`;
    });
  return inTerms([message, ...sentences].join(' '), terms);
}
