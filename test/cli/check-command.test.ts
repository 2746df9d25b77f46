import { expect, it } from 'vitest';
import { flagWords } from '../../src/cli/terms';
import { commandOfCheck } from '../../src/model/checks/checks';
import { runCli } from '../support/cli';
import { example, scratchFolder } from '../support/files';

const source = { path: example('diabetes.csv'), exclude: ['s4'] };

/** The words of the command that the Checks tab copies, and what that command prints. */
function copied(id, request, cwd?) {
  const { name, path, options } = commandOfCheck(id, request);
  const flags = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : flagWords(key, value),
  );
  return { flags: flags.join(' '), ...runCli([name, path, ...flags], { cwd }) };
}

it('copies a condition with its support, signs and constants', () => {
  const request = { source, support: ['sex', 'bmi'], signs: ['-', '+'], cone: 3, A: 2 };
  const { flags, status, stderr } = copied('compatibility', request);
  expect(flags).toBe('--exclude s4 --support sex,bmi --signs -,+ --cone 3 --A 2');
  expect(status, stderr).toBe(0);
});

it('copies a KKT check with its λ, and leaves out what is to be inferred', () => {
  const cwd = scratchFolder({ 'fit.csv': 'variable,coefficient\nbmi,5\n' });
  const request = {
    source: { ...source, intercept: undefined, standardize: false },
    coefficients: 'fit.csv',
    lambda: [0.5],
    lambdaScale: 'sum',
  };
  const { flags, stdout, stderr } = copied('kkt', request, cwd);
  expect(flags).toBe(
    '--exclude s4 --no-standardize --coefficients fit.csv --lambda-scale sum --lambda 0.5',
  );
  expect(stdout, stderr).toContain(`Not optimal: at λ = ${(0.5 / 442).toPrecision(4)}`);
});
