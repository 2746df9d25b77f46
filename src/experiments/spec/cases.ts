/** Spells out a file's cases and sweep as a list of settings. */
import type { DesignKeys, ParsedFile, SettingKeys, SignalKeys } from './schema';
import { KEYS_OF_DESIGN, settingSchema } from './schema';
import { pathOf, type Setting } from './setting';
import { methodSchema } from '../methods';
import { formatCount } from '../../model/core/format';
import { KeyError, keyErrors, validate, type KeyPath } from './issue';
import { NOISE_KEYS } from './resolve-noise';
import { resolveSetting } from './resolve-setting';

const MOST_SETTINGS = 1000;

/** One swept key at one of its values. */
interface Choice {
  key: string;
  index: number;
  value: number;
}

function pick<T extends object>(from: T, keep: (key: string) => boolean): T {
  return Object.fromEntries(Object.entries(from).filter(([key]) => keep(key))) as T;
}

/** A change of kind leaves behind the keys that the new kind does not take. */
function mergeDesign(base: DesignKeys = {}, over: DesignKeys = {}): DesignKeys {
  const { kind } = over;
  return { ...pick(base, (key) => !kind || KEYS_OF_DESIGN[kind].includes(key)), ...over };
}

const SOURCE_KEYS = ['coefficients', 'column', 'fit'];

/** Given coefficients replace drawn ones or other given ones, and drawn ones replace given ones. */
function inheritedSignal(base: SignalKeys, over: SignalKeys): SignalKeys {
  const isGiven = (keys: SignalKeys): boolean => 'coefficients' in keys || 'fit' in keys;
  if (isGiven(over) && !isGiven(base)) {
    return {};
  }
  const replaces = isGiven(over) || 'effects' in over;
  const losesColumns = 'effects' in over && base.positions === 'own';
  const dropped = [...(replaces ? SOURCE_KEYS : []), ...(losesColumns ? ['positions'] : [])];
  return pick(base, (key) => !dropped.includes(key));
}

/** `k`, `epsilon` and named positions each say how many signals there are: the later one wins. */
function mergeSignal(base: SignalKeys = {}, over: SignalKeys = {}): SignalKeys {
  const resized = 'k' in over || 'epsilon' in over || Array.isArray(over.positions);
  const inherited = inheritedSignal(base, over);
  return { ...pick(inherited, (key) => !resized || (key !== 'k' && key !== 'epsilon')), ...over };
}

/** A case's `sigma` or `snr` replaces either one, and a binary response has no noise at all. */
function replacedNoiseKeys(over: SettingKeys): readonly string[] {
  if (over.response === 'binary') {
    return NOISE_KEYS;
  }
  return 'sigma' in over || 'snr' in over ? ['sigma', 'snr'] : [];
}

function merge(base: SettingKeys, over: SettingKeys): SettingKeys {
  const replaced = replacedNoiseKeys(over);
  const merged = {
    ...pick(base, (key) => !replaced.includes(key)),
    ...over,
    design: mergeDesign(base.design, over.design),
    signal: mergeSignal(base.signal, over.signal),
  };
  return pick(merged, (key) => key in settingSchema.shape);
}

function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (node, key) =>
      typeof node === 'object' && node !== null && Object.hasOwn(node, key)
        ? Reflect.get(node, key)
        : undefined,
    root,
  );
}

function applyChoice(keys: SettingKeys, { key, value }: Choice): SettingKeys {
  const path = pathOf(key);
  const last = path[path.length - 1];
  if (key === 'signal.k' || key === 'signal.epsilon') {
    return merge(keys, { signal: { [last]: value } });
  }
  const changed = structuredClone(keys);
  const parent = valueAt(changed, path.slice(0, -1));
  if (typeof parent !== 'object' || Array.isArray(parent) || last in Object.prototype) {
    throw new KeyError(
      ['sweep', key],
      `"${key}" is not a numeric key of this experiment. Name one such as "sigma", ` +
        '"design.n", "signal.k" or "signal.effects.0.value".',
    );
  }
  Object.assign(parent ?? {}, { [last]: value });
  return changed;
}

