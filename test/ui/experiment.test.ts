import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { openTestEditor } from '../support/test-editor';
import { example, scratchFolder } from '../support/files';

const SMALL = `{
  "version": 1,
  "design": { "kind": "gaussian", "n": 60, "p": 100 },
  "signal": { "k": 8, "effects": [{ "value": 9, "weight": 1 }] },
  "plots": [{ "id": "early", "kind": "mean-fdp", "outputs": ["figures/early.pdf"] }],
  "sigma": 1, "seed": 1,
  "replicates": 20
}`;

const FILES = {
  'small.lasso.json': SMALL,
  'faulty.lasso.json': SMALL.replace('"k": 8', '"k": 800'),
  'diabetes.csv': { copy: example('diabetes.csv') },
};
const inFolder = (name) => path.join(folder, name);
let folder;
let editor;

const inPhase = (phase) => editor.view().locator(`main[data-phase=${phase}]`).waitFor();
const viewText = () => editor.view().locator('main').innerText();
const saveDialog = () => editor.page.getByText('Show Local').waitFor();
const press = (label) => editor.view().getByText(label, { exact: true }).click();

/** Types at the end of the line that sets the replicates. */
async function typeAfterReplicates(text) {
  await editor.page.locator('.view-line', { hasText: '"replicates"' }).click();
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.type(text);
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({
    folder,
    settings: { 'files.autoSave': 'off', 'files.autoSaveDelay': 100 },
  });
});

it('marks each fault once, completes and explains keys, all without a preview', async () => {
  const { page } = editor;
  const problems = () => page.locator('.markers-panel .marker-message-line').allInnerTexts();
  await editor.openFile('faulty.lasso.json');
  await editor.command('Problems: Focus on Problems View');
  await expect.poll(problems).toEqual([expect.stringMatching(/at most p = 100[^]*Ln 4, Col 15/)]);

  await page.locator('.view-line').getByText('"seed"').hover();
  await page.locator('.monaco-hover', { hasText: 'The same seed always' }).waitFor();

  await typeAfterReplicates(', "fol');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'folds' }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('1');
  await expect.poll(problems).toEqual([expect.stringContaining('minimum of 2')]);
});

it('runs the paper’s Figure 1, and shows it again after a reload', async () => {
  await editor.command('Run Experiment…');
  await editor.page.getByText('Custom…').waitFor();
  await editor.input('figure-1');
  await inPhase('done');
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  const before = await viewText();
  expect(before).toMatch(/q⋆|q\s*[⋆*]/);
  await editor.screenshot('experiment-figure-1');

  await editor.reload();
  await expect.poll(viewText).toBe(before);
});

it('follows edits, marks errors, and writes outputs only on saving', async () => {
  await editor.openFile('small.lasso.json');
  await editor.command('Open Preview');
  await expect.poll(viewText).toContain('20 replicates');

  await typeAfterReplicates('x');
  await inPhase('failed');
  expect(await viewText()).toContain('line 7');
  await editor.page.keyboard.press('Backspace');
  await editor.page.keyboard.type('0');
  await expect.poll(viewText).toContain('200 replicates');
  await inPhase('done');
  await editor.screenshot('experiment-preview');
  expect(readdirSync(folder).sort()).toEqual([
    'diabetes.csv',
    'faulty.lasso.json',
    'small.lasso.json',
  ]);

  await editor.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => existsSync(inFolder('figures/early.pdf'))).toBe(true);
  const terminal = scratchFolder({ 'small.lasso.json': { copy: inFolder('small.lasso.json') } });
  expect(runCli(['run', 'small.lasso.json'], { cwd: terminal }).status).toBe(0);
  const bytes = (root) => readFileSync(path.join(root, 'figures/early.pdf'));
  expect(bytes(folder).equals(bytes(terminal))).toBe(true);

  await press('Save X, y and β…');
  await editor.page.locator('.quick-input-message', { hasText: 'Replicate' }).waitFor();
  await editor.input('2');
  await saveDialog();
  await editor.input(inFolder('two-X.csv'));
  await expect.poll(() => existsSync(inFolder('two-beta.csv'))).toBe(true);
});

