import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { LiveExperiment } from '../../../src/editor/experiment/live/live-experiment';
import { ResultStore } from '../../../src/editor/experiment/live/result-store';
import { runExperiment } from '../../../src/jobs/experiment/run';
import { Simulations } from '../../../src/editor/experiment/live/simulations';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { Random } from '../../../src/numerics/random';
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
  const seen = { runs: [], statuses: [], shown: [], due: [] };
  const run = async (plan, following) => {
    seen.runs.push(following.signal);
    await (typeof gate === 'function' ? gate(plan) : gate);
    return runExperiment(inThreadRunner, plan, following);
  };
  const simulations = new Simulations(run, new ResultStore(folder, '1'));
  const live = new LiveExperiment(inThreadRunner, simulations, {
    onStanding: (standing) => seen.statuses.push(standing),
    onPlan: () => undefined,
    onDue: (shown) => seen.due.push(shown),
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
    expect(seen.statuses.at(-1)).toEqual({ phase: 'done', shown: 'current' });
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
    expect(seen.statuses.map(({ phase }) => phase)).toEqual(['running', 'waiting']);

    const asked = live.update(long, true);
    await expect.poll(() => seen.runs.length).toBe(1);
    live.cancel();
    await asked;
    expect(seen.runs[0].aborted).toBe(true);
  });

  it('starts a long run that was asked for, though its file is read again meanwhile', async () => {
    const { live, seen } = start({ gate: new Promise(() => undefined) });
    const long = (seed) =>
      source({ design: { kind: 'gaussian', n: 2000, p: 2000 }, replicates: 5000, seed });
    void live.update(long(1), true);
    void live.update(long(1), false);
    await expect.poll(() => seen.runs.length).toBe(1);

    await live.update(long(2), false);
    expect(live.standing.phase).toBe('waiting');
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

const seedOf = ({ plan }) => plan.experiment.settings[0].seed;
const withOutput = (seed) =>
  source({ seed, plots: [{ id: 'a', kind: 'paths', outputs: ['a.pdf'] }] });

describe('what a live experiment shows', () => {
  it('is not the new text’s result when that is cancelled at its start', async () => {
    const never = new Promise(() => undefined);
    const { live, seen } = start({ gate: (plan) => seedOf({ plan }) === 2 && never });
    await live.update(source(), false);
    void live.update(source({ seed: 2 }), false);
    await expect.poll(() => seen.runs.length).toBe(2);
    live.cancel();
    expect(live.standing).toEqual({ phase: 'cancelled', shown: 'outdated' });
    await expect(live.current()).rejects.toMatchObject({ code: 'not-current' });
  });

  it('has the reading notes of its own file, though another holds the same design', async () => {
    const rows = ['1.5,2', '3,5', '4,1', '2,7', '9,3'];
    const folder = scratchFolder({
      'first.csv': ['a,b,flat', ...rows.map((row) => `${row},1`)].join('\n'),
      'second.csv': ['a,b', ...rows].join('\n'),
    });
    const { live, seen } = start();
    const notesOn = async (name) => {
      const design = { kind: 'file', path: path.join(folder, name) };
      await live.update(source({ design, signal: { k: 1, effects: [{ value: 3 }] } }), false);
      return JSON.stringify(live.shown.report.notices);
    };
    expect(await notesOn('first.csv')).toContain('flat');
    expect(await notesOn('second.csv')).not.toContain('flat');
    expect(seen.runs).toHaveLength(1);
  });
});

describe('a saved text', () => {
  it('is due after Cancel and another start', async () => {
    let gate = new Promise(() => undefined);
    const { live, seen } = start({ gate: () => gate });
    void live.saved(withOutput(1));
    await expect.poll(() => seen.runs.length).toBe(1);
    live.cancel();
    gate = undefined;
    await live.update(withOutput(1), true);
    expect(seen.due.map(seedOf)).toEqual([1]);
  });

  it('stops running once it is edited', async () => {
    const never = new Promise(() => undefined);
    const { live, seen } = start({ gate: (plan) => seedOf({ plan }) === 1 && never });
    void live.saved(withOutput(1));
    await expect.poll(() => seen.runs.length).toBe(1);
    await live.update(withOutput(2), false);
    expect(seen.runs[0].aborted).toBe(true);
    expect(seen.due).toEqual([]);
  });
});

it.each([1, 2, 3, 4, 5, 6])('keeps its rules through random actions, seed %i', async (seed) => {
  const random = new Random(seed, 'selection', 0);
  const draw = (count) => Math.floor(random.uniform() * count);
  const folder = scratchFolder();
  const pause = () => new Promise((resolve) => setTimeout(resolve, draw(8)));
  const faults = [];
  let text = 1;
  let savedText;

  // Text 0 has an error.
  const present = () => (text === 0 ? { name: 'test', text: '{' } : withOutput(text));
  function reload() {
    const run = (plan, following) =>
      pause().then(() => runExperiment(inThreadRunner, plan, following));
    const simulations = new Simulations(run, new ResultStore(folder, '1'));
    const fresh = new LiveExperiment(inThreadRunner, simulations, {
      onPlan: () => undefined,
      onShown: () => undefined,
      onStanding({ shown }) {
        if (['current', 'partial'].includes(shown) && seedOf(fresh.shown) !== text) {
          faults.push(`${seedOf(fresh.shown)} was shown for ${text}`);
        }
      },
      onDue(due) {
        if (seedOf(due) !== text || text !== savedText || due.result.done !== 6) {
          faults.push(`${seedOf(due)} was written for ${text}`);
        }
      },
    });
    void fresh.update(present(), false);
    return fresh;
  }

  let live = reload();
  const actions = [
    () => ((text = draw(12)), live.update(present(), false)),
    () => ((savedText = text), live.saved(present())),
    () => live.update(present(), true),
    () => live.cancel(),
    () => (live.cancel(), (live = reload())),
  ];
  for (let step = 0; step < 80; step++) {
    void actions[draw(actions.length)]();
    await pause();
  }

  text = 20;
  void live.update(present(), false);
  expect(seedOf(await live.current())).toBe(20);
  expect(faults).toEqual([]);
});
