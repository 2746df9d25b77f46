import { expect, test } from 'vitest';
import { fieldSpan } from '../../../src/editor/field-span';

test.each([
  ['1.5,NA,3', 1, ',', [0, 3]],
  ['1.5,NA,3', 2, ',', [4, 6]],
  ['1.5,,3', 2, ',', [4, 4]],
  ['"a, ""b""",NA', 2, ',', [11, 13]],
  ['1,5;NA', 2, ';', [4, 6]],
  ['  "a b" \t NA 3', 2, ' ', [10, 12]],
  ['1,2', 3, ',', undefined],
  ['1 2', 3, ' ', undefined],
])('in %j, field %i', (line, field, delimiter, span) => {
  expect(fieldSpan(line, field, delimiter)).toEqual(span);
});