function combinations(sweep: Record<string, number[]>, cases: number): Choice[][] {
  const count = Object.values(sweep).reduce((product, values) => product * values.length, cases);
  if (count > MOST_SETTINGS) {
    throw new KeyError(
      ['sweep'],
      `The cases and the sweep make ${formatCount(count)} settings, and the most is ` +
        `${formatCount(MOST_SETTINGS)}. Sweep over fewer values.`,
    );
  }
  let all: Choice[][] = [[]];
  for (const [key, values] of Object.entries(sweep)) {
    const repeat = values.findIndex((value, index) => values.indexOf(value) < index);
    if (repeat >= 0) {
      throw new KeyError(['sweep', key, repeat], `${values[repeat]} is listed twice. Remove one.`);
    }
    all = all.flatMap((chosen) => values.map((value, index) => [...chosen, { key, index, value }]));
  }
  return all;
}

/** Where in the file a setting's key got its value: from the sweep, the case or the top. */
function origin(path: KeyPath, file: ParsedFile, caseIndex: number, chosen: Choice[]): KeyPath {
  const choice = chosen.find(({ key }) => pathOf(key).join('.') === path.join('.'));
  if (choice) {
    return ['sweep', choice.key, choice.index];
  }
  const inCase = ['cases', caseIndex, ...path];
  return file.cases && (valueAt(file, inCase) !== undefined || valueAt(file, path) === undefined)
    ? inCase
    : path;
}

function checkLabels(cases: { label: string }[]): void {
  cases.forEach(({ label }, index) => {
    if (cases.findIndex((other) => other.label === label) < index) {
      throw new KeyError(['cases', index, 'label'], `Two cases are called "${label}". Rename one.`);
    }
  });
}

/** The keys that say the same thing as a swept one. */
function rivalsOf(path: KeyPath): KeyPath[] {
  const isSize = ['signal.k', 'signal.epsilon'].includes(path.join('.'));
  return isSize
    ? [
        ['signal', 'k'],
        ['signal', 'epsilon'],
      ]
    : [path];
}

/** A method's options have their defaults by now, which no author chose. */
function chosenAt(keys: SettingKeys, path: KeyPath): unknown {
  const [first, position, option] = path;
  const method = first === 'methods' ? keys.methods?.[Number(position)] : undefined;
  const value = valueAt(keys, path);
  return method && value === valueAt(methodSchema.parse(method.name), [option]) ? undefined : value;
}

/**
 * The swept keys for which a case has a value that sets it apart from the others. It keeps those,
 * since sweeping them would belie its label.
 */
function keptKeys(file: ParsedFile, own: SettingKeys): string[] {
  const { cases = [], sweep = {} } = file;
  const setsApart = (path: KeyPath): boolean =>
    typeof chosenAt(own, path) === 'number' &&
    cases.some((other) => chosenAt(merge(file, other), path) !== chosenAt(own, path));
  return Object.keys(sweep).filter((key) => rivalsOf(pathOf(key)).some(setsApart));
}

/** A kept key's value. A share stands for a count, or a count for a share, if p is known. */
function keptValue(keys: SettingKeys, key: string): number {
  const { k, epsilon = 0 } = keys.signal ?? {};
  const p = keys.design?.p ?? 1;
  return Number(valueAt(keys, pathOf(key)) ?? (k === undefined ? epsilon * p : k / p));
}

export function expandSettings(file: ParsedFile, folder: string): Setting[] {
  const simulates = ['cases', 'sweep', 'design', 'signal'].some((key) => key in file);
  if (!simulates) {
    return [];
  }
  checkLabels(file.cases ?? []);
  const cases: (SettingKeys & { label?: string })[] = file.cases ?? [{}];
  const choices = combinations(file.sweep ?? {}, cases.length);

  return cases.flatMap((overrides, caseIndex) => {
    const kept = keptKeys(file, overrides);
    const isKept = ({ key }: Choice): boolean => kept.includes(key);
    const once = choices.filter((all) => all.every((one) => !isKept(one) || one.index === 0));
    return once.map((all) => {
      const chosen = all.filter((one) => !isKept(one));
      try {
        const keys = validate(settingSchema, chosen.reduce(applyChoice, merge(file, overrides)));
        const swept = Object.fromEntries(
          all.map((one) => [one.key, isKept(one) ? keptValue(keys, one.key) : one.value]),
        );
        const setting = { case: overrides.label ?? null, swept, ...resolveSetting(keys, folder) };
        return kept.length > 0 ? { ...setting, kept } : setting;
      } catch (thrown) {
        const [{ path, message }] = keyErrors(thrown);
        const where = overrides.label === undefined ? '' : `In case "${overrides.label}": `;
        throw new KeyError(origin(path, file, caseIndex, chosen), where + message);
      }
    });
  });
}
