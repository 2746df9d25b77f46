import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/model/core/errors';
import { LiveResult } from '../../../src/model/view/live-result';

const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Each computation stays open until the test ends it, and ignores Cancel as a late answer would. */
function openResult(paced = false) {
  const jobs = [];
  const screen = {};
  const result = new LiveResult({
    stage: 'Working',
    paced,
    compute: (inputs, computation) =>
      new Promise((resolve, reject) =>
        jobs.push({
          signal: computation.signal,
          finish: () => resolve({ inputs, whole: true }),
          fail: () => reject(new InputError('No.')),
          advance: () => computation.onPartial({ inputs, whole: false }),
        }),
      ),
    show: (value) => (screen.value = value),
    onStanding: (standing) => (screen.standing = standing),
  });
  return { result, jobs, screen };
}

test('Save waits for the newest inputs, and never takes the result before', async () => {
  const { result, jobs } = openResult();
  result.ask('old');
  jobs[0].finish();
  await settle();

  result.ask('new');
  const saved = result.current();
  result.ask('newer');
  jobs[1].finish();
  jobs[2].finish();
  expect((await saved).value.inputs).toBe('newer');
});

test('after Cancel the old result is outdated and refused, until work starts again', async () => {
  const { result, jobs, screen } = openResult();
  result.ask(1);
  jobs[0].finish();
  await settle();
  result.ask(2);
  result.cancel();
  result.ask(2);
  expect([jobs.length, jobs[1].signal.aborted]).toEqual([2, true]);
  expect(screen.standing).toEqual({ phase: 'cancelled', shown: 'outdated' });
  await expect(result.current()).rejects.toThrow(/not up to date.*cancelled/);

  result.start();
  jobs[2].advance();
  result.cancel();
  expect(screen.standing).toEqual({ phase: 'cancelled', shown: 'partial' });
  expect((await result.current()).value).toEqual({ inputs: 2, whole: false });
});

test('Save waits through inputs that are themselves being computed', async () => {
  const { result, jobs } = openResult();
  result.ask('old');
  jobs[0].finish();
  await settle();

  result.postpone();
  const saved = result.current();
  await settle();
  result.ask('new');
  jobs[1].finish();
  expect((await saved).value.inputs).toBe('new');
});

test('paced work shows each answer, and skips to the newest inputs', async () => {
  const { result, jobs, screen } = openResult(true);
  [1, 2, 3].forEach((inputs) => result.ask(inputs));
  jobs[0].finish();
  await settle();
  expect([screen.value.inputs, screen.standing.shown]).toEqual([1, 'outdated']);
  jobs[1].finish();
  await settle();
  expect([screen.value.inputs, screen.standing.shown, jobs.length]).toEqual([3, 'current', 2]);
});

test('in any sequence of events, only a result of the present inputs is current or saved', async () => {
  const kinds = ['ask', 'ask', 'offer', 'withdraw', 'start', 'cancel', 'save'];
  const step = fc.tuple(
    fc.constantFrom(...kinds, 'finish', 'finish', 'fail', 'advance'),
    fc.nat(2),
  );
  let saves = 0;

  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(step, { minLength: 10, maxLength: 40 }),
    async (paced, steps) => {
      const { result, jobs, screen } = openResult(paced);
      let fields;
      let unanswered = 0;
      const saved = [];
      const save = () => {
        unanswered++;
        void result
          .current()
          .then(
            ({ value }) => saved.push([value.inputs, fields]),
            (error) => expect(error.code).toBe('not-current'),
          )
          .finally(() => unanswered--);
      };

      for (const [kind, number] of steps) {
        if (kind === 'ask' || kind === 'offer' || kind === 'withdraw') {
          fields = kind === 'withdraw' ? undefined : number;
          result[kind](...(kind === 'withdraw' ? ['Missing.'] : [number, 'Slow.']));
        } else if (kind === 'start' || kind === 'cancel') {
          result[kind]();
        } else if (kind === 'save') {
          save();
        } else {
          const [job] = kind === 'advance' ? jobs.slice(-1) : jobs.splice(-1 - number, 1);
          job?.[kind]();
        }
        await settle();

        const { phase, shown } = screen.standing ?? {};
        if (shown === 'current' || shown === 'partial') {
          expect(screen.value).toEqual({ inputs: fields, whole: shown === 'current' });
        }
        expect(phase !== 'done' || shown === 'current').toBe(true);
        // No work runs unseen, and nothing waits for work that is not running.
        const running = jobs.filter(({ signal }) => !signal.aborted).length;
        expect(running).toBe(phase === 'running' ? 1 : 0);
        expect(phase === 'running' || unanswered === 0).toBe(true);
      }
      saved.forEach(([made, asked]) => expect(made).toBe(asked));
      saves += saved.length;
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 500 });
  expect(saves).toBeGreaterThan(50);
});
