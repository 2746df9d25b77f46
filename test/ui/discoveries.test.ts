import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Random } from '../../src/numerics/random';
import { runCli, runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

/** Independent Gaussian columns, of which the first 15 matter. */
function simulated(n, p) {
  const random = new Random(1, 'design');
  const names = Array.from({ length: p }, (_, j) => `x${j + 1}`);
  const rows = Array.from({ length: n }, () => {
    const x = names.map(() => random.normal());
    const y = x.slice(0, 15).reduce((a, b) => a + b) + random.normal();
    return [...x, y].map((value) => value.toFixed(3));
  });
  return [[...names, 'y'], ...rows].map((row) => `${row.join(',')}\n`).join('');
}

const FILES = {
  'diabetes.csv': { copy: example('diabetes.csv') },
  'wide.csv': simulated(100, 120),
};
const PATIENTLY = { timeout: 60_000 };

let folder, editor;
const { view, see, press, field } = viewActions(() => editor);
const tab = () => view().locator('.discoveries');
const answer = (shown) => tab().locator(`.discovery-answer[data-shown=${shown}]`);
const read = (name) => readFileSync(join(folder, name), 'utf8');

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
});

async function open(file) {
  await editor.openFile(file);
  await editor.command('Select Discoveries');
  await answer('current').waitFor();
}

async function enter(label, text) {
  await field(label).fill(text);
  await field(label).press('Enter');
}

/** Waits until the tab says what the command line says. */
async function agreesWith(words) {
  const json = runJson(['select', ...words.split(' ')], { cwd: folder });
  const headline = () => answer('current').locator('.headline').allInnerTexts();
  await expect.poll(headline, PATIENTLY).toEqual([json.headline]);
  return json;
}

async function copiedCommand() {
  await press('Copy as Command');
  return view().locator('.copied code').innerText();
}

async function save(label, name) {
  await press(label);
  await editor.input(join(folder, name));
  await see(`Saved ${name}`);
}

test('the list, its calibration and its files are the command line’s', async () => {
  await open('diabetes.csv');
  await agreesWith('diabetes.csv');
  await see('4 of its 7 variables survive');
  await tab().locator('[data-figure=statistics][data-drawn]').waitFor();

  // Two steps of the slider admit s1, whose adjusted p-value is 0.116.
  await field('False discovery rate slider').press('ArrowRight');
  await field('False discovery rate slider').press('ArrowRight');
  const { selected } = await agreesWith('diabetes.csv --fdr 0.12');
  expect(selected).toContain('s1');
  const names = tab().locator('tr:has(.selected) td:first-child');
  expect(await names.allInnerTexts()).toEqual(selected);
  await field('Find a variable').fill('S5');
  expect(await names.allInnerTexts()).toEqual(['s5']);

  await press('Calibrate');
  const words = 'diabetes.csv --fdr 0.12 --calibrate';
  await agreesWith(words);
  expect(await copiedCommand()).toBe(`lasso-lens select ${words}`);
  await editor.screenshot('discoveries');

  await save('Save as Markdown…', 'tab.md');
  await save('Save as LaTeX…', 'tab.tex');
  await save('Save Variables as CSV…', 'tab.csv');
  for (const suffix of ['md', 'tex', 'csv']) {
    runCli(['select', ...words.split(' '), '--out', `cli.${suffix}`], { cwd: folder });
    expect(read(`tab.${suffix}`).replace('tab-figure', 'cli-figure')).toBe(read(`cli.${suffix}`));
  }
  expect(read('tab-figure.svg')).toBe(read('cli-figure.svg'));
  expect(existsSync(join(folder, 'tab-figure.pdf'))).toBe(true);

  // The calibration was of another seed.
  await enter('Seed', '2');
  await agreesWith('diabetes.csv --fdr 0.12 --seed 2');
});

test('an empty list and an error each lead on, and the choices are remembered', async () => {
  await open('diabetes.csv');
  await field('Procedure').selectOption('knockoffs');
  const { leastFdr } = await agreesWith('diabetes.csv --procedure knockoffs');
  await tab().getByText('Show the List at').click();
  const { selected } = await agreesWith(`diabetes.csv --procedure knockoffs --fdr ${leastFdr}`);
  expect(selected).not.toEqual([]);

  await editor.command('View: Close All Editors');
  await open('wide.csv');
  await field('Procedure').selectOption('bh');
  await tab().getByRole('alert').getByText('needs at least 122 rows').waitFor();
  await answer('outdated').waitFor();
  await press('Copy as Markdown');
  await see('Nothing was done, as the result is not up to date');
  await tab()
    .getByRole('alert')
    .getByText(/Model-X/i)
    .click();
  await press('Derandomise');
  await enter('False discovery rate', '0.3');
  await enter('Seed', '7');
  await tab().getByText('More options').click();
  await enter('Draws', '5');
  const words = 'wide.csv --fdr 0.3 --procedure model-x --seed 7 --derandomize --draws 5';
  await agreesWith(words);

  await editor.command('View: Close All Editors');
  await open('wide.csv');
  await agreesWith(words);
  expect(await copiedCommand()).toBe(`lasso-lens select ${words}`);
});

test('slow work waits to be asked, says how far it is, and never outlives its data', async () => {
  await open('wide.csv');
  await tab().getByText('More options').click();
  await enter('Draws', '1000');
  await see('This takes a while');
  await answer('nothing').waitFor({ state: 'attached' });

  await press('Derandomise');
  await press('Select Variables');
  await answer('partial').waitFor();
  await press('Cancel');
  await see('Cancelled.');
  await see(/^Provisional, from \d+ of 1,000 draws/);
  await press('Save Variables as CSV…');
  await see('Nothing was saved: only');
  await save('Save as Markdown…', 'partial.md');
  expect(read('partial.md')).toMatch(/Provisional, from \d+ of 1,000 draws/);

  writeFileSync(join(folder, 'wide.csv'), simulated(100, 130));
  await see('This takes a while');
  await answer('nothing').waitFor({ state: 'attached' });
  await enter('Draws', '2');
  await agreesWith('wide.csv --derandomize --draws 2');

  await field('Seed').fill('x');
  await answer('outdated').waitFor();
  await field('Seed').press('Escape');
  await view().getByLabel('Response', { exact: true }).selectOption('x1');
  await agreesWith('wide.csv --response x1 --derandomize --draws 2');
});
