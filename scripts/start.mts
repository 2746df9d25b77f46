/** Opens examples/ in an editor that has the extension as it was last built. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { ROOT } from './root.mts';
import { findCodeServer, type Launcher, startCodeServer } from './tools/code-server.mts';
import { findDesktopEditor, OLDEST_EDITOR } from './tools/desktop.mts';
import { profileFlags, writeSettings } from './tools/profile.mts';
import { packagedExtension } from './tools/vsix.mts';

const EXAMPLES = path.join(ROOT, 'examples');
const PROFILE = path.join(ROOT, '.vscode-test', 'start');

function freshProfile(): string {
  rmSync(PROFILE, { recursive: true, force: true });
  writeSettings(PROFILE);
  return PROFILE;
}

function openWindow(program: string, flags: string[] = []): void {
  const args = [...flags, `--extensionDevelopmentPath=${path.resolve(ROOT)}`, EXAMPLES];
  if (program.endsWith('.cmd')) {
    // Windows runs a batch file only through its shell.
    spawn([program, ...args].map((word) => `"${word}"`).join(' '), {
      shell: true,
      stdio: 'inherit',
    });
  } else {
    spawn(program, args, { stdio: 'inherit' });
  }
}

async function serve(launcher: Launcher): Promise<void> {
  const password = randomBytes(12).toString('hex');
  const vsix = await packagedExtension();
  const { url } = await startCodeServer(launcher, { profile: freshProfile(), vsix, password });
  console.log(`
Lasso Lens is running. Open this address, press F1 and type "Lasso Lens".

  Address:  ${url}?folder=${encodeURIComponent(EXAMPLES).replaceAll('%2F', '/')}
  Password: ${password}

Ctrl-C stops it.`);
}

const desktop = findDesktopEditor();
const server = desktop ? undefined : findCodeServer();
if (desktop) {
  openWindow(desktop);
} else if (server) {
  await serve(server);
} else {
  openWindow(await downloadAndUnzipVSCode(OLDEST_EDITOR), profileFlags(freshProfile()));
}
