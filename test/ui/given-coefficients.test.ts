import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

it('follows a file of coefficients, with the σ of its signal-to-noise ratio', async () => {
  const keys = {
    design: { n: 25, p: 10 },
    signal: { coefficients: 'beta.csv' },
    snr: 4,
    noise: { kind: 't', df: 3 },
    replicates: 20,
  };
  const folder = scratchFolder({
    'a.lasso.json': JSON.stringify(keys, undefined, 2),
    'beta.csv': 'name,beta\nV1,3\nV2,4\n',
  });
  const editor = await openTestEditor({ folder });
  const viewText = () => editor.view().locator('main').innerText();
  await editor.openFile('a.lasso.json');
  await editor.command('Open Preview');
  await expect.poll(viewText).toContain('σ = 0.5 for a signal-to-noise ratio of 4');

  writeFileSync(path.join(folder, 'beta.csv'), 'name,beta\nV1,12\nV7,-16\n');
  await expect.poll(viewText).toContain('σ = 2 for a signal-to-noise ratio of 4');
  await editor.screenshot('experiment-given-coefficients');
});
