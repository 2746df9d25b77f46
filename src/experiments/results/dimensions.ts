/** The ways in which an experiment's runs differ: by method, by case, and by each swept key. */
import { formatNumber } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { methodLabel, type MethodSpec } from '../methods';
import { suggestion } from '../spec/issue';
import { CASE, METHOD } from '../spec/panel-keys';
import { pathOf, type Setting } from '../spec/setting';

/** One method in one setting. */
export interface Subject {
  setting: Setting;
  method: MethodSpec;
}

export function subjectsOf(settings: Setting[]): Subject[] {
  return settings.flatMap((setting) => setting.methods.map((method) => ({ setting, method })));
}

/** The position of the method whose option a swept key is, if it is one. */
export function methodOf(key: string): number | undefined {
  const [first, position] = pathOf(key);
  return first === 'methods' ? Number(position) : undefined;
}

/** The setting's swept values, without the options of other methods. */
export function ownSwept({ setting, method }: Subject): Record<string, number> {
  const position = setting.methods.indexOf(method);
  const entries = Object.entries(setting.swept);
  return Object.fromEntries(entries.filter(([key]) => (methodOf(key) ?? position) === position));
}

/** The swept keys that are options of this method. */
export function sweptOptions(subject: Subject): string[] {
  return Object.keys(ownSwept(subject)).filter((key) => methodOf(key) !== undefined);
}

/** With mathematics between dollar signs, and without the options that the keys `apart` set. */
export function typedLabel(subject: Subject, apart: string[], notices?: Notice[]): string {
  const keys = sweptOptions(subject);
  const optionOf = (key: string): string => String(pathOf(key).at(-1));
  const hidden = keys.filter((key) => apart.includes(key)).map((key) => [optionOf(key), undefined]);
  const method = { ...subject.method, ...Object.fromEntries(hidden) };
  return methodLabel(method, notices, keys.map(optionOf));
}

/** The same in every setting, whatever a sweep does to its options. */
export function methodName(subject: Subject): string {
  return typedLabel(subject, sweptOptions(subject));
}

/** Where a run lies in one dimension. Undefined for another method's option, which leaves it as it is. */
export function levelOf(subject: Subject, dimension: string): number | string | undefined {
  if (dimension === METHOD) {
    return methodName(subject);
  }
  if (dimension === CASE) {
    return subject.setting.case ?? undefined;
  }
  // A case's own k may have come from its ε, with an error in the last digit.
  const swept = ownSwept(subject);
  return dimension in swept ? Number(swept[dimension].toPrecision(14)) : undefined;
}

/** In the file's order. */
export function levelsOf(subjects: Subject[], dimension: string): (number | string)[] {
  return [...new Set(subjects.flatMap((subject) => levelOf(subject, dimension) ?? []))];
}

/** Why a name is none of the `known` keys, and what to write. */
export function notSwept(name: string, known: string[]): string {
  const whole = known.find((key) => key.endsWith(`.${name}`));
  const advice = whole ? ` Did you mean "${whole}"?` : suggestion(name, known);
  return `"${name}" is not a key of the "sweep".${advice || ' Add it there.'}`;
}

const SWEPT_WORDS = new Map([
  ['value', 'effect'],
  ['snr', 'SNR'],
]);

/**
 * "k" for "signal.k", as mathematics where there is a symbol. Among several `keys` that would share
 * a name, each has its position in its list: "effect 1", "effect 2".
 */
export function sweptName(key: string, keys: string[]): string {
  const path = pathOf(key);
  const last = String(path.at(-1));
  const symbol = ['epsilon', 'sigma', 'rho', 'gamma'].includes(last) ? `\\${last}` : last;
  const name = SWEPT_WORDS.get(last) ?? (symbol === last && last.length > 1 ? last : `$${symbol}$`);
  const position = path.find((part) => typeof part === 'number');
  const isShared = keys.some((other) => other !== key && pathOf(other).at(-1) === last);
  if (!isShared || position === undefined) {
    return name;
  }
  return `${name} ${path[0] === 'methods' ? 'of method ' : ''}${position + 1}`;
}

/** "$k$ = 5". */
export function sweptPhrase(key: string, value: number, keys: string[]): string {
  return `${sweptName(key, keys)} = ${formatNumber(value, 10)}`;
}
