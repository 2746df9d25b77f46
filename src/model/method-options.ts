/** A method's options as a command line or a form gives them. */
import * as z from 'zod';
import { InputError } from './errors';
import { listOf } from './format';
import { METHOD_NAMES, METHODS, type MethodName, type MethodSpec } from './methods';

export interface MethodField {
  key: string;
  description: string;
  default?: number | string;
  /** Absent for a number. */
  choices?: string[];
}

export function methodFields(name: MethodName): MethodField[] {
  const { properties = {} } = z.toJSONSchema(METHODS[name].options, { io: 'input' });
  return Object.entries(properties).map(([key, property]) => {
    const schema = property as { description: string; default?: number; enum?: string[] };
    return { key, description: schema.description, default: schema.default, choices: schema.enum };
  });
}

/** Reads `mcp`, or `mcp:gamma=2,points=50`. */
export function parseMethod(text: string): MethodSpec {
  const [name, ...rest] = text.split(':');
  const options = rest
    .join(':')
    .split(',')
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
