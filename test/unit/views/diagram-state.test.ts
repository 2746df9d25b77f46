import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  changed,
  fieldsOf,
  FIRST_STATE,
  isPriorSetAside,
  questionOf,
  withPin,
} from '../../../webview/diagram/state';

const after = (...changes) => changes.reduce(changed, FIRST_STATE);
const scenarioAfter = (...changes) => questionOf(after(...changes)).scenario;
const [COUNTS, RATIOS] = [{ entry: 'counts' }, { entry: 'ratios' }];

describe('the diagram’s controls', () => {
  it('carry the setting from ratios to counts and back', () => {
    expect(scenarioAfter({ delta: 0.3 }, COUNTS)).toEqual({ n: 300, p: 1000, k: 150 });
    expect(scenarioAfter({ delta: 0.3 }, COUNTS, { p: 600 }, RATIOS)).toEqual({
      delta: 0.5,
      epsilon: 0.25,
    });
  });

  it('keep k while p is dragged below it and back', () => {
    expect(scenarioAfter(COUNTS, { p: 10 }, { p: 1000 })).toEqual({ n: 500, p: 1000, k: 150 });
  });

  it('keep a small ε through a look at the counts', () => {
    expect(scenarioAfter({ epsilon: 0.0002 }, COUNTS)).toEqual({ n: 2500, p: 5000, k: 1 });
    expect(scenarioAfter({ epsilon: 0.00021 }, COUNTS, RATIOS).epsilon).toBe(0.00021);
  });

  it('set aside effects on entries of variance 1 while there is no n', () => {
    const prior = { ...COUNTS, hasPrior: true, effects: '0.3', columns: 'unit-variance' };
    expect(isPriorSetAside(fieldsOf(after(prior, RATIOS)))).toBe(true);
    expect(scenarioAfter(prior, RATIOS)).toEqual({ delta: 0.5, epsilon: 0.15 });
    expect(scenarioAfter(prior, RATIOS, COUNTS)).toMatchObject({ effects: '0.3', variance: 1 });
  });

  it('give a new pin the number of one that was removed', () => {
    const pins = withPin([{ number: 1 }, { number: 3 }], 'new');
    expect(pins).toEqual([{ number: 1 }, { number: 2, scenario: 'new' }, { number: 3 }]);
  });

  it('never rewrite another control on show, through any edits and reloads', () => {
    const count = fc.integer({ min: 2, max: 100_000 });
    const share = fc.double({ min: 1e-6, max: 0.999, noNaN: true });
    const values = { n: count, p: count, k: count, delta: share, epsilon: share, tpp: share };
    const entry = fc.constantFrom('ratios', 'counts');
    const edit = fc.oneof(
      ...Object.entries({ ...values, entry, hasPrior: fc.boolean() }).map(([key, value]) =>
        fc.record({ [key]: value }),
      ),
    );

    const property = fc.property(fc.array(edit, { minLength: 5, maxLength: 30 }), (edits) => {
      let state = FIRST_STATE;
      for (const changes of edits) {
        const hidden = state.entry === 'ratios' ? ['n', 'p', 'k'] : ['delta', 'epsilon'];
        if (!hidden.some((key) => key in changes)) {
          const expected = Object.entries({ ...fieldsOf(state), ...changes }).filter(
            ([key]) => 'entry' in changes || !hidden.includes(key),
          );
          state = JSON.parse(JSON.stringify(changed(state, changes)));
          expect(fieldsOf(state)).toMatchObject(Object.fromEntries(expected));
        }
      }
    });
    fc.assert(property, { seed: 17, numRuns: 300 });
  });
});
