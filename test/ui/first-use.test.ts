/** A stranger's first minutes: an empty profile, and either no folder or one that is not trusted. */
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { openTestEditor } from '../support/test-editor';
import { example, scratchFolder } from '../support/files';

test('every button of the walkthrough leads to a picture, with no folder open', async () => {
  const editor = await openTestEditor();
  const folder = scratchFolder();
  const [walkthrough] = contributes.walkthroughs;

  for (const step of walkthrough.steps) {
    if (step === walkthrough.steps[0]) {
      await editor.page.locator('.statusbar').getByText(walkthrough.title).click();
    } else {
      await editor.command('Welcome: Open Walkthrough...');
      await editor.pick(walkthrough.title);
    }
    const box = editor.page.locator('.getting-started-step', { hasText: step.title });
    await box.getByText(step.title, { exact: true }).click();
    await editor.screenshot(`walkthrough-step-${step.id}`);
    await box.locator('.monaco-button').click();
    if (step.id === 'file') {
      await editor.page.locator('.quick-input-widget').getByText('OK').waitFor();
      await editor.input(path.join(folder, 'first.lasso.json'));
    }

    await editor.view().locator('canvas:visible').first().waitFor();
    await expect.poll(() => editor.view().locator('.headline:visible').count()).toBeGreaterThan(0);
    if (step.id === 'file') {
      await editor.view().getByText('Update', { exact: true }).click();
      await editor.view().getByText('The output is up to date').waitFor();
      expect(readdirSync(path.join(folder, 'figures'))).toEqual(['experiment-tradeoff.pdf']);
    }
    await editor.screenshot(`walkthrough-${step.id}`);
    await editor.command('View: Close All Editors');
  }
});

test('Restricted Mode computes a path, and the palette offers only what applies', async () => {
  const editor = await openTestEditor({
    folder: scratchFolder({ 'DIABETES.CSV': { copy: example('diabetes.csv') } }),
    restricted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  await editor.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  await editor.openFile('DIABETES.CSV');
  await editor.command('Compute Lasso Path');
  await editor.view().locator('canvas:visible').first().waitFor();

  await editor.searchCommands('Lasso Lens: P');
  const offered = () => editor.page.locator('.quick-input-list').innerText();
  await expect.poll(offered).toContain('Plant Signals in This Design');
  expect(await offered()).not.toContain('Lasso Lens: Open Preview');
});

test("the extension's page and the walkthrough lead to the manual, with its pictures", async () => {
  const editor = await openTestEditor();
  const pictureLoads = (alt) =>
    expect
      .poll(() =>
        editor
          .view()
          .getByAltText(alt)
          .first()
          .evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(100);

  await editor.command('Extensions: Show Installed Extensions');
  await editor.page.locator('.extension-list-item', { hasText: 'Lasso Lens' }).first().click();
  await editor.view().getByText('Lasso Lens: Open Manual').waitFor();
  await editor.screenshot('extension-page');
  await editor.command('View: Close All Editors');

  await editor.command('Open Manual');
  await pictureLoads(/./);
  await editor.view().getByRole('link', { name: "The paper's figures" }).click();
  await pictureLoads(/Five Lasso paths/);
  await editor.screenshot('manual');

  const [walkthrough] = contributes.walkthroughs;
  for (const [step, guide, picture] of [
    ['Report variables', 'From a messy table to a list', /gives each column a role/],
    ['Make a figure', 'From an idea to a paper', /The experiment file, and its preview/],
  ]) {
    await editor.command('View: Close All Editors');
    await editor.command('Welcome: Open Walkthrough...');
    await editor.pick(walkthrough.title);
    const box = editor.page.locator('.getting-started-step', { hasText: step });
    await box.locator('.step-title').click();
    await box.getByText(guide, { exact: true }).click();
    await pictureLoads(picture);
  }
  await editor.screenshot('guide');
});
