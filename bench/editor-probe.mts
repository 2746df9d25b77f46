/** Stopwatches inside a real editor: one in its webviews, one in its extension host. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../test/support/editor';

/** An extension that logs each pause of the host's event loop. */
const HOST_PROBE = `exports.activate = () => {
  let last = performance.now();
  setInterval(() => {
    const pause = performance.now() - last;
    if (pause > 2.5) require('fs').appendFileSync(__dirname + '/pauses', pause + '\\n');
    last = performance.now();
  }, 2);
};`;

/** What shows that each moment has come. */
const MOMENTS = {
  fileRead: '.dataset-body[data-shown=current]',
  firstPicture: 'figure[data-drawn]',
  wholePath: '.path-results[data-shown=current]',
};

/** In each page: notes when each moment first comes. */
const PAGE_PROBE = `setInterval(() => {
  for (const [moment, sign] of Object.entries(${JSON.stringify(MOMENTS)})) {
    if (!window[moment] && document.querySelector(sign)) window[moment] = Date.now();
  }
}, 4);
addEventListener('pointerup', () => (window.lastClick = Date.now()), true);`;

export interface Probe {
  /** Seconds from the last click in the workbench to that moment of the view in sight. */
  until(moment: keyof typeof MOMENTS): Promise<number>;
  /** Seconds: the host's longest pause since the last call, as a timer of 2 ms sees it. */
  longestPause(): number;
}

/** Reloads the editor's window with the stopwatches in place. */
export async function attachProbe(editor: Editor, scratch: string): Promise<Probe> {
  const folder = path.join(scratch, 'probe');
  const manifest = {
    name: 'probe',
    publisher: 'bench',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    activationEvents: ['*'],
  };
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(path.join(folder, 'main.js'), HOST_PROBE);
  const pauses = path.join(folder, 'pauses');

  const { page } = editor;
  const url = new URL(page.url());
  const payload = [['extensionDevelopmentPath', `vscode-remote://${url.host}${folder}`]];
  url.searchParams.set('payload', JSON.stringify(payload));
  await page.addInitScript(PAGE_PROBE);
  await page.goto(url.href);
  await editor.ready();
  await page.waitForTimeout(5000);
  writeFileSync(pauses, '');

  return {
    async until(moment) {
      const sign = editor.view().locator(MOMENTS[moment]).first();
      await sign.waitFor({ state: 'attached' });
      await page.waitForTimeout(50);
      const time = await sign.evaluate((_, name) => Reflect.get(window, name), moment);
      return (time - (await page.evaluate<number>('window.lastClick'))) / 1000;
    },
    longestPause() {
      const longest = Math.max(...readFileSync(pauses, 'utf8').split('\n').map(Number));
      writeFileSync(pauses, '');
      if (longest === 0) {
        throw new Error('The probe in the extension host is not running.');
      }
      return longest / 1000;
    },
  };
}
