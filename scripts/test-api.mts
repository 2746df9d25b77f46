/**
 * Runs the mocha suite of test/api inside a real extension host, on a copy of examples/.
 * An argument, such as `memory`, picks one file.
 */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { ROOT } from './root.mts';
import { launchBrowser } from './tools/browser.mts';
import { findCodeServer, type Launcher, startCodeServer } from './tools/code-server.mts';
import { OLDEST_EDITOR } from './tools/desktop.mts';
import { profileFlags, writeSettings } from './tools/profile.mts';

/** A host that fails as it starts never reports back. */
const TIME_LIMIT_MS = 600_000;

const suite = path.join(ROOT, 'out', 'api');
const scratch = mkdtempSync(path.join(tmpdir(), 'lens-'));
const profile = path.join(scratch, 'profile');
const folder = path.join(scratch, 'examples');
const paths = {
  extensionDevelopmentPath: path.resolve(ROOT),
  extensionTestsPath: path.join(suite, 'index.js'),
};

async function inCodeServer(launcher: Launcher): Promise<number> {
  const browser = await launchBrowser();
  const server = await startCodeServer(launcher, { profile });
  const remote = `vscode-remote://${new URL(server.url).host}`;
  const payload = JSON.stringify(Object.entries(paths).map(([key, file]) => [key, remote + file]));
  try {
    const page = await browser.newPage();
    await page.exposeFunction('codeAutomationLog', (type: string, args: unknown[]) => {
      // The workbench's own chatter is all of the type "info".
      if (type !== 'info') {
        console.log(...args);
      }
    });
    return await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The API suite never finished.')), TIME_LIMIT_MS).unref();
      page
        .exposeFunction('codeAutomationExit', resolve)
        .then(() =>
          page.goto(`${server.url}?${new URLSearchParams({ folder, payload })}`, {
            waitUntil: 'commit',
          }),
        )
        .catch(reject);
    });
  } finally {
    await browser.close().finally(server.stop);
  }
}

try {
  rmSync(suite, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['test/api/index.ts', `test/api/${process.argv[2] ?? '*'}.test.ts`],
    outdir: suite,
    bundle: true,
    platform: 'node',
    packages: 'external',
  });
  cpSync(path.join(ROOT, 'examples'), folder, { recursive: true });
  writeSettings(profile);

  const launcher = findCodeServer();
  process.exitCode = launcher
    ? await inCodeServer(launcher)
    : await runTests({
        ...paths,
        ...OLDEST_EDITOR,
        launchArgs: [folder, ...profileFlags(profile)],
      });
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
