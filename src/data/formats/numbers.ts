/** From a cell's text to the nearest double, with either decimal mark. */
import { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';

export type DecimalMark = '.' | ',';

/** Numbers with a larger exponent, of either sign, are left to `Number`. */
const MOST_EXPONENT = 100;

/** What lasts as long as the thread. */
const arena = new Arena();

/** Stores the last 64 bits of each, and gives their address. */
function wholeNumbers(values: bigint[]): number {
  const { buffer, byteOffset } = arena.vector(values.length);
  new BigUint64Array(buffer, byteOffset, values.length).set(values);
  return byteOffset;
}

function powerOfTen(exponent: number): bigint {
  return BigInt(`1${'0'.repeat(exponent)}`);
}

/** The first 128 bits of 10^exponent, rounded down. They are those of 5^exponent. */
function leadingBits(exponent: number): bigint {
  const power = powerOfTen(Math.abs(exponent)) >> BigInt(Math.abs(exponent));
  const bits = BigInt(Math.floor(Math.abs(exponent) * Math.log2(5)) + 1);
  return exponent < 0 ? (1n << (bits + 127n)) / power : (power << 128n) >> bits;
}

const exponents = Array.from({ length: 2 * MOST_EXPONENT + 1 }, (_, k) => k - MOST_EXPONENT);

kernels.usePowersOfTen(
  arena.copyOf(Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))).byteOffset,
  wholeNumbers(Array.from({ length: 9 }, (_, power) => powerOfTen(power))),
  wholeNumbers(exponents.map(leadingBits).flatMap((bits) => [bits >> 64n, bits])),
  MOST_EXPONENT,
);

export function byteArray(owner: Arena, length: number): Buffer {
  const { buffer, byteOffset } = owner.dirtyVector(Math.ceil(length / 8));
  return Buffer.from(buffer, byteOffset, length);
}

/** No program writes a number of this length: the longest double has 1,077 characters. */
const LONGEST_NUMBER = 2048;

/** A character takes up to three bytes. */
const spelling = byteArray(arena, 3 * LONGEST_NUMBER);
const parsed = arena.vector(1);
const [SPELLING_AT, PARSED_AT] = [spelling.byteOffset, parsed.byteOffset];

const NINE = 57;

/**
 * A plain decimal number, correctly rounded, or NaN for any other text. `Number` alone would take
 * "" and "0x1F" for numbers and knows no decimal comma, but it rounds what the kernel cannot.
 */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (!(text.charCodeAt(0) <= NINE) || text.length >= LONGEST_NUMBER) {
    return NaN;
  }
  const end = SPELLING_AT + spelling.write(text);
  if (!kernels.parseDecimal(SPELLING_AT, end, mark.charCodeAt(0), PARSED_AT)) {
    return NaN;
  }
  return Number.isNaN(parsed[0]) ? Number(text.replace(mark, '.')) : parsed[0];
}

/** Whole numbers that may be codes, whose spelling a double would lose. */
const CODE = /^[-+]?(0\d+|\d{16,})$/;

/** The number that a cell is stored as, or NaN if it is stored as text. */
export function storedNumber(text: string, mark: DecimalMark): number {
  const value = parseNumber(text, mark);
  return Number.isFinite(value) && !CODE.test(text) ? value : NaN;
}
