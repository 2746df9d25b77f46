import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseFormatted } from '../../../src/data/cell-text';
import { parseNumber } from '../../../src/data/formats/numbers';

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength });

describe('parseNumber', () => {
  it('agrees to the bit with Number, with either mark', () => {
    const parts = fc.tuple(
      fc.constantFrom('', '-', '+'),
      digits(1, 6),
      digits(8, 22),
      fc.constantFrom('', '', 'e-3', 'E+02', 'e21', 'e-300', 'e400'),
    );
    const agrees = ([sign, whole, fraction, exponent]) =>
      ['.', ','].every((mark) =>
        Object.is(
          parseNumber(sign + whole + mark + fraction + exponent, mark),
          Number(`${sign}${whole}.${fraction}${exponent}`),
        ),
      );
    fc.assert(fc.property(parts, agrees), { seed: 1, numRuns: 20_000 });
  });

  it.each([
    '9007199254740993',
    '9007199254740995',
    '4503599627370496.5',
    '4503599627370497.5',
    '4503599627370496.500001',
    '1125899906842624.125',
    '-0',
    '.5',
    '5.',
  ])('rounds %s as Number does', (text) => {
    expect(parseNumber(text, '.')).toBe(Number(text));
  });

  it.each(['', '-', '.', 'e5', '1e', '1e+', '0x1F', '1.2.3', '1,5', '1 2', '--1', 'Infinity'])(
    'does not take "%s" for a number',
    (text) => expect(parseNumber(text, '.')).toBeNaN(),
  );
});

describe('parseFormatted', () => {
  it.each([
    ['1,234.50', '.', 1234.5],
    ['1.234,50', ',', 1234.5],
    ['1\u202f234,5', ',', 1234.5],
    ["1'234'567", '.', 1234567],
    ['12,34,567', '.', 1234567],
    ['−3.5', '.', -3.5],
    ['(12.5)', '.', -12.5],
    ['-$40', '.', -40],
    ['40,5 €', ',', 40.5],
    ['7.1%', '.', 0.071],
    ['1.5D+02', '.', 150],
  ])('reads %s', (text, mark, value) => expect(parseFormatted(text, mark)?.value).toBe(value));

  it.each(['1,23', '0,123', '1,2345', '12 34', '(3', '(-3)', '3D2', '1,234 567', '$5%'])(
    'refuses %s',
    (text) => expect(parseFormatted(text, '.')).toBeUndefined(),
  );
});
