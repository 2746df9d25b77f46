import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { RESULT_FORMAT } from '../../../src/experiments/run/plan';
import { Catalogue } from '../../../src/jobs/experiment/store/catalogue';
import { readBlock } from '../../../src/jobs/experiment/store/part';
import { fixture, scratchFolder } from '../../support/files';
import { simulate } from '../experiments/support';
import { runStored } from './support';

/** The result format that the fixture was written in. */
const WRITTEN_IN = 3;
const PATHS = 6;

const folder = scratchFolder({ '.': { copy: fixture('store-v1') } });
const store = path.join(folder, 'store');

it('reads every outcome of a store of version 1', async () => {
  const { blocks, damaged } = await new Catalogue(store).look(() => true);
  const outcomes = (await Promise.all(blocks.map(readBlock))).flat();
  expect(damaged).toEqual([]);
  expect(outcomes.map(({ measures }) => measures.signals)).toEqual(new Array(PATHS).fill(3));
});

// If this fails, either the keys have drifted, or outcomes changed and RESULT_FORMAT must be raised.
it('reuses them for as long as the result format stays, and they are still right', async () => {
  const keys = JSON.parse(readFileSync(path.join(folder, 'study.lasso.json'), 'utf8'));
  const { result, computed } = await runStored(keys, store);
  expect(computed).toBe(RESULT_FORMAT > WRITTEN_IN ? PATHS : 0);
  expect(result).toEqual((await simulate(keys)).result);
});
