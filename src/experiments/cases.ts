/** Spells out a file's cases and sweep as a list of settings. */
import { settingSchema } from '../model/experiment';
import type { DesignKeys, ParsedFile, SettingKeys, SignalKeys } from '../model/experiment';
import type { Setting } from '../model/experiment-setting';
import { formatCount } from '../model/format';
import { KeyError, keyErrors, validate, type KeyPath } from './issue';
import { keysOfKind, resolveSetting } from './setting';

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
  return { ...pick(base, (key) => !kind || keysOfKind(kind).includes(key)), ...over };
}

/** `k`, `epsilon` and named positions each say how many signals there are: the later one wins. */
function mergeSignal(base: SignalKeys = {}, over: SignalKeys = {}): SignalKeys {
  const resized = 'k' in over || 'epsilon' in over || Array.isArray(over.positions);
  return { ...pick(base, (key) => !resized || (key !== 'k' && key !== 'epsilon')), ...over };
}

function merge(base: SettingKeys, over: SettingKeys): SettingKeys {
  const merged = {
    ...base,
    ...over,
    design: mergeDesign(base.design, over.design),
    signal: mergeSignal(base.signal, over.signal),
  };
  const dropsSigma = over.response === 'binary' && over.sigma === undefined;
  return pick(merged, (key) => key in settingSchema.shape && !(key === 'sigma' && dropsSigma));
}

function pathOf(sweptKey: string): KeyPath {
  const parts = sweptKey.replace(/\[(\d+)\]/g, '.$1').split('.');
  return parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part));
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

export function expandSettings(file: ParsedFile, folder: string): Setting[] {
  const simulates = ['cases', 'sweep', 'design', 'signal'].some((key) => key in file);
  if (!simulates) {
    return [];
  }
  checkLabels(file.cases ?? []);
  const cases: (SettingKeys & { label?: string })[] = file.cases ?? [{}];
  const choices = combinations(file.sweep ?? {}, cases.length);

  return cases.flatMap((overrides, caseIndex) =>
    choices.map((chosen) => {
      try {
        const keys = validate(settingSchema, chosen.reduce(applyChoice, merge(file, overrides)));
        const swept = Object.fromEntries(chosen.map(({ key, value }) => [key, value]));
        return { case: overrides.label ?? null, swept, ...resolveSetting(keys, folder) };
      } catch (thrown) {
        const [{ path, message }] = keyErrors(thrown);
        const where = overrides.label === undefined ? '' : `In case "${overrides.label}": `;
        throw new KeyError(origin(path, file, caseIndex, chosen), where + message);
      }
    }),
  );
}
