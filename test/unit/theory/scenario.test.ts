import { describe, expect, it } from 'vitest';
import { describeShare } from '../../../src/reports/theory/wording';
import { InputError } from '../../../src/model/core/errors';
import { resolveScenario } from '../../../src/theory/scenario';

const regime = { delta: 1, epsilon: 0.2 };

function effectsOf(effects) {
  const { prior } = resolveScenario({ ...regime, effects, sigma: 0 });
  return prior.effects.flatMap(({ value, weight }) => [value, weight]);
}

describe('a setting', () => {
  it.each([
    ['4', [4, 1]],
    ['4,-2', [4, 1, -2, 1]],
    [' 50 : 0.3, 1e-1:0.7 ', [50, 0.3, 0.1, 0.7]],
    ['4:7; −2:3', [4, 7, -2, 3]],
  ])('reads the effects %j', (text, expected) => {
    expect(effectsOf(text)).toEqual(expected);
  });

  it.each([
    '',
    'big',
    '0',
    '4:0',
    '4:-1',
    '4:',
    ':1',
    '4:1:1',
    '4:0,5',
    '1,5:1',
    'Infinity',
    '1e99',
  ])('refuses the effects %j', (text) => {
    expect(() => effectsOf(text)).toThrow(InputError);
  });

  it('turns the variance of the entries into the norm of a column', () => {
    const { model } = resolveScenario({
      n: 400,
      p: 100,
      k: 5,
      effects: '1',
      sigma: 1,
      variance: 4,
    });
    expect(model).toMatchObject({ delta: 4, epsilon: 0.05, columnNorm: 40 });
  });
});

it('never rounds a share to 0% or to 100%', () => {
  expect([0, 1e-9, 0.00021, 0.1282, 0.99999, 1 - 1e-9, 1].map(describeShare)).toEqual([
    '0%',
    'under 0.0001%',
    '0.021%',
    '12.8%',
    '99.999%',
    'over 99.9999%',
    '100%',
  ]);
});
