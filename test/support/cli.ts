import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { ROOT, scratchFolder } from './files';

let installation: string | undefined;

/** The built command line, copied to where no node_modules can hide a gap in its bundle. */
export function cliPath() {
  const shipped = ['dist', 'examples', 'presets'].filter((name) =>
    existsSync(path.join(ROOT, name)),
  );
  installation ??= scratchFolder(
    Object.fromEntries(shipped.map((name) => [name, { copy: path.join(ROOT, name) }])),
  );
  return path.join(installation, 'dist', 'cli.js');
}

export function runCli(args: string[], { cwd = path.dirname(cliPath()) } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath(), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 100_000,
  });
  return { status, stdout, stderr };
}

/** Runs with `--json`, and fails unless the command succeeds. */
export function runJson(args: string[], options: { cwd?: string } = {}) {
  const { status, stdout, stderr } = runCli([...args, '--json'], options);
  if (status !== 0) {
    throw new Error(`lasso-lens ${args.join(' ')} ended with ${status}:\n${stderr}`);
  }
  return JSON.parse(stdout);
}
