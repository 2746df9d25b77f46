import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram } from './programs.mts';

function holds(prefix: string, packages: string[]): boolean {
  const records = path.join(prefix, 'conda-meta');
  const present = existsSync(records) ? readdirSync(records) : [];
  return packages.every((name) => present.some((record) => record.startsWith(`${name}-`)));
}

/**
 * The folder of an environment with these conda-forge packages, made on first use and kept in
 * ~/.cache/lasso-lens. Undefined when it would have to be made and micromamba is not there.
 */
export function condaEnvironment(name: string, packages: string[]): string | undefined {
  const prefix = path.join(homedir(), '.cache', 'lasso-lens', name);
  if (holds(prefix, packages)) {
    return prefix;
  }
  const micromamba = findProgram('micromamba');
  if (!micromamba) {
    return undefined;
  }
  console.error(`Installing ${packages.join(', ')} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  execFileSync(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  return prefix;
}
