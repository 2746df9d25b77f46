/** What every command that writes files has in common. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { cliPath, runCli, runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';

const COMMANDS = [
  'boundary --delta 0.3 --epsilon 0.15',
  'path diabetes.csv',
  'kkt diabetes.csv --coefficients diabetes-glmnet.csv',
  'irrepresentable diabetes.csv --support bmi,s5',
  'compatibility diabetes.csv --support bmi,s5',
  'run figure-3',
];

const INPUTS = ['diabetes-glmnet.csv', 'diabetes.csv'];
const withData = () =>
  scratchFolder(Object.fromEntries(INPUTS.map((name) => [name, { copy: example(name) }])));

/** Runs with one function of node:fs/promises replaced. Its code can call the `real` one. */
function runWith(call, replacement, command, cwd) {
  const patch = `import fs from 'node:fs/promises';
    const real = fs.${call};
    fs.${call} = ${replacement};`;
  const file = pathToFileURL(path.join(scratchFolder({ 'patch.mjs': patch }), 'patch.mjs'));
  const args = ['--import', file.href, cliPath(), ...command.split(' ')];
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
}

const failing = (code) =>
  `() => Promise.reject(Object.assign(new Error(), { code: '${code}', errno: -1 }))`;

describe.each(COMMANDS)('%s', (command) => {
  const saving = `${command} --out a.csv`;

  it('lists its files, and says that it wrote only those that changed', () => {
    const cwd = withData();
    expect(runJson(saving.split(' '), { cwd }).files).toEqual([{ path: 'a.csv', changed: true }]);
    const { stdout } = runCli(saving.split(' '), { cwd });
    expect(stdout).toContain('a.csv is up to date');
    expect(stdout).not.toContain('Wrote');
  });

  it('refuses an unwritable folder before it computes', () => {
    const outcome = runWith('writeFile', failing('EACCES'), saving, withData());
    expect(outcome).toMatchObject({ status: 2, stdout: '' });
    expect(outcome.stderr).toMatch(/Cannot write a\.csv: .*read-only/);
  });

  it('prints its answer though the write fails', () => {
    const cwd = withData();
    const { status, stdout, stderr } = runWith(
      'rename',
      failing('ENOSPC'),
      `${saving} --json`,
      cwd,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('a.csv: the disk is full')]);
    const answer = JSON.parse(stdout);
    expect(Object.keys(answer)).toEqual(Object.keys(runJson(command.split(' '), { cwd })));
    expect(answer.files).toEqual([]);
    expect(readdirSync(cwd).sort()).toEqual(INPUTS);
  });
});

// Windows ends a process that sends itself a signal, without telling it.
describe.runIf(process.platform !== 'win32')('Ctrl-C', () => {
  const command = (lambda) =>
    `path diabetes.csv --lambda ${lambda} --coefficients-out a.csv --plot coefficients --out b.csv --min-ratio ${lambda / 100}`;
  const interrupting = (when) => `async (...args) => {
    await real(...args);
    if (${when}) {
      process.kill(process.pid, 'SIGINT');
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }`;

  it.each([
    ['while drafts are written leaves every old file', 'writeFile', 'args[1].length > 1', false],
    ['between two renames leaves every new file', 'rename', 'true', true],
  ])('%s, and all of them ours', (_, call, when, isNew) => {
    const cwd = withData();
    const contents = () =>
      ['a.csv', 'b.csv'].map((name) => readFileSync(path.join(cwd, name), 'utf8'));
    runJson(command(1).split(' '), { cwd });
    const [old, names] = [contents(), readdirSync(cwd)];

    expect(runWith(call, interrupting(when), command(2), cwd).signal).toBe('SIGINT');
    expect(contents().map((text, i) => text !== old[i])).toEqual([isNew, isNew]);
    expect(readdirSync(cwd)).toEqual(names);
    expect(runCli(command(3).split(' '), { cwd }).status).toBe(0);
  });
});
