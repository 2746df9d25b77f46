/** Clicks through a real editor, as a user would. */
import path from 'node:path';
import type { Page } from 'playwright-core';
import { ROOT } from './files';
import { startWorkbench, type WindowOptions, type Workbench } from './workbench';

const THEMES = {
  light: { name: 'Light Modern', marker: 'vs' },
  dark: { name: 'Dark Modern', marker: 'vs-dark' },
  'high-contrast': { name: 'Dark High Contrast', marker: 'hc-black' },
};

/** Dialogs inside the workbench, where Playwright can reach them. */
const DRIVABLE = { 'files.simpleDialog.enable': true, 'window.dialogStyle': 'custom' };

/** In the text editor. */
export const END_OF_FILE = process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End';

const PROMPTLY = { timeout: 3000 };

/** Only a failing test waits this long. */
const PATIENCE_MS = 60_000;

/** The workbench's own scripts, whose errors are not ours. */
const WORKBENCH_SCRIPT = /\/out\/vs\/|\/out\/browser\//;

export interface EditorOptions extends WindowOptions {
  restricted?: boolean;
}

/** For scripts and benchmarks. Tests use `openTestEditor`. */
export async function openEditor({ restricted, ...options }: EditorOptions = {}) {
  const workbench = await startWorkbench(restricted);
  return openWindow(workbench, options, workbench.stop);
}

export async function openWindow(
  workbench: Workbench,
  { folder, settings }: WindowOptions,
  afterClosing = async () => {},
) {
  const { page, close } = await workbench.open({ folder, settings: { ...DRIVABLE, ...settings } });
  const editor = new Editor(page, () => close().finally(afterClosing));
  try {
    await editor.resize(1400);
    await editor.ready();
    // Each window is the first after installation, so this shows once the extension is known.
    await page.locator('.statusbar-item', { hasText: 'Get Started with Lasso Lens' }).waitFor();
    return editor;
  } catch (error) {
    await editor.close();
    throw error;
  }
}

export class Editor {
  /** Uncaught errors and refusals by the content security policy, in the extension and its pages. */
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    readonly close: () => Promise<void>,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', ({ message, stack = '' }) => {
      if (stack.includes('/dist/webview/') || !WORKBENCH_SCRIPT.test(stack)) {
        this.errors.push(stack || message);
      }
    });
    page.on('console', (message) => {
      const { url } = message.location();
      const refused =
        message.text().includes('Content Security Policy') && !/workbench\.js/.test(url);
      const ours = /\/dist\/(webview\/|extension\.cjs|chunk-)/.test(url + message.text());
      if (message.type() === 'error' && (ours || refused)) {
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

  /** Leaves the palette open. Keys pressed straight after F1 could still go to a webview. */
  async searchCommands(text: string) {
    await this.quickOpen(`>${text}`, async () => {});
  }

  async openFile(name: string) {
    await this.quickOpen(name, () => this.row(path.basename(name)).click(PROMPTLY));
    await this.page.locator('.tab.active', { hasText: path.basename(name) }).waitFor();
  }

  /** Chooses from the menu of a file in the Explorer. Ours join it once the extension is found. */
  async contextMenu(file: string, item: string) {
    const entry = this.page.getByRole('menuitem', { name: item });
    await this.retry(async () => {
      await this.page.locator('.explorer-item', { hasText: file }).click({ button: 'right' });
      // A menu ignores a button that is released within 100 ms of its opening.
      await entry.click({ ...PROMPTLY, delay: 300 });
    });
  }

  /** Chooses from the list that a command has opened. */
  async pick(text: string) {
    await this.row(text).click();
  }

  /** Answers the input box, or the file dialog, that a command has opened. */
  async input(text: string) {
    // A list is filled after it opens, and a file dialog then writes its suggestion over the text.
    const withoutList =
      '.quick-input-widget:visible:has(.quick-input-list[style*="display: none"])';
    await this.rows()
      .filter({ visible: true })
      .or(this.page.locator(withoutList))
      .first()
      .waitFor();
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
