import { execFileSync } from 'node:child_process';
import { Command } from 'commander';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { commandLine } from '../../../src/cli/command-line';
import { addFlags, parseFlags } from '../../../src/cli/flags';
import { dataOptionsSchema } from '../../../src/model/data/data-options';

const AWKWARD = [
  'a b',
  'a,b',
  "it's",
  '"x"',
  '$HOME',
  '`id`',
  '-9',
  '--json',
  'a\\',
  'a\\,b',
  '*',
  '~',
  '#1',
  'é;',
  'a=b',
  'x\ny',
  '!!',
];

it.skipIf(process.platform === 'win32')(
  'reaches the program through a shell as the same choices',
  () => {
    const name = fc.constantFrom(...AWKWARD);
    const names = fc.array(name, { minLength: 1, maxLength: 3 });
    const choices = fc.record({
      response: name,
      exclude: names,
      na: names,
      skip: fc.nat(9),
      header: fc.boolean(),
    });
    const check = (path, options) => {
      const line = commandLine({ name: 'path', path, options }, 'posix');
      const printed = execFileSync('sh', ['-c', line.replace('lasso-lens path', "printf '%s|'")]);
      const command = new Command().argument('<data>');
      addFlags(command, dataOptionsSchema);
      command.parse(String(printed).split('|').slice(0, -1), { from: 'user' });
      expect(command.args).toEqual([path.replace(/^-/, './-')]);
      expect(parseFlags(dataOptionsSchema, command.opts())).toEqual(options);
    };
    fc.assert(fc.property(name, choices, check), { numRuns: 60, seed: 1 });
  },
);

it('quotes lists, numbers and apostrophes for PowerShell', () => {
  const options = { exclude: ['a', 'b'], response: "it's $x", lambda: 1e-7, intercept: false };
  expect(commandLine({ name: 'path', path: 'my data.csv', options }, 'powershell')).toBe(
    "lasso-lens path 'my data.csv' --exclude 'a,b' --response 'it''s $x' --lambda '1e-7' --no-intercept",
  );
});
