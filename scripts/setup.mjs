/**
 * Installs the locked dependencies unless they are there already, so that every npm script works
 * on a fresh clone. It is JavaScript because it runs before anything that could read TypeScript.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import process from 'node:process';

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
const { packages } = read('package-lock.json');

const installed = Object.keys(read('package.json').devDependencies)
  .map((name) => `node_modules/${name}`)
  .every((folder) => read(`${folder}/package.json`).version === packages[folder].version);

// A linked folder is another checkout's, and `npm ci` would empty it.
const linked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!installed && !linked) {
  const flags = ['--include=dev', '--global=false', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
