/** Command-line flags from a zod schema, so that each option is declared once. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import type * as z from 'zod';
import { InputError } from '../model/core/errors';
import { requirement } from '../model/core/requirement';
import { flagOf } from './terms';

/** A schema without its wrappers, and what the wrappers said. */
interface Field {
  core: z.ZodType;
  description?: string;
  valueName?: string;
  defaultValue?: unknown;
}

function fieldOf(schema: z.ZodType): Field {
  const def = schema.def as { innerType?: z.ZodType; in?: z.ZodType; defaultValue?: unknown };
  const wrapped = def.innerType ?? def.in;
  const inner = wrapped ? fieldOf(wrapped) : { core: schema };
  return {
    core: inner.core,
    description: schema.description ?? inner.description,
    valueName: (schema.meta()?.valueName as string | undefined) ?? inner.valueName,
    defaultValue: def.defaultValue ?? inner.defaultValue,
  };
}

/** Splits at commas, except those written `\,`. */
function splitList(text: string): string[] {
  return text
    .split(/(?<!\\),/)
    .map((item) => item.replaceAll('\\,', ',').trim())
    .filter((item) => item !== '');
}

/**
 * PowerShell passes an unquoted 5,0.5 as "5 0.5". Numbers and signs have no spaces, so these separate
 * them too. A name may have spaces, and is split only once the names in the file are known.
 */
function splitAtSpaces(element: z.ZodType, item: string): string[] {
  return fieldOf(element).core.def.type === 'string' ? [item] : item.split(/\s+/);
}

function parseList(element: z.ZodType, text: string): unknown[] {
  const items = splitList(text).flatMap((item) => splitAtSpaces(element, item));
  // An empty variable in a script may mean no names, but is a mistake where numbers are due.
  if (items.length === 0 && fieldOf(element).core.def.type === 'number') {
    throw new InvalidArgumentError('The list is empty; write it like 0.5,0.1.');
  }
  return items.map((item) => parseValue(element, item));
}

function parseValue(schema: z.ZodType, text: string): unknown {
  const { type } = fieldOf(schema).core.def;
  if (type === 'union') {
    // A number or a word, such as 3 or "all".
    return /^[-+]?[\d.]+(e\d+)?$/.test(text) ? Number(text) : text;
  }
  if (type !== 'number') {
    return text;
  }
  if (text.trim() === '' || !Number.isFinite(Number(text))) {
    throw new InvalidArgumentError(`"${text}" is not a number; write it like 0.5 or 1e-3.`);
  }
  return Number(text);
}

function valueNameOf({ core, valueName }: Field): string {
  const names: Record<string, string> = { number: 'number', array: 'list' };
  const choices = core.def.type === 'enum' ? (core as z.ZodEnum).options.join('|') : undefined;
  return valueName ?? choices ?? names[core.def.type] ?? 'value';
}

/** So that the help reads alike, whether a description is a phrase or a sentence. */
function asSentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z])/, (letter) => letter.toUpperCase()).replace(/[^.]$/, '$&.');
}

function optionsFor(flag: string, field: Field): Option[] {
  const { core, defaultValue } = field;
  const description = asSentence(field.description ?? '');
  const stated = typeof defaultValue === 'number' || typeof defaultValue === 'string';
  const help = stated ? `${description} Default: ${defaultValue}.` : description;

  if (core.def.type === 'boolean') {
    const negation = new Option(flag.replace('--', '--no-')).hideHelp();
    return [new Option(flag, help), ...(defaultValue === false ? [] : [negation])];
  }
  const option = new Option(`${flag} <${valueNameOf(field)}>`, help);
  if (core.def.type === 'array') {
    const { element } = core as z.ZodArray<z.ZodType>;
    return [
      option.argParser((text, earlier: unknown[] = []) => [
        ...earlier,
        ...parseList(element, text),
      ]),
    ];
  }
  return [option.argParser((text) => parseValue(core, text))];
}

/** The key `minRatio` becomes `--min-ratio`. Lists are comma-separated, and may be repeated. */
export function addFlags(command: Command, schema: z.ZodObject): void {
  for (const [key, field] of Object.entries(schema.shape)) {
    optionsFor(flagOf(key), fieldOf(field)).forEach((option) => command.addOption(option));
  }
  const negatable = (option: Option): boolean =>
    command.options.some((other) => other.negate && other.name() === `no-${option.name()}`);
  command.configureHelp({
    optionTerm: (option) => (negatable(option) ? `--[no-]${option.name()}` : option.flags),
  });
}

/** Reads as the end of a sentence that starts with a flag. A schema's own messages come first. */
const describeIssue: z.core.$ZodErrorMap = (issue) => {
  const asked = requirement(issue);
  return issue.input === undefined
    ? 'is required.'
    : asked && `${asked}, not ${JSON.stringify(issue.input)}.`;
};

export function parseFlags(schema: z.ZodObject, flags: object): Record<string, unknown> {
  const parsed = schema.safeParse(flags, { error: describeIssue });
  if (parsed.success) {
    return parsed.data;
  }
  const [{ path, message }] = parsed.error.issues;
  const joint = /^(must|is) /.test(message) ? ' ' : ': ';
  throw new InputError(path.length > 0 ? flagOf(path[0]) + joint + message : message);
}
