/** What every command has in common. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../../package.json';
import { cliPath, runCli } from '../support/cli';
import { example, ROOT, scratchFolder } from '../support/files';

const COMMANDS = readdirSync(path.join(ROOT, 'src/cli/commands'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => path.basename(name, '.ts'));

function start(args, cwd = scratchFolder()) {
  const child = spawn(process.execPath, [cliPath(), ...args], { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, stderr: text(child.stderr), exit: once(child, 'exit') };
}

test('--version prints the version', () => {
  expect(runCli(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

test.each(COMMANDS)('%s has help, with a description for every flag', (name) => {
  const { status, stdout } = runCli(['help', name]);
  expect(status).toBe(0);
  expect(stdout).toContain('--json');
  expect(stdout).not.toMatch(/^ {2}--\S+( <\S+>)? *$/m);
});

test.each([
  [['bondary'], /unknown command 'bondary'\s+\(Did you mean boundary\?\)/],
  [['boundary', '--delat', '1'], /unknown option '--delat'/],
  [['boundary', '--delta', 'half'], /"half" is not a number/],
  [['path'], /missing required argument 'data'/],
  [['path', 'a.csv', 'b.csv'], /too many arguments/],
  [['path', 'absent.csv', '--json'], /absent\.csv/],
])('%j exits with 2, one message and no output', (args, message) => {
  const { status, stdout, stderr } = runCli(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr.match(/^lasso-lens: /gm)).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("escape sequences in a file's names do not reach the terminal", () => {
  const cwd = scratchFolder({ 'a.csv': 'red\u009b31m,b,y\n1,5,2\n2,3,1\n4,4,7\n8,1,3\n' });
  const { stdout } = runCli(['inspect', 'a.csv'], { cwd });
  expect(stdout).toContain('red\ufffd31m');
});

test('a reader that leaves early is no error', async () => {
  const { child, stderr, exit } = start(['path', example('diabetes.csv')]);
  child.stdout.destroy();
  expect(await stderr).toBe('');
  expect(await exit).toEqual([0, null]);
});

test.each(['1', '2'])(
  'Ctrl-C ends a run on %s workers, and leaves the old figure',
  async (workers) => {
    const cwd = scratchFolder({
      'plot.svg': 'the old figure',
      'long.lasso.json': JSON.stringify({
        version: 1,
        design: { kind: 'gaussian', n: 600, p: 600 },
        signal: { k: 120, effects: [{ value: 4, weight: 1 }] },
        sigma: 1,
        replicates: 5000,
        seed: 1,
        plots: [{ id: 'mean', kind: 'mean-fdp', outputs: ['plot.svg'] }],
      }),
    });
    const { child, stderr, exit } = start(
      ['run', 'long.lasso.json', '--force', '--workers', workers],
      cwd,
    );
    await sleep(1000);
    child.kill('SIGINT');

    expect(await stderr).toBe('');
    expect(await exit).toEqual([null, 'SIGINT']);
    expect(readdirSync(cwd).sort()).toEqual(['long.lasso.json', 'plot.svg']);
    expect(readFileSync(path.join(cwd, 'plot.svg'), 'utf8')).toBe('the old figure');
  },
);
