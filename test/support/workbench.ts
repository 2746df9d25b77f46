/** Starts a real editor with the packaged extension: code-server if it can, or else desktop VS Code. */
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron, type Page } from 'playwright-core';
import { launchBrowser } from '../../scripts/tools/browser.mts';
import {
  findCodeServer,
  type Launcher,
  startCodeServer,
} from '../../scripts/tools/code-server.mts';
import { OLDEST_EDITOR } from '../../scripts/tools/desktop.mts';
import { profileFlags, writeSettings } from '../../scripts/tools/profile.mts';
import { packagedExtension } from '../../scripts/tools/vsix.mts';
import { scratchFolder } from './files';

export interface WindowOptions {
  /** With none, the window is empty. */
  folder?: string;
  settings?: object;
}

/** Opens windows, one at a time. Each starts with nothing remembered from the last. */
export interface Workbench {
  open(options: WindowOptions): Promise<{ page: Page; close(): Promise<void> }>;
  stop(): Promise<void>;
}

/** `restricted` leaves workspace trust on, so that folders open in Restricted Mode. */
export async function startWorkbench(restricted = false): Promise<Workbench> {
  const vsix = await packagedExtension();
  const launcher = findCodeServer();
  return launcher ? inBrowser(launcher, vsix, restricted) : onDesktop(vsix, restricted);
}

/** code-server keeps a window's state in the browser, and each page has storage of its own. */
async function inBrowser(
  launcher: Launcher,
  vsix: string,
  restricted: boolean,
): Promise<Workbench> {
  const profile = scratchFolder();
  const browser = await launchBrowser();
  const server = await startCodeServer(launcher, { profile, vsix, restricted });
  return {
    async open({ folder, settings }) {
      writeSettings(profile, settings);
      const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
      const query = new URLSearchParams(folder ? { folder } : { ew: 'true' });
      await page.goto(`${server.url}?${query}`, { waitUntil: 'commit' });

      async function close() {
        // Leaving the page ends its extension host, which would wait for a page that only vanished.
        await page.goto('about:blank').finally(() => page.close());
      }
      return { page, close };
    },
    stop: () => browser.close().finally(server.stop),
  };
}

function onDesktop(vsix: string, restricted: boolean): Workbench {
  return {
    async open({ folder, settings }) {
      const profile = scratchFolder();
      writeSettings(profile, settings);
      await runVSCodeCommand(
        [...profileFlags(profile), '--install-extension', vsix],
        OLDEST_EDITOR,
      );
      const application = await _electron.launch({
        executablePath: await downloadAndUnzipVSCode(OLDEST_EDITOR),
        args: [
          ...profileFlags(profile),
          '--no-sandbox',
          '--skip-release-notes',
          ...(restricted ? [] : ['--disable-workspace-trust']),
          folder ?? '--new-window',
        ],
      });
      return { page: await application.firstWindow(), close: () => application.close() };
    },
    stop: async () => undefined,
  };
}
