/** A stranger's first minutes: an empty profile, and either no folder or one that is not trusted. */
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { contributes } from '../../package.json';
import { openEditor } from '../support/editor';
import { example, scratchFolder } from '../support/files';

async function open(options) {
  const editor = await openEditor(options);
  onTestFinished(editor.close);
  return editor;
}

test('every button of the walkthrough leads to a picture, with no folder open', async () => {
  const editor = await open();
  const [walkthrough] = contributes.walkthroughs;

  for (const step of walkthrough.steps) {
    await editor.command('Welcome: Open Walkthrough...');
    await editor.pick(walkthrough.title);
    const box = editor.page.locator('.getting-started-step', { hasText: step.title });
    await box.getByText(step.title, { exact: true }).click();
    await box.locator('.monaco-button').click();
    if (step.id === 'file') {
      await editor.page.locator('.quick-input-widget').getByText('OK').waitFor();
      await editor.input(path.join(scratchFolder(), 'first.lasso.json'));
    }

    await editor.view().locator('canvas:visible').first().waitFor();
    await expect.poll(() => editor.view().locator('.headline:visible').count()).toBeGreaterThan(0);
    await editor.screenshot(`walkthrough-${step.id}`);
    await editor.command('View: Close All Editors');
  }
  expect(editor.errors).toEqual([]);
});

test('Restricted Mode computes a path, and the palette offers only what applies', async () => {
  const editor = await open({
    folder: scratchFolder({ 'DIABETES.CSV': { copy: example('diabetes.csv') } }),
    restricted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  await editor.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  await editor.openFile('DIABETES.CSV');
  await editor.command('Compute Lasso Path');
  await editor.view().locator('canvas:visible').first().waitFor();

  await editor.page.keyboard.press('F1');
  await editor.page.keyboard.type('Lasso Lens: P');
  const offered = () => editor.page.locator('.quick-input-list').innerText();
  await expect.poll(offered).toContain('Plant Signals in This Design');
  expect(await offered()).not.toContain('Lasso Lens: Open Preview');
});
