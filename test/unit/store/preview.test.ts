import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { LiveExperiment } from '../../../src/editor/experiment/live/live-experiment';
import { ResultStore } from '../../../src/editor/experiment/live/result-store';
import { Simulations } from '../../../src/editor/experiment/live/simulations';
import { lookInStore, StoreWatch } from '../../../src/editor/experiment/live/store-watch';
import * as cost from '../../../src/experiments/run/cost';
import { runExperiment } from '../../../src/jobs/experiment/run';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { holdsPhrase } from '../../../src/model/experiment/store';
import { scratchFolder } from '../../support/files';
import { simulate } from '../experiments/support';
import { runShard, runStored, STUDY } from './support';

const PLOTS = [{ kind: 'mean-fdp', outputs: ['a.svg'] }];

function preview({ seconds = 3600, keys = {} } = {}) {
  // The study is small, but is taken to be as slow as this for each replicate.
  const estimate = vi.spyOn(cost, 'replicateSeconds').mockReturnValue(seconds);
  onTestFinished(() => estimate.mockRestore());
  const folder = scratchFolder();
  const text = JSON.stringify({ ...STUDY, plots: PLOTS, store: 'results', ...keys });
  const seen = { runs: 0, due: [] };
  const run = async (plan, { isUnasked, ...following }) => {
    seen.runs++;
    const holdings = await lookInStore(plan, following.signal);
    return runExperiment(inThreadRunner, plan, { ...following, holdings, keeps: !isUnasked });
  };
  const live = new LiveExperiment(
    inThreadRunner,
    new Simulations(run, new ResultStore(scratchFolder(), '1')),
    {
      onStanding: () => undefined,
      onShown: () => undefined,
      onPlan: (plan) => watch.follow(plan),
      onDue: (shown) => seen.due.push(shown),
    },
  );
  const watch = new StoreWatch({
    onStatus: () => undefined,
    onLook: (status) => live.storeHolds(status),
  });
  onTestFinished(() => watch.follow(undefined));
  const source = { text, file: path.join(folder, 'a.lasso.json') };
  const holds = () => watch.status && holdsPhrase(watch.status);
  return { live, seen, source, holds, store: path.join(folder, 'results') };
}

it('draws shards as they arrive, starts nothing even on a save, and writes outputs at the end', async () => {
  const { live, seen, source, holds, store } = preview();
  await live.saved(source);
  expect(live.standing).toMatchObject({ phase: 'waiting', shown: 'nothing' });
  expect(existsSync(store)).toBe(false);

  await runShard(STUDY, store, 2, 2);
  await expect.poll(() => live.shown?.result.done).toBe(7);
  await expect.poll(() => live.standing.message).toMatch(/^The rest should take/);
  expect([live.standing.shown, holds()]).toEqual(['partial', 'holds 7 of 14 replicates.']);
  expect(seen).toEqual({ runs: 0, due: [] });

  await runShard(STUDY, store, 1, 2);
  await expect.poll(() => seen.due.length).toBe(1);
  expect(holds()).toBe('holds all 14 replicates.');
  expect((await live.current()).result).toEqual((await simulate(STUDY)).result);
});

it('keeps a quick study only when it is asked to run', async () => {
  const { live, source, store } = preview({ seconds: 0.001 });
  await live.update(source, false);
  expect([live.standing.shown, existsSync(store)]).toEqual(['current', false]);
  await live.update(source, true);
  expect((await runStored(STUDY, store)).computed).toBe(0);
});

it('writes tables on a save, as it does figures', async () => {
  const tables = [{ measures: ['fdpAtFullPower'], outputs: ['a.tex'] }];
  const { live, seen, source } = preview({ seconds: 0.001, keys: { plots: STUDY.plots, tables } });
  await live.saved(source);
  expect(seen.due).toHaveLength(1);
});

it('draws the other methods while one lacks its results, and keeps nothing of that', async () => {
  const methods = [...STUDY.methods, { name: 'external', path: 'mine.csv' }];
  const { live, seen, source, store } = preview({ seconds: 0.001, keys: { methods } });
  await live.saved(source);
  expect(live.standing).toMatchObject({ shown: 'partial', failure: { code: 'results-missing' } });
  expect(live.shown?.result.runs.slice(0, 2)).toEqual((await simulate(STUDY)).runs.slice(0, 2));
  await expect(live.current()).rejects.toThrow('not up to date');
  expect([seen.due, existsSync(store)]).toEqual([[], false]);
});

it('counts the paths of a store that lacks a method', async () => {
  const { live, source, holds, store } = preview();
  await runStored({ ...STUDY, methods: ['lasso'] }, store);
  await live.update(source, false);
  await expect
    .poll(holds)
    .toBe('holds 0 of 14 replicates for every method, and 14 of 28 paths in all.');
});

it('says why a store cannot be read, and recovers with it', async () => {
  const { live, source, store } = preview();
  writeFileSync(store, '');
  await live.update(source, false);
  expect(live.standing.failure.message).toContain('it is not a folder');
  rmSync(store);
  await expect.poll(() => live.standing.phase).toBe('waiting');
});
