/** A method with its options, as a file, a command line or a form gives them. */
import * as z from 'zod';
import { InputError } from '../model/core/errors';
import { formatNumber, listOf } from '../model/core/format';
import type { Notice } from '../model/core/notice';
import type { MethodDescription } from '../model/path/path';
import { measuresOf } from '../solvers/cross-validation/measures';
import type { Estimator } from '../solvers/estimator';
import type { GridOptions } from '../solvers/lambda-grid';
import { METHOD_NAMES, type MethodName, type MethodOptions, METHODS } from './index';
import { HEURISTIC, type Method, PARTLY_PROVED } from './method';

/** A method with its options, defaults filled in. */
export type MethodSpec = { [Name in MethodName]: { name: Name } & MethodOptions<Name> }[MethodName];

export function estimatorOf(spec: MethodSpec): Estimator {
  return withOptions(METHODS[spec.name], spec);
}

export function withOptions(
  { shape, family = 'gaussian', needsOnlyProducts, gammasOf, steps }: Method,
  options: object,
): Estimator {
  const grid = shape === 'grid' ? (options as GridOptions) : undefined;
  return {
    shape,
    family,
    grid,
    needsOnlyProducts,
    gammas: gammasOf?.({ ...options }),
    steps: (context) => steps(context, { ...options }),
  };
}

/** The method's name in a legend, with the options that differ from their defaults. */
export function labelOf(
  { label, options: schema }: Method,
  options: object,
  notices: readonly Notice[] = [],
): string {
  const defaults = schema.parse({});
  const changed = Object.entries(options)
    .filter(([key, value]) => value !== undefined && value !== defaults[key])
    .map(([key, value]) => `${key} = ${typeof value === 'number' ? formatNumber(value) : value}`);
  if (notices.some(({ code }) => code === HEURISTIC)) {
    changed.unshift('heuristic');
  } else if (notices.some(({ code }) => code === PARTLY_PROVED)) {
    changed.unshift('partly proved');
  }
  return changed.length > 0 ? `${label} (${changed.join(', ')})` : label;
}

export function describeMethod(name: MethodName): MethodDescription {
  const { label, summary, shape, family = 'gaussian', options } = METHODS[name];
  const { properties = {} } = z.toJSONSchema(options, { io: 'input' });
  const fields = Object.entries(properties).map(([key, property]) => {
    const schema = property as { description: string; default?: number; enum?: string[] };
    return { key, description: schema.description, default: schema.default, choices: schema.enum };
  });
  return { name, label, summary, shape, measures: measuresOf(family), fields };
}

/** Reads `mcp`, or `mcp:gamma=2,points=50`. */
export function parseMethod(text: string): MethodSpec {
  const [name, ...rest] = text.split(':');
  const options = rest
    .join(':')
    // PowerShell passes an unquoted comma as a space.
    .split(/,|(?<=[^\s=]) (?=\w+=)/)
    .filter((option) => option.trim() !== '')
    .map(parseOption);
  return checkMethod({ ...Object.fromEntries(options), name: name.trim() });
}

function parseOption(text: string): [string, number | string] {
  const parts = text.split('=').map((part) => part.trim());
  if (parts.length !== 2 || parts.includes('')) {
    throw badMethod(`"${text}" is not of the form option=value, as in mcp:gamma=2.5,points=50.`);
  }
  const [key, value] = parts;
  return [key, Number.isNaN(Number(value)) ? value : Number(value)];
}

/** Checks `{ name, …options }` and fills in the defaults. */
export function checkMethod(value: unknown): MethodSpec {
  const { name: given, ...options } = Object(value) as Record<string, unknown>;
  const name = METHOD_NAMES.find((known) => known === given);
  if (!name) {
    const names = METHOD_NAMES.join(', ');
    throw badMethod(`There is no method "${String(given)}". Choose one of: ${names}.`);
  }

  const keys = Object.keys(METHODS[name].options.shape);
  const unknown = Object.keys(options).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    const offer = keys.length > 0 ? listOf(keys) : 'none';
    throw badMethod(`The method ${name} has no option "${unknown}". It takes ${offer}.`);
  }

  const result = METHODS[name].options.safeParse(options);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    const key = String(path[0]);
    throw badMethod(`The option ${key} of ${name} cannot be ${String(options[key])}. ${message}.`);
  }
  return { name, ...result.data } as MethodSpec;
}

function badMethod(message: string): InputError {
  return new InputError(message, { code: 'bad-method' });
}
