import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { openEditor } from '../support/editor';
import { example, scratchFolder } from '../support/files';

const SMALL = `{
  "version": 1,
  "design": { "kind": "gaussian", "n": 60, "p": 100 },
  "signal": { "k": 8, "effects": [{ "value": 9, "weight": 1 }] },
  "plots": [{ "id": "early", "kind": "mean-fdp", "outputs": ["figures/early.pdf"] }],
  "sigma": 1, "seed": 1,
  "replicates": 20
}`;

const folder = scratchFolder({
  'small.lasso.json': SMALL,
  'faulty.lasso.json': SMALL.replace('"k": 8', '"k": 800'),
  'diabetes.csv': { copy: example('diabetes.csv') },
});
const inFolder = (name) => path.join(folder, name);
const patiently = (value) => expect.poll(value, { timeout: 30_000 });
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

beforeAll(async () => {
  editor = await openEditor({ folder, settings: { 'files.autoSave': 'off' } });
});
afterEach(async () => {
  expect(editor.errors).toEqual([]);
  await editor.command('View: Close All Editors');
});
afterAll(() => editor?.close());

it('marks each fault once, completes and explains keys, all without a preview', async () => {
  const { page } = editor;
  const problems = () => page.locator('.markers-panel .marker-message-line').allInnerTexts();
  await editor.openFile('faulty.lasso.json');
  await editor.command('Problems: Focus on Problems View');
  await patiently(problems).toEqual([expect.stringMatching(/at most p = 100[^]*Ln 4, Col 15/)]);

  await page.locator('.view-line').getByText('"seed"').hover();
  await page.locator('.monaco-hover', { hasText: 'The same seed always' }).waitFor();

  await typeAfterReplicates(', "fol');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'folds' }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('1');
  await patiently(problems).toEqual([expect.stringContaining('minimum of 2')]);
  await editor.command('File: Revert File');
  await editor.command('View: Toggle Panel Visibility');
});

it('runs the paper’s Figure 1, and shows it again after a reload', async () => {
  await editor.command('Run Experiment…');
  await editor.pick('figure-1');
  await inPhase('done');
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  const before = await viewText();
  expect(before).toMatch(/q⋆|q\s*[⋆*]/);
  await editor.screenshot('experiment-figure-1');

  await editor.reload();
  await patiently(viewText).toBe(before);
});

it('follows edits, marks errors, and writes outputs only on saving', async () => {
  await editor.openFile('small.lasso.json');
  await editor.command('Open Preview');
  await patiently(viewText).toContain('20 replicates');

  await typeAfterReplicates('x');
  await inPhase('failed');
  expect(await viewText()).toContain('line 7');
  await editor.page.keyboard.press('Backspace');
  await editor.page.keyboard.type('0');
  await patiently(viewText).toContain('200 replicates');
  await inPhase('done');
  await editor.screenshot('experiment-preview');
  expect(readdirSync(folder).sort()).toEqual([
    'diabetes.csv',
    'faulty.lasso.json',
    'small.lasso.json',
  ]);

  await editor.page.keyboard.press('Control+S');
  await patiently(() => existsSync(inFolder('figures/early.pdf'))).toBe(true);
  const terminal = scratchFolder({ 'small.lasso.json': { copy: inFolder('small.lasso.json') } });
  expect(runCli(['run', 'small.lasso.json'], { cwd: terminal }).status).toBe(0);
  const bytes = (root) => readFileSync(path.join(root, 'figures/early.pdf'));
  expect(bytes(folder).equals(bytes(terminal))).toBe(true);

  await press('Save X, y and β…');
  await editor.page.locator('.quick-input-message', { hasText: 'Replicate' }).waitFor();
  await editor.input('2');
  await saveDialog();
  await editor.input(inFolder('two-X.csv'));
  await patiently(() => existsSync(inFolder('two-beta.csv'))).toBe(true);
});

it('asks for a custom setting, and cancels a long run', async () => {
  await editor.command('Run Experiment…');
  await editor.pick('Custom…');
  for (const [step, answer] of ['1000', '1000', '200', null, '50', '0', '20000'].entries()) {
    await editor.page.getByText(`(${step + 1}/7)`).waitFor();
    await (answer ? editor.input(answer) : editor.pick('Columns of unit norm'));
  }
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  await editor.screenshot('experiment-running');
  await press('Cancel');
  await inPhase('cancelled');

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
  await patiently(() => existsSync(inFolder('diabetes.lasso.json'))).toBe(true);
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
  const own = scratchFolder({ 'small.lasso.json': SMALL });
  await editor.close();
  editor = await openEditor({
    folder: own,
    settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 },
  });
  await editor.openFile('small.lasso.json');
  await editor.command('Open Preview');
  await inPhase('done');
  for (const [typed, shown] of [
    ['0', '200 replicates'],
    ['0', '2,000 replicates'],
  ]) {
    await typeAfterReplicates(typed);
    await patiently(viewText).toContain(shown);
    await inPhase('done');
  }
  await patiently(() => readFileSync(path.join(own, 'small.lasso.json'), 'utf8')).toContain('2000');
  expect(readdirSync(own)).toEqual(['small.lasso.json']);

  await editor.page.keyboard.press('Control+S');
  await patiently(() => existsSync(path.join(own, 'figures/early.pdf'))).toBe(true);
});
