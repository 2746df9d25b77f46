/**
 * Only a result or an InputError may come of any file.
 * For a longer run with another seed: FUZZ_RUNS=10000 FUZZ_SEED=2 npx vitest run experiments/fuzz
 */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkExperiment } from '../../../src/experiments/spec/parse';
import { PRESETS } from '../../../src/experiments/spec/presets';
import { render } from '../../../src/export/render';
import { InputError } from '../../../src/model/core/errors';
import { METHOD_NAMES } from '../../../src/experiments/methods';
import { simulate } from './support';

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const SEED = Number(process.env.FUZZ_SEED ?? 5);
const oneOf = fc.constantFrom;
const some = (keys, requiredKeys = []) => fc.record(keys, { requiredKeys, noNullPrototype: true });
const short = (item) => fc.uniqueArray(item, { minLength: 1, maxLength: 3 });

const size = {
  n: oneOf(1, 2, 3, 11, 24),
  p: oneOf(1, 2, 3, 8, 19),
  variance: oneOf(undefined, 1e-12, 1, 1e12),
};
const design = fc.oneof(
  fc.record({ ...size, sampling: oneOf('gram', 'matrix') }),
  fc.record({ ...size, kind: oneOf('rademacher', 'genotype') }),
  fc.record({ ...size, kind: oneOf('ar1', 'equicorrelated'), rho: oneOf(0, 0.5, 0.999999) }),
);
const effects = short(
  some({ value: oneOf(1e-30, -0.1, 4, 1e30), weight: oneOf(1e-30, 1, 9) }, ['value']),
);
const signal = fc.oneof(
  fc.record({ effects, k: oneOf(0, 1, 2, 8) }),
  fc.record({ effects, epsilon: oneOf(1e-300, 0.01, 0.3, 0.999) }),
);
const curve = some(
  {
    delta: oneOf(1e-300, 0.01, 1, 1e300),
    epsilon: oneOf(1e-300, 0.2, 0.999),
    effects,
    sigma: oneOf(0, 1, 1e300),
  },
  ['delta', 'epsilon'],
);
const kind = oneOf(
  'paths',
  'mean-fdp',
  'mean-by-lambda',
  'first-false',
  'full-power',
  'first-false-rank',
  'cross-validation',
  'theory',
  'phase-transition',
);
const experiment = fc.record({
  design,
  signal,
  noise: oneOf({}, { sigma: 0 }, { sigma: 1e30 }, { response: 'binary' }),
  methods: fc.oneof(fc.constant(undefined), short(oneOf(...METHOD_NAMES))),
  cases: oneOf(undefined, [{ label: '__proto__' }, { label: '50% $\\input{x}$', seed: -1 }]),
  sweep: oneOf(undefined, { 'signal.k': [1] }, { 'design.n': [5, 2], seed: [1, 2] }),
  theory: fc.oneof(fc.constant(undefined), short(curve)),
  plots: fc.oneof(
    fc.constant(undefined),
    short(kind).map((kinds) => [{ panels: kinds.map((kind) => ({ kind })) }]),
  ),
  replicates: oneOf(1, 3),
  folds: fc.constant(2),
});

it('runs and draws any odd experiment, or says what is wrong with it', async () => {
  let drawn = 0;
  const property = fc.asyncProperty(experiment, async ({ noise, ...keys }) => {
    try {
      const { figures, ...words } = await (await simulate({ ...keys, ...noise })).report();
      expect(JSON.stringify(words)).not.toMatch(/NaN|Infinity|undefined/);
      expect(JSON.stringify(figures)).not.toMatch(/null\b|NaN/);
      await render(figures[0], 'svg');
      drawn++;
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(drawn).toBeGreaterThan(RUNS / 5);
}, 0);

it('places its problems within any damaged text', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.json({ maxDepth: 2 }),
    oneOf('', 'null', '1e999', '"constructor"', '/*'),
  );
  const damage = fc.tuple(fc.nat(), piece);
  const property = fc.property(oneOf(...PRESETS), short(damage), (preset, damages) => {
    const tokens = preset.text.match(/"[^"]*"|[\d.]+|[^]/g);
    const words = tokens.flatMap((token, at) => (token.trim() ? [at] : []));
    damages.forEach(([at, text]) => (tokens[words[at % words.length]] = text));
    const text = tokens.join('');
    const { experiment, problems } = checkExperiment({ text });
    expect(problems.length === 0).toBe(experiment !== undefined);
    problems.forEach(({ offset, length }) =>
      expect(offset + length).toBeLessThanOrEqual(text.length + 1),
    );
  });
  fc.assert(property, { seed: SEED, numRuns: 10 * RUNS });
}, 0);