it('asks for a custom setting, and cancels a long run', async () => {
  await editor.command('Run Experiment…');
  await editor.pick('Custom…');
  for (const [step, answer] of ['1000', '1000', '200', null, '50', '0', '20,000'].entries()) {
    await editor.page.getByText(`(${step + 1}/7)`).waitFor();
    await (answer ? editor.input(answer) : editor.pick('Columns of unit norm'));
  }
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  await editor.screenshot('experiment-running');
  await press('Cancel');
  await inPhase('cancelled');
  expect(await viewText()).toMatch(/Partial result: \d+ of 20,000 [^]*Only \d+ of 20,000 /);
  await editor.screenshot('experiment-partial');

  await press('Save as File…');
  await saveDialog();
  await editor.input(inFolder('mine.lasso.json'));
  await inPhase('waiting');
  expect(JSON.parse(readFileSync(inFolder('mine.lasso.json'), 'utf8')).signal.k).toBe(200);
});

it('plants signals in the design that the Dataset view shows', async () => {
  await editor.command('Inspect Dataset');
  await editor.pick('diabetes.csv');
  await press('Plant Signals in This Design');
  await expect.poll(() => existsSync(inFolder('diabetes.lasso.json'))).toBe(true);
  await inPhase('done');
  expect(await viewText()).toContain('diabetes.csv');
});

it('starts a new experiment from a template that runs', async () => {
  await editor.command('New Experiment');
  await inPhase('done');
  expect(existsSync(inFolder('experiment.lasso.json'))).toBe(true);
  await editor.screenshot('experiment-new');
});

it('writes no outputs on auto-save', async () => {
  await editor.command('File: Toggle Auto Save');
  await editor.openFile('small.lasso.json');
  await editor.command('Open Preview');
  await inPhase('done');
  for (const [typed, shown] of [
    ['0', '200 replicates'],
    ['0', '2,000 replicates'],
  ]) {
    await typeAfterReplicates(typed);
    await expect.poll(viewText).toContain(shown);
    await inPhase('done');
  }
  await expect.poll(() => readFileSync(inFolder('small.lasso.json'), 'utf8')).toContain('2000');
  expect(readdirSync(folder).sort()).toEqual(Object.keys(FILES).sort());

  await editor.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => existsSync(inFolder('figures/early.pdf'))).toBe(true);
});

it('marks outputs on the file and in the preview, whoever changes what, and mends them', async () => {
  const lens = (text) => editor.page.locator('.codelens-decoration a', { hasText: text });
  const check = () => runCli(['run', 'small.lasso.json', '--check'], { cwd: folder }).status;
  await editor.openFile('small.lasso.json');
  await lens('out of date').click();
  await lens('up to date').waitFor();
  expect(check()).toBe(0);

  rmSync(inFolder('figures/early.pdf'));
  await lens('out of date').waitFor();
  expect(runCli(['run', 'small.lasso.json'], { cwd: folder }).status).toBe(0);
  await lens('up to date').click();
  await expect.poll(viewText).toContain('The output is up to date');
  await editor.screenshot('experiment-outputs-current');

  await editor.command('File: Toggle Auto Save');
  await typeAfterReplicates('0');
  await expect.poll(viewText).toContain('was made from another version');
  await lens('out of date').waitFor();
  await expect.poll(check).toBe(3);
  await editor.theme('dark');
  await editor.screenshot('experiment-outputs-behind');
  await press('Update');
  await editor.view().getByText('Wrote early.pdf.').waitFor();
  await lens('up to date').waitFor();
  expect(check()).toBe(0);

  await typeAfterReplicates('000');
  await inPhase('waiting');
  await editor.screenshot('experiment-waiting');
  await press('Save Replicates…');
  await editor.view().getByText('Nothing was done').waitFor();
});
