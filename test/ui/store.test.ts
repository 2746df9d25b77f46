import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

const STUDY = `{
  "design": { "n": 100, "p": 150 },
  "signal": { "k": 20, "effects": [{ "value": 5 }] },
  "methods": ["lasso", "marginal"],
  "plots": [{ "kind": "mean-fdp" }],
  "replicates": 400000
}
`;

it('writes a Slurm script, and draws the shards of a huge study as they arrive', async () => {
  const folder = scratchFolder({ 'long.lasso.json': STUDY });
  const inFolder = (name) => path.join(folder, name);
  const shard = (which) => runJson(['run', 'long.lasso.json', '--shard', which], { cwd: folder });
  const editor = await openTestEditor({ folder });
  const shows = (text) => editor.view().getByText(text).first().waitFor();

  await editor.openFile('long.lasso.json');
  await editor.command('Open Preview');
  await shows('This should take about');
  await editor.view().getByText('Slurm Script…').click();
  await editor.page.getByText('beside the experiment').click();
  await editor.page.getByText('Tasks in the job array').waitFor();
  await editor.input('8');
  await editor.page.getByText('Show Local').waitFor();
  await editor.page.keyboard.press('Enter');
  await editor.page.getByText('On the cluster, run “sbatch ./long.sbatch”').first().waitFor();
  expect(readFileSync(inFolder('long.sbatch'), 'utf8')).toContain('--array=1-8');

  expect(readFileSync(inFolder('long.lasso.json'), 'utf8')).toBe(
    STUDY.replace('{', '{\n  "store": "long-store",'),
  );
  await shows('The store “long-store” holds 0 of 400,000 replicates.');
  expect(existsSync(inFolder('long-store'))).toBe(false);
  shard('7/10000');
  await shows('holds 40 of 400,000 replicates.');
  shard('2/10000');
  await shows('Partial result: 80 of 400,000 replicates.');
  await shows('The rest should take about');
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
});

it('takes a store from the folder dialog, and fills it when asked', async () => {
  const quick = STUDY.replace('400000', '6');
  const folder = scratchFolder({ 'a.lasso.json': quick, 'my results/.gitkeep': '' });
  const editor = await openTestEditor({ folder });
  const shows = (text) => editor.view().getByText(text).first().waitFor();

  await editor.openFile('a.lasso.json');
  await editor.command('Open Preview');
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  await editor.command('Choose Store…');
  await editor.pick('Choose a folder…');
  await editor.page.locator('.quick-input-list').getByText('my results').waitFor();
  await editor.input(path.join(folder, 'my results', path.sep));
  await shows('The store “my results” holds 0 of 6 replicates.');
  await editor.screenshot('store-empty');
  await editor.view().getByText('Fill the Store').click();
  await shows('holds all 6 replicates.');
  const { store } = runJson(['run', 'a.lasso.json', '--store', 'my results'], { cwd: folder });
  expect(store).toMatchObject({ computed: 0, reused: 12 });
});
