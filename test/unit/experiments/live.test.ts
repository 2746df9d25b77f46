import { describe, expect, it } from 'vitest';
import { LiveExperiment } from '../../../src/jobs/experiment/live';
import { FolderStore } from '../../../src/jobs/experiment/result-store';
import { runExperiment } from '../../../src/jobs/experiment/run';
import { Simulations } from '../../../src/jobs/experiment/simulations';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { scratchFolder } from '../../support/files';

function source(keys = {}) {
  const file = {
    version: 1,
    design: { kind: 'gaussian', n: 40, p: 60, sampling: 'gram' },
    signal: { k: 5, effects: [{ value: 8, weight: 1 }] },
    sigma: 1,
    replicates: 6,
    seed: 1,
    plots: [{ id: 'a', kind: 'paths' }],
    ...keys,
  };
  return { name: 'test', text: JSON.stringify(file) };
}

/** With `gate`, a simulation waits for it before it starts. */
function start({ folder = scratchFolder(), gate } = {}) {
  const seen = { runs: [], statuses: [], shown: [] };
  const run = async (plan, following) => {
    seen.runs.push(following.signal);
    await gate;
    return runExperiment(inThreadRunner, plan, following);
  };
  const simulations = new Simulations(run, new FolderStore(folder, '1'));
  const live = new LiveExperiment(inThreadRunner, simulations, {
    onStatus: (status) => seen.statuses.push(status),
    onShown: (shown) => seen.shown.push(shown),
  });
  return { live, seen, folder };
}

describe('a live experiment', () => {
  it('shows only the last of fifty quick edits', async () => {
    const { live, seen } = start();
    await Promise.all(
      Array.from({ length: 50 }, (_, k) => live.update(source({ seed: k }), false)),
    );
    expect(new Set(seen.shown.map(({ plan }) => plan.experiment.settings[0].seed))).toEqual(
      new Set([49]),
    );
    expect(seen.shown.at(-1).result.done).toBe(6);
    expect(seen.statuses.at(-1)).toEqual({ phase: 'done' });
  });

  it('keeps its run through a syntax error and a change of looks', async () => {
    let release;
    const { live, seen } = start({ gate: new Promise((resolve) => (release = resolve)) });
    const first = live.update(source(), false);
    await expect.poll(() => seen.runs.length).toBe(1);
    await live.update({ name: 'test', text: '{' }, false);
    expect(seen.statuses.at(-1).failure.places[0].line).toBe(1);

    const second = live.update(
      source({ plots: [{ id: 'a', kind: 'paths', title: 'New' }] }),
      false,
    );
    await first;
    release();
    await second;
    expect(seen.runs.map((signal) => signal.aborted)).toEqual([false]);
    expect(JSON.stringify(seen.shown.at(-1).report.figures[0].title)).toContain('New');
  });

  it('waits to be asked for a long run, and ends it when stopped', async () => {
    const { live, seen } = start({ gate: new Promise(() => undefined) });
    const long = source({ design: { kind: 'gaussian', n: 2000, p: 2000 }, replicates: 5000 });
    await live.update(long, false);
    expect(seen.statuses.map(({ phase }) => phase)).toEqual(['waiting']);

    const asked = live.update(long, true);
    await expect.poll(() => seen.runs.length).toBe(1);
    live.stop();
    await asked;
    expect(seen.runs[0].aborted).toBe(true);
  });

  it('finds a finished result again in a new window', async () => {
    const before = start();
    await before.live.update(source(), false);
    const after = start({ folder: before.folder });
    await after.live.update(source(), false);
    expect(after.seen.runs).toEqual([]);
    expect(after.seen.shown.at(-1).report).toEqual(before.seen.shown.at(-1).report);
  });
});
