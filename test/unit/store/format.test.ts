import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runExperiment } from '../../../src/jobs/experiment/run';
import { Catalogue } from '../../../src/jobs/experiment/store/catalogue';
import { Holdings } from '../../../src/jobs/experiment/store/holdings';
import { pack, unpack } from '../../../src/jobs/experiment/store/packing';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { scratchFolder } from '../../support/files';
import { planOf, simulate } from '../experiments/support';
import { newStore, partsIn, runShard, runStored, STUDY } from './support';

const MARKER = 'lasso-lens-store.json';

describe('packing', () => {
  it('keeps what JSON loses', () => {
    const special = [NaN, -0, 0, Infinity, -Infinity, 5e-324, -1];
    const value = {
      special,
      mixed: [null, ...special],
      one: -0,
      none: null,
      empty: [],
      text: '-1',
    };
    expect(unpack(pack(value))).toStrictEqual(value);
  });

  it('gives any plain data back', () => {
    const { data } = fc.letrec((tie) => ({
      data: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(fc.double(), fc.string({ unit: 'binary' }), fc.boolean(), fc.constant(null)),
        fc.array(fc.double()),
        fc.array(tie('data')),
        fc.dictionary(fc.string(), tie('data')),
      ),
    }));
    const property = fc.property(data, (value) => void expect(unpack(pack(value))).toEqual(value));
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('refuses what it would not give back', () => {
    expect(() => pack({ values: new Float64Array(2) })).toThrow('not a Float64Array');
  });
});

describe('a damaged part', () => {
  const flip = (share) => (bytes) => {
    bytes[Math.floor(share * (bytes.length - 1))] ^= 1;
    return bytes;
  };

  it.each([
    ['empty', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, -1)],
    ['longer', (bytes) => Buffer.concat([bytes, Buffer.from('\n')])],
    ['zeros', (bytes) => bytes.fill(0)],
    ['of a huge stated length', (bytes) => bytes.fill(255, 0, 4)],
    ...[0, 0.01, 0.2, 0.9, 1].map((share) => [`changed at ${share} of its length`, flip(share)]),
  ])('that is %s is computed again, and reported once', async (_, damage) => {
    const store = newStore();
    await runShard(STUDY, store, 1, 2);
    const parts = partsIn(store);
    const kept = await runShard(STUDY, store, 2, 2);
    parts.forEach((part) => writeFileSync(part, damage(readFileSync(part))));

    const { result, computed, status } = await runStored(STUDY, store);
    expect(status.damaged).toEqual(parts.map((part) => path.basename(part)));
    expect(computed).toBe(28 - kept);
    expect(result).toEqual((await simulate(STUDY)).result);
    expect(await runStored(STUDY, store)).toMatchObject({ computed: 0, status: { damaged: [] } });
  });

  it('is never used, though it was sound when the run began', async () => {
    const store = newStore();
    await runStored(STUDY, store);
    const plan = await planOf(STUDY);
    const holdings = await Holdings.of(plan, new Catalogue(store));
    partsIn(store).forEach((part) => writeFileSync(part, flip(1)(readFileSync(part))));
    await expect(runExperiment(inThreadRunner, plan, { holdings })).rejects.toMatchObject({
      code: 'store-changed',
    });
  });

  it('is left alone by a look, and counts once its copy is whole', async () => {
    const store = newStore();
    await runStored(STUDY, store);
    const [plan, catalogue, [part]] = [await planOf(STUDY), new Catalogue(store), partsIn(store)];
    const bytes = readFileSync(part);
    writeFileSync(part, bytes.subarray(0, 100));
    expect((await Holdings.of(plan, catalogue)).status.damaged).toHaveLength(1);
    writeFileSync(part, bytes);
    expect((await Holdings.of(plan, catalogue)).status.paths.held).toBe(28);
  });
});

describe('a folder', () => {
  it.each([
    ['not-a-store', { 'thesis.tex': 'Mine' }, /holds other things: thesis\.tex/],
    ['not-a-store', { '.git/HEAD': '' }, /holds other things: \.git/],
    ['store-too-new', { [MARKER]: '{"version":2,"more":1}' }, /its version is 2/],
    ['bad-store', { [MARKER]: '' }, /does not give the store's version/],
  ])('is refused as %s, and left as it is', async (code, files, message) => {
    const folder = scratchFolder(files);
    const before = readdirSync(folder);
    await expect(runStored(STUDY, folder)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect(readdirSync(folder)).toEqual(before);
  });

  it('is refused if it is a file', async () => {
    const file = path.join(scratchFolder({ file: '' }), 'file');
    await expect(runStored(STUDY, file)).rejects.toThrow('it is not a folder');
  });

  it('is refused for one part of a newer version', async () => {
    const index = Buffer.from('{"version":2}');
    const digest = createHash('sha256').update(index).digest();
    const part = Buffer.concat([Buffer.from([index.length, 0, 0, 0]), digest, index]);
    const folder = scratchFolder({ [`part-${'0'.repeat(32)}.bin`]: part });
    await expect(runStored(STUDY, folder)).rejects.toMatchObject({ code: 'store-too-new' });
  });

  it('may hold a killed run’s draft and a file manager’s droppings, and lack its marker', async () => {
    const folder = scratchFolder({ '.lasso-lens-1.tmp': 'half', '.DS_Store': '' });
    await runStored(STUDY, folder);
    rmSync(path.join(folder, MARKER));
    expect(await runStored(STUDY, folder)).toMatchObject({ computed: 0, status: { damaged: [] } });
  });
});
