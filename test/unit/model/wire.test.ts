import { expect, test } from 'vitest';
import { pack, unpack } from '../../../src/model/protocol/wire';

const throughJson = (message) => unpack(JSON.parse(JSON.stringify(pack(message))));

test('numbers that JSON lacks arrive as they were sent', () => {
  const message = { values: [NaN, Infinity, 1.5, null], nested: { low: -Infinity } };
  expect(throughJson(message)).toEqual(message);
});

test('a column called __proto__ stays a key', () => {
  const message = Object.fromEntries([['__proto__', { value: 1 }]]);
  expect(Object.entries(throughJson(message))).toEqual([['__proto__', { value: 1 }]]);
});

test('a subarray or shared memory is copied, and a whole array is not', () => {
  const whole = Float64Array.of(1, 2, 3, 4);
  const shared = new Float64Array(new SharedArrayBuffer(8));
  const packed = pack({ whole, part: whole.subarray(1, 3), shared });
  expect(packed.whole).toBe(whole);
  expect(new Float64Array(packed.part.buffer)).toEqual(Float64Array.of(2, 3));
  expect(packed.shared.buffer).toBeInstanceOf(ArrayBuffer);
});
