/** Starts a real editor with the packaged extension: code-server if it can, or else desktop VS Code. */
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron, type Page } from 'playwright-core';
import { launchBrowser } from '../../scripts/tools/browser.mts';
import {
  findCodeServer,
  type Launcher,
  startCodeServer,
} from '../../scripts/tools/code-server.mts';
import { profileFlags } from '../../scripts/tools/profile.mts';

interface Setup {
  profile: string;
  vsix: string;
  folder?: string;
  restricted?: boolean;
}

export interface Workbench {
  page: Page;
  close(): Promise<void>;
}

export function startWorkbench(setup: Setup): Promise<Workbench> {
  const launcher = findCodeServer();
  return launcher ? inBrowser(launcher, setup) : onDesktop(setup);
}

async function inBrowser(launcher: Launcher, setup: Setup): Promise<Workbench> {
  const browser = await launchBrowser();
  const server = await startCodeServer(launcher, setup);
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const query = new URLSearchParams(setup.folder ? { folder: setup.folder } : { ew: 'true' });
  await page.goto(`${server.url}?${query}`, { waitUntil: 'commit' });
  return { page, close: () => browser.close().finally(server.stop) };
}

async function onDesktop({ profile, vsix, folder, restricted }: Setup): Promise<Workbench> {
  await runVSCodeCommand([...profileFlags(profile), '--install-extension', vsix]);
  const application = await _electron.launch({
    executablePath: await downloadAndUnzipVSCode(),
    args: [
      ...profileFlags(profile),
      '--no-sandbox',
      '--skip-release-notes',
      ...(restricted ? [] : ['--disable-workspace-trust']),
      folder ?? '--new-window',
    ],
  });
  return { page: await application.firstWindow(), close: () => application.close() };
}
