import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { openTestEditor } from '../support/test-editor';
import { example, scratchFolder } from '../support/files';

const OUTPUTS = ['a.pdf', 'a.svg', 'a.tex', 'a.csv'];
const EXPERIMENT = JSON.stringify({
  version: 1,
  design: { kind: 'gaussian', n: 60, p: 100 },
  signal: { k: 8, effects: [{ value: 9, weight: 1 }] },
  sigma: 1,
  replicates: 7,
  seed: 31,
  plots: [{ id: 'a', kind: 'mean-fdp', outputs: OUTPUTS }],
});

describe('exporting', () => {
  const FILES = {
    'small.lasso.json': EXPERIMENT,
    'a.tex': 'mine',
    'diabetes.csv': { copy: example('diabetes.csv') },
  };
  const read = (name, root = folder) => readFileSync(path.join(root, name), 'latin1');
  const figure = () => editor.view().locator('figure[data-drawn]:visible').first();
  const press = (name) => figure().getByRole('button', { name }).click();
  const choose = (label, value) => figure().getByLabel(label, { exact: true }).selectOption(value);
  let folder;
  let editor;

  async function saveAs(name) {
    await press('Save…');
    await editor.page.getByText('Show Local').waitFor();
    await editor.input(path.join(folder, name));
    await editor.view().getByText(`Saved ${name}.`).waitFor();
  }

  beforeEach(async () => {
    folder = scratchFolder(FILES);
    editor = await openTestEditor({ folder });
  });

  it("asks before replacing somebody's file, then writes the terminal's bytes", async () => {
    await editor.openFile('small.lasso.json');
    const answer = (name) =>
      editor.page
        .locator('.monaco-dialog-box', { hasText: 'Replace a.tex?' })
        .getByRole('button', { name })
        .click();
    await editor.command('Export Figures');
    await answer('Cancel');
    expect([read('a.tex'), existsSync(path.join(folder, 'a.pdf'))]).toEqual(['mine', false]);

    await editor.command('Export Figures');
    await answer('Replace');
    await editor.page.getByText('Lasso Lens: Wrote').first().waitFor();
    const terminal = scratchFolder({ 'small.lasso.json': EXPERIMENT });
    expect(runCli(['run', 'small.lasso.json'], { cwd: terminal }).status).toBe(0);
    expect(OUTPUTS.filter((name) => read(name) !== read(name, terminal))).toEqual([]);
  });

  it('copies a figure environment that states the setting', async () => {
    await editor.openFile('small.lasso.json');
    await editor.command('Open Preview');
    await editor.view().locator('main[data-phase=done]').waitFor();
    await press('Export…');
    await press('Copy LaTeX');
    await editor.view().getByText('Copied').waitFor();
    expect(await editor.page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /\\includegraphics\{a\.pdf\}[^]*\\caption\{.*60.*7 replicates, seed 31/,
    );
  });

  it('saves a PDF of a chosen size, and a white PNG of a chosen resolution in a dark theme', async () => {
    await editor.theme('dark');
    await editor.command('Compute Lasso Path');
    await editor.pick('diabetes.csv');
    await press('Export…');
    await choose('Size', 'custom');
    await figure().getByLabel('Width').fill('4in');
    await figure().getByLabel('Height').fill('3 feet');
    await press('Save…');
    await editor.view().getByText('Nothing was done. “Height” was refused').waitFor();

    await figure().getByLabel('Height').fill('3in');
    await saveAs('path.pdf');
    expect(read('path.pdf')).toContain('/MediaBox [0 0 288 216]');

    await choose('Format', 'png');
    await figure().getByLabel('Resolution').fill('254');
    await saveAs('path.png');
    await editor.screenshot('export-dark');
    const png = readFileSync(path.join(folder, 'path.png'));
    expect(png.readUInt32BE(png.indexOf('pHYs') + 4)).toBe(10_000);
    const decoded = await editor.page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(4, 4).getContext('2d');
        context.drawImage(image, 0, 0);
        return [image.width, image.height, ...context.getImageData(1, 1, 1, 1).data];
      },
      [...png],
    );
    expect(decoded).toEqual([1016, 762, 255, 255, 255, 255]);
  });
});

it('writes no outputs in Restricted Mode', async () => {
  const folder = scratchFolder({ 'small.lasso.json': EXPERIMENT });
  const editor = await openTestEditor({
    folder,
    restricted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  await editor.openFile('small.lasso.json');
  await editor.command('Export Figures');
  await editor.notification('not written in Restricted Mode');
  expect(readdirSync(folder)).toEqual(['small.lasso.json']);
});
