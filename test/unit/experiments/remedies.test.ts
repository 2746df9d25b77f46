import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { withFlags } from '../../../src/cli/terms';
import { applyRemedy } from '../../../src/experiments/spec/remedies';
import { scratchFolder } from '../../support/files';
import { planOf } from './support';

it('names a reader’s remedy by its key, and writes it in the case that names the table', async () => {
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'x.csv'), 'a,b\n1,2\n3,\n4,1\n2,7\n');
  const file = path.join(folder, 'a.lasso.json');
  const keys = {
    signal: { k: 1, effects: [{ value: 3 }] },
    cases: [{ label: 'mine', design: { kind: 'file', path: 'x.csv' } }],
  };
  const error = await planOf(keys, file).catch((thrown) => thrown);
  expect(withFlags(error)).toContain('"missing": "drop-rows"');
  expect(withFlags(error)).not.toContain('--');
  expect(error.places.at(-1).file).toBe(file);

  const mended = parse(applyRemedy(JSON.stringify(keys), error.remedies[0]));
  expect(mended.cases[0].design.missing).toBe('drop-rows');
  expect((await planOf(mended, file)).preparedSettings[0].n).toBe(3);
});

it('adds to the list that a case inherits, and keeps comments', () => {
  const text =
    '// Mine\n{ "design": { "exclude": ["a"] }, "cases": [{ "design": { "path": "x" } }] }';
  const mended = applyRemedy(text, {
    option: 'exclude',
    value: 'b',
    within: ['cases', 0, 'design'],
  });
  expect(parse(mended).cases[0].design.exclude).toEqual(['a', 'b']);
  expect(mended).toContain('// Mine');
});
