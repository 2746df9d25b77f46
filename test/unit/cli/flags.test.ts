import { Command } from 'commander';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { addFlags, parseFlags } from '../../../src/cli/flags';
import { textTable } from '../../../src/cli/text';

const schema = z.object({
  minRatio: z.number().gt(0).max(1).optional().describe('Where to stop.').meta({ valueName: 'R' }),
  A: z.int().default(3).describe('A constant.'),
  lambda: z.array(z.number().nonnegative()).optional(),
  exclude: z.array(z.string()).optional(),
  missing: z.enum(['error', 'drop-rows']).optional(),
  intercept: z.boolean().optional(),
  force: z.boolean().default(false),
});

function command() {
  const made = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  addFlags(made, schema);
  return made;
}

const parse = (...args) => parseFlags(schema, command().parse(args, { from: 'user' }).opts());

test('flags that are left out take the defaults, or stay absent', () => {
  expect(parse()).toEqual({ A: 3, force: false });
});

test('each kind of flag reaches its key', () => {
  expect(
    parse('--min-ratio', '1e-3', '--A', '4', '--no-intercept', '--force', '--missing=drop-rows'),
  ).toEqual({ minRatio: 0.001, A: 4, intercept: false, force: true, missing: 'drop-rows' });
});

test('lists split at commas, repeat, and keep names as text', () => {
  const flags = parse('--lambda', '1, 0.5', '--lambda', '0', '--exclude', '007,age\\, years');
  expect(flags).toMatchObject({ lambda: [1, 0.5, 0], exclude: ['007', 'age, years'] });
});

test.each([
  [['--min-ratio', '0,5'], '"0,5" is not a number'],
  [['--min-ratio', ''], '"" is not a number'],
  [['--min-ratio', 'Infinity'], '"Infinity" is not a number'],
  [['--min-ratio', '0'], '--min-ratio must be above 0, not 0.'],
  [['--min-ratio', '2'], '--min-ratio must be at most 1, not 2.'],
  [['--A', '1.5'], '--A must be a whole number, not 1.5.'],
  [['--lambda', '1,-2'], '--lambda must be at least 0, not -2.'],
  [['--lambda', ''], 'The list is empty'],
  [['--missing', 'skip'], '--missing must be one of "error" and "drop-rows", not "skip".'],
  [['--no-force'], 'unknown option'],
])('%j is refused', (args, message) => {
  expect(() => parse(...args)).toThrow(message);
});

test('the help comes from the schema', () => {
  const help = command().helpInformation();
  expect(help).toMatch(/--min-ratio <R> +Where to stop\./);
  expect(help).toMatch(/--A <number> +A constant\. Default: 3\./);
  expect(help).toContain('--missing <error|drop-rows>');
  expect(help).toContain('--[no-]intercept');
});

test('a table aligns numbers right, and keeps the digits of a count', () => {
  const rows = [
    ['age', 0.123456],
    ['two\nlines', 123456],
  ];
  expect(textTable(['name', 'value'], rows).split('\n')).toEqual([
    'name        value',
    'age        0.1235',
    'two lines  123456',
  ]);
});
