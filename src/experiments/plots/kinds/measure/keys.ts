/** The keys of a "measure" plot, and what they ask of a file's settings. */
import * as z from 'zod';
import { measureOf, measureSchema } from '../../../measures';
import { levelsOf, notSwept, type Subject } from '../../../results/dimensions';
import { KeyError, type KeyPath } from '../../../spec/issue';
import { CASE, type PanelKeys } from '../../../spec/panel-keys';
import { checkReference, methodsCalled } from '../../../spec/reference';

interface Sizes {
  n: number;
  p: number;
  k: number;
}

interface Rescaling {
  label: string;
  /** The swept keys that change it. */
  keys: string[];
  of(sizes: Sizes): number;
}

export const RESCALINGS = {
  delta: { label: '$\\delta = n/p$', keys: ['design.n', 'design.p'], of: ({ n, p }) => n / p },
  epsilon: {
    label: '$\\epsilon = k/p$',
    keys: ['signal.k', 'signal.epsilon', 'design.p'],
    of: ({ k, p }) => k / p,
  },
  'k-log-p-over-n': {
    label: '$k \\log p\\,/\\,n$',
    keys: ['signal.k', 'signal.epsilon', 'design.n', 'design.p'],
    of: ({ n, p, k }) => (k * Math.log(p)) / n,
  },
} satisfies Record<string, Rescaling>;

export const measureKeys = z
  .object({
    measure: measureSchema.describe('For "measure": which one, such as "fdpAtTpp:0.8".'),
    against: z
      .string()
      .describe(
        'For "measure": the swept key along the horizontal axis, or "case". ' +
          'Default: the first that is not in "facet".',
      ),
    rescale: z
      .enum(Object.keys(RESCALINGS) as (keyof typeof RESCALINGS)[])
      .describe('For "measure": places each point at its n/p, k/p or k·log p/n.'),
    log: z.enum(['x', 'y', 'both']).describe('For "measure": the axes that are logarithmic.'),
    reference: z
      .string()
      .describe('For "measure": a method, by name or by label, to draw paired differences from.'),
    guides: z
      .array(measureSchema)
      .min(1)
      .max(3)
      .describe('For "measure": other measures, whose means are drawn as plain lines.'),
  })
  .partial();

export type MeasureKeys = PanelKeys & z.output<typeof measureKeys>;

export function isLogarithmic({ log }: MeasureKeys, side: 'x' | 'y'): boolean {
  return log === side || log === 'both';
}

export function againstOf({ against, facet = [] }: MeasureKeys, sweptKeys: string[]): string {
  return against ?? sweptKeys.find((key) => !facet.includes(key)) ?? CASE;
}

function checkMeasure(name: string, picked: Subject[], at: KeyPath): void {
  const measure = measureOf(name);
  const able = picked.filter(({ method }) => measure.appliesTo(method));
  const reason =
    able.length > 0
      ? able.map(({ setting }) => measure.obstacle(setting)).find(Boolean)
      : `needs a method ${measure.needs}`;
  if (reason) {
    throw new KeyError(at, `"${name}" ${reason}.`);
  }
}

function checkAxes(keys: MeasureKeys, drawn: Subject[], at: KeyPath): void {
  const fail = (where: string, message: string): never => {
    throw new KeyError([...at, where], message);
  };
  const { against, facet = [], rescale } = keys;
  const sweptKeys = Object.keys(drawn[0].setting.swept);
  const key = againstOf(keys, sweptKeys);
  const levels = levelsOf(drawn, key);
  if (key !== CASE && !sweptKeys.includes(key)) {
    fail('against', notSwept(key, sweptKeys));
  }
  if (against !== undefined && facet.includes(against)) {
    fail('against', `"${against}" cannot be both the axis and a facet. Take it out of "facet".`);
  }
  if (key === CASE && (levels.length === 0 || facet.includes(CASE))) {
    fail('against', 'A "measure" plot needs an axis: a swept key, or "cases", not in "facet".');
  }
  if (levels.length === 0) {
    fail('against', `"${key}" concerns none of this plot’s runs. Name another key as "against".`);
  }
  if (rescale && key !== CASE && !RESCALINGS[rescale].keys.includes(key)) {
    const [example] = RESCALINGS[rescale].keys;
    fail('rescale', `"${rescale}" does not change with "${key}". Plot it against "${example}".`);
  }
  const unfit = levels.find((level) => (typeof level === 'string' ? !rescale : level <= 0));
  if (isLogarithmic(keys, 'x') && unfit !== undefined) {
    fail('log', `A logarithmic axis has no place for ${key} ${JSON.stringify(unfit)}.`);
  }
  for (const side of ['x', 'y'] as const) {
    if (isLogarithmic(keys, side) && (keys[`${side}Range`]?.[0] ?? 1) <= 0) {
      fail(`${side}Range`, 'A logarithmic axis must start above 0.');
    }
  }
}

export function isReference({ reference }: MeasureKeys, { setting, method }: Subject): boolean {
  return (
    reference !== undefined &&
    setting.methods[methodsCalled(reference, setting.methods)[0]] === method
  );
}

function checkDifferences(keys: MeasureKeys, name: string, drawn: Subject[], at: KeyPath): void {
  const settings = [...new Set(drawn.map(({ setting }) => setting))];
  const place = [...at, 'reference'];
  checkReference(name, place, settings);
  const count = drawn.filter((subject) => isReference(keys, subject)).length;
  if (count < settings.length) {
    const message = `The reference "${name}" must be among the plot’s "methods", and have its measure.`;
    throw new KeyError(place, message);
  }
  if (count === drawn.length) {
    throw new KeyError(place, `No other method has this measure, to compare with "${name}".`);
  }
  if (keys.guides || isLogarithmic(keys, 'y')) {
    const key = keys.guides ? 'guides' : 'log';
    throw new KeyError([...at, key], `Differences from a "reference" cannot have this "${key}".`);
  }
}

/** `picked` are the runs that the panel's `cases` and `methods` let in. */
export function checkKeys(keys: MeasureKeys, picked: Subject[], at: KeyPath): void {
  const { measure, guides = [], reference } = keys;
  if (measure === undefined) {
    const message = 'A "measure" plot needs a "measure", such as "fdpAtTpp:0.8".';
    throw new KeyError([...at, 'kind'], message);
  }
  if (picked.length === 0) {
    return;
  }
  checkMeasure(measure, picked, [...at, 'measure']);
  const { appliesTo } = measureOf(measure);
  const drawn = picked.filter(({ method }) => appliesTo(method));
  guides.forEach((guide, index) => checkMeasure(guide, drawn, [...at, 'guides', index]));
  checkAxes(keys, drawn, at);
  if (reference !== undefined) {
    checkDifferences(keys, reference, drawn, at);
  }
}
