/** Clusters limit a job's address space. Only Linux enforces the limit. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { cliPath, runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';

const experiment = (design, replicates) =>
  JSON.stringify({ design, signal: { k: 10, effects: [{ value: 5 }] }, replicates });

const cwd = scratchFolder({
  'diabetes.csv': { copy: example('diabetes.csv') },
  'large.csv': gaussianTable(300, 4000),
  'small.lasso.json': experiment({ n: 60, p: 80 }, 20),
  'long.lasso.json': experiment({ n: 500, p: 500 }, 900_000),
  'huge.lasso.json': experiment({ n: 12_000, p: 12_000 }, 1),
});

function shellArguments(gigabytes, command) {
  const script = `ulimit -v ${gigabytes * 2 ** 20} && exec "$@"`;
  return ['-c', script, 'sh', process.execPath, cliPath(), ...command.split(' ')];
}

const limited = (gigabytes, command) =>
  spawnSync('sh', shellArguments(gigabytes, command), {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  it.each([
    'inspect diabetes.csv',
    'path large.csv --min-ratio 0.5 --cv 3',
    'run small.lasso.json --workers 2',
    'run small.lasso.json --workers 64',
  ])('%s gives its usual answer', (command) => {
    const usual = { ...runJson(command.replace('64', '1').split(' '), { cwd }), timings: null };
    for (const gigabytes of [3, 8, 16]) {
      const { status, stdout, stderr } = limited(gigabytes, `${command} --json`);
      expect({ gigabytes, status, stderr }).toEqual({ gigabytes, status: 0, stderr: '' });
      expect({ ...JSON.parse(stdout), timings: null }).toEqual(usual);
    }
  });

  it('a problem that does not fit is told of the limit', () => {
    expect(limited(3, 'run huge.lasso.json')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^lasso-lens: .*limit of 3\.0 GB.*ulimit -v.*\n$/),
    });
  });

  it('a signal ends the whole command', async () => {
    const child = spawn('sh', shellArguments(8, 'run long.lasso.json'), { cwd });
    child.stdout.resume();
    child.stderr.resume();
    setTimeout(() => child.kill('SIGTERM'), 2000);
    // The pipes close only when no process is left to write to them.
    expect(await once(child, 'close')).toEqual([null, 'SIGTERM']);
  });
});
