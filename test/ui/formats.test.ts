import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, it } from 'vitest';
import { fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

const NAMES = ['sheets.xlsx', 'titled.xlsx', 'table-zstd.parquet', 'X.npy', 'y.npy'];
const FILES = {
  ...Object.fromEntries(NAMES.map((name) => [name, { copy: fixture(`formats/${name}`) }])),
  'table.csv.gz': gzipSync(readFileSync(fixture('formats/table.csv'))),
};
let editor;

const { see, press, field } = viewActions(() => editor);

async function inspect(name) {
  await editor.command('Inspect Dataset');
  await editor.pick(name);
}

beforeEach(async () => {
  editor = await openTestEditor({ folder: scratchFolder(FILES) });
});

it("asks for a workbook's sheet, and changes it", async () => {
  await inspect('sheets.xlsx');
  await see('several sheets hold a table');
  await editor.screenshot('formats-which-sheet');
  await press('Read "Raw"');
  await see(/Read 24 rows .*sheet "Raw"/);
  await press('Options (1 set)');
  await field('Sheet').selectOption('Cleaned');
  await see(/Read 20 rows .*sheet "Cleaned"/);
  expect(await field('Delimiter').count()).toBe(0);
  await editor.screenshot('formats-sheet');
});

it.each([
  ['titled.xlsx', 'row 8, column 7'],
  ['table-zstd.parquet', 'row 5, column 7'],
  ['table.csv.gz', 'line 6, column 7'],
])('shows the cell of an error in %s', async (name, place) => {
  await inspect(name);
  await see(place);
  await press('Show in Table');
  await see('bmi, row 5 of 24');

  await editor.command('Problems: Focus on Problems View');
  const problem = editor.page.locator('.markers-panel .marker-message-line', { hasText: place });
  await problem.click();
  await editor.screenshot(`formats-${name}`);
  await see('bmi, row 5 of 24');
  expect(await editor.page.locator('.tabs-container .tab').count()).toBe(1);
});

it('opens an array from its context menu, with a response from another', async () => {
  await editor.contextMenu('X.npy', 'Compute Lasso Path');
  await see(/Read 24 rows and 4 columns from X\.npy/);
  await press('Options');
  await field('Response file').click();
  await editor.pick('y.npy');
  await see('Lasso selects V1');
  await editor.screenshot('formats-array');
});
