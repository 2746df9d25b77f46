import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => suffixes.map((suffix) => name + suffix))
    .flatMap((file) => folders.map((folder) => path.join(folder, file)))
    .find(existsSync);
}

/** Installs Debian packages when run as root on a system with apt, and says whether it did. */
export function aptInstall(packages: string[]): boolean {
  const apt = findProgram('apt-get');
  if (!apt || process.getuid?.() !== 0) {
    return false;
  }
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', ...packages]]) {
    execFileSync(apt, ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return true;
}
