/** The extension host calls `run`, under @vscode/test-electron and code-server alike. */
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

export async function run() {
  // The host ignores format strings, and scripts/test-api.mts prints nothing below a warning.
  Mocha.reporters.Base.consoleLog = (...args) => console.warn(format(...args));

  const mocha = new Mocha({ timeout: 60_000, failZero: true, color: false });
  readdirSync(__dirname)
    .filter((name) => name.endsWith('.test.js'))
    .forEach((name) => mocha.addFile(path.join(__dirname, name)));

  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) {
    throw new Error(`${failures} of the API tests failed.`);
  }
}
