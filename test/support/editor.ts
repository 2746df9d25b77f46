/** Clicks through a real editor, as a user would. */
import path from 'node:path';
import type { Page } from 'playwright-core';
import { writeSettings } from '../../scripts/tools/profile.mts';
import { packagedExtension } from '../../scripts/tools/vsix.mts';
import { ROOT, scratchFolder } from './files';
import { startWorkbench } from './workbench';

const THEMES = {
  light: { name: 'Light Modern', marker: 'vs' },
  dark: { name: 'Dark Modern', marker: 'vs-dark' },
  'high-contrast': { name: 'Dark High Contrast', marker: 'hc-black' },
};

/** Dialogs inside the workbench, where Playwright can reach them. */
const DRIVABLE = { 'files.simpleDialog.enable': true, 'window.dialogStyle': 'custom' };

const PROMPTLY = { timeout: 3000 };

interface EditorOptions {
  /** With none, the window is empty. */
  folder?: string;
  settings?: object;
  restricted?: boolean;
}

export async function openEditor({ folder, settings, restricted }: EditorOptions = {}) {
  const profile = scratchFolder();
  writeSettings(profile, { ...DRIVABLE, ...settings });

  const vsix = await packagedExtension();
  const { page, close } = await startWorkbench({ profile, vsix, folder, restricted });
  const editor = new Editor(page, close);
  try {
    await editor.resize(1400);
    await editor.ready();
    return editor;
  } catch (error) {
    await close();
    throw error;
  }
}

export class Editor {
  /** Uncaught errors and refusals by the content security policy, in the extension's pages. */
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    readonly close: () => Promise<void>,
  ) {
    page.on('pageerror', ({ stack = '' }) => {
      if (stack.includes('/dist/webview/')) {
        this.errors.push(stack);
      }
    });
    page.on('console', (message) => {
      const ours = message.location().url.includes('/dist/webview/');
      if (ours && message.type() === 'error') {
        this.errors.push(message.text());
      }
    });
  }

  async ready() {
    await this.page.locator('.monaco-workbench .statusbar').waitFor({ timeout: 90_000 });
  }

  /** Runs a command from the palette: ours by its title, or the editor's as "View: Close Editor". */
  async command(title: string) {
    const ours = `Lasso Lens: ${title}`;
    const row = this.rows()
      .filter({ has: this.exactly(ours).or(this.exactly(title)) })
      .first();
    await this.quickOpen(`>${title}`, () => row.click(PROMPTLY));
  }

  async openFile(name: string) {
    await this.quickOpen(name, () => this.row(path.basename(name)).click(PROMPTLY));
    await this.page.locator('.tab.active', { hasText: path.basename(name) }).waitFor();
  }

  /** Chooses from the list that a command has opened. */
  async pick(text: string) {
    await this.row(text).click();
  }

  /** Answers the input box, or the file dialog, that a command has opened. */
  async input(text: string) {
    // A file dialog writes its own suggestion over the text once it has listed its folder.
    const busy = this.page.locator('.quick-input-progress.active:not(.done)');
    do {
      await this.box().fill(text);
      await this.page.waitForTimeout(250);
      await busy.waitFor({ state: 'detached' });
    } while ((await this.box().inputValue()) !== text);
    await this.box().press('Enter');
  }

  /** The webview in sight; the newest, if there are several. */
  view() {
    return this.page
      .locator('iframe.webview.ready:visible')
      .last()
      .contentFrame()
      .frameLocator('#active-frame');
  }

  /** Waits for a notification, and gives its whole text. */
  notification(text: string | RegExp) {
    return this.page
      .locator('.notification-list-item-message', { hasText: text })
      .first()
      .innerText();
  }

  async theme(theme: keyof typeof THEMES) {
    const { name, marker } = THEMES[theme];
    await this.retry(async () => {
      await this.command('Preferences: Color Theme');
      await this.page.getByPlaceholder('Select Color Theme').fill(name, PROMPTLY);
      await this.row(name).click(PROMPTLY);
    });
    await this.page.locator(`.monaco-workbench.${marker}`).waitFor();
  }

  resize(width: number, height = 900) {
    return this.page.setViewportSize({ width, height });
  }

  /** Saves out/screenshots/<name>.png, once the views have had a moment to redraw. */
  async screenshot(name: string) {
    await this.page.waitForTimeout(400);
    await this.page.screenshot({ path: path.join(ROOT, 'out', 'screenshots', `${name}.png`) });
  }

  async reload() {
    const loaded = this.page.waitForEvent('load', { timeout: 90_000 });
    await this.command('Developer: Reload Window');
    await loaded;
    await this.ready();
  }

  private quickOpen(text: string, choose: () => Promise<void>) {
    return this.retry(async () => {
      await this.page.keyboard.press('F1');
      await this.box().fill(text, PROMPTLY);
      await choose();
    });
  }

  /** The editor's lists are filled once, as they open, and may race its start-up. */
  private async retry(action: () => Promise<void>) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await action();
      } catch (error) {
        if (attempt === 15) {
          throw error;
        }
        await this.page.keyboard.press('Escape');
      }
    }
  }

  private exactly(text: string) {
    return this.page.locator('.label-name').getByText(text, { exact: true });
  }

  private box() {
    return this.page.locator('.quick-input-widget .quick-input-box input');
  }

  private rows() {
    return this.page.locator('.quick-input-list .monaco-list-row');
  }

  private row(text: string) {
    return this.rows().filter({ hasText: text }).first();
  }
}
