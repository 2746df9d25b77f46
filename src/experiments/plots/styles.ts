/**
 * The colour, dash and marker of each run. They follow from the file's methods and settings, never
 * from its other plots, so each figure can be drawn alone and still agree with the rest.
 */
import { PRINT } from '../../chart/theme';
import type { Dash, Marker } from '../../model/figure/figure';
import { methodName, ownSwept, type Subject } from '../results/dimensions';
import { CASE, METHOD } from '../spec/panel-keys';

export interface RunStyle {
  colour: number;
  /** Absent where colours stand for settings. Print then picks dashes that differ. */
  dash?: Dash;
  /** Present where it stands for the setting. */
  marker?: Marker;
  /** Likewise: how opaque the inside of its bars or points is. */
  fill?: number;
}

/** Theory curves are dashed or dotted, so methods come to those last. */
const DASHES: Dash[] = ['solid', 'dash-dot', 'long-dash', 'dash-dot-dot', 'dashed', 'dotted'];

export const PLAIN_MARKERS: Marker[] = ['circle', 'triangle', 'square', 'diamond'];

/** What a kind of plot can have to spare for telling a method's settings apart. */
const SETTING_LOOKS = {
  marker: PLAIN_MARKERS.map((marker) => ({ marker })),
  fill: [0.85, 0, 0.35].map((fill) => ({ fill })),
};

export type SettingLook = keyof typeof SETTING_LOOKS;

interface Context {
  /** Every run of the file, in its order. */
  all: Subject[];
  /** The dimensions that panels or an axis already show. */
  apart: string[];
  settingsBy?: SettingLook;
}

function distinct(values: string[]): string[] {
  return [...new Set(values)];
}

/** Equal for runs whose settings the legend need not tell apart. */
function settingKey(subject: Subject, apart: string[]): string {
  const swept = Object.entries(ownSwept(subject)).filter(([key]) => !apart.includes(key));
  return JSON.stringify([apart.includes(CASE) ? null : subject.setting.case, swept]);
}

/** The places that these have among `all`, unless two would then share a colour. */
function placesOf(drawn: string[], all: string[]): number[] {
  const places = drawn.map((key) => all.indexOf(key));
  const hues = new Set(places.map((place) => place % PRINT.palette.length));
  return hues.size === drawn.length ? places : drawn.map((_, at) => at);
}

/**
 * Parallel to `drawn`. A method has the colour and dash of its place in the file, and markers or
 * fills tell its settings apart. Where those run out, or the file has one method, settings take the
 * slots that come after the methods'.
 */
export function stylesOf(drawn: Subject[], { all, apart, settingsBy }: Context): RunStyle[] {
  const methods = distinct(all.map(methodName));
  const slots = drawn.map((subject) => methods.indexOf(methodName(subject)));
  const ofMethod = (at: number): RunStyle => ({
    colour: slots[at],
    dash: DASHES[slots[at] % DASHES.length],
  });

  const keys = drawn.map((subject) => settingKey(subject, apart));
  const firstKeys = slots.map((slot) => keys[slots.indexOf(slot)]);
  const repeated = new Set(slots.filter((_, at) => keys[at] !== firstKeys[at]));
  if (repeated.size === 0) {
    return drawn.map((_, at) => ofMethod(at));
  }

  const settings = distinct(keys.filter((_, at) => repeated.has(slots[at])));
  const looks = settingsBy ? SETTING_LOOKS[settingsBy] : [];
  if (methods.length > 1 && settings.length <= looks.length) {
    return keys.map((key, at) => ({
      ...ofMethod(at),
      ...(repeated.has(slots[at]) && looks[settings.indexOf(key)]),
    }));
  }

  if (new Set(slots).size > 1 && !apart.includes(METHOD)) {
    const pairs = keys.map((key, at) => `${slots[at]} ${key}`);
    const others = distinct(pairs.filter((_, at) => keys[at] !== firstKeys[at]));
    const spare = new Map(others.map((pair, at) => [pair, { colour: methods.length + at }]));
    return pairs.map((pair, at) => spare.get(pair) ?? ofMethod(at));
  }
  const own = distinct(keys);
  const places = placesOf(own, distinct(all.map((subject) => settingKey(subject, apart))));
  const first = methods.length > 1 ? methods.length : 0;
  return keys.map((key) => ({ colour: first + places[own.indexOf(key)] }));
}
