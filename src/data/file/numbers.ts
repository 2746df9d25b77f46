/** From a cell's text to the nearest double, with either decimal mark. */

export type DecimalMark = '.' | ',';

const ZERO = 48;
const PLUS = 43;
const MINUS = 45;

/** Those that are exact as doubles. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** What rounding took from `a * b`, exactly (Dekker's product). */
function productError(a: number, b: number): number {
  const aSpread = 134217729 * a;
  const aHigh = aSpread - (aSpread - a);
  const bSpread = 134217729 * b;
  const bHigh = bSpread - (bSpread - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/**
 * The double nearest (high · 10^lowDigits + low) · 10^exponent, or NaN where that is not certain.
 * Up to 15 digits, one exact operation rounds rightly. Up to 22, the quotient is corrected by its
 * exact remainder, and accepted unless it is too close to the midpoint of two doubles.
 */
function nearestDouble(high: number, low: number, lowDigits: number, exponent: number): number {
  if (exponent < -22 || exponent > 22) {
    return NaN;
  }
  if (lowDigits === 0) {
    return exponent < 0 ? high / POWERS_OF_TEN[-exponent] : high * POWERS_OF_TEN[exponent];
  }
  if (lowDigits > 7 || exponent > 0) {
    return NaN;
  }
  const shift = POWERS_OF_TEN[lowDigits];
  const divisor = POWERS_OF_TEN[-exponent];
  const head = high * shift;
  const inverse = 1 / divisor;
  const quotient = head / divisor;
  const remainder = head - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + (productError(high, shift) + low)) * inverse;
  const above = quotient + correction * (1 + 1e-12);
  return above === quotient + correction * (1 - 1e-12) ? above : NaN;
}

/** 1 if two character codes are equal, else 0. */
function matches(code: number, other: number): number {
  return ((code ^ other) - 1) >>> 31;
}

/** The value of an exponent such as "e-05" that runs from `start` to the end, or NaN. */
function parseExponent(text: string, start: number): number {
  if (text[start] !== 'e' && text[start] !== 'E') {
    return NaN;
  }
  const sign = text[start + 1];
  let at = sign === '-' || sign === '+' ? start + 2 : start + 1;
  let value = at < text.length ? 0 : NaN;
  for (; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : NaN;
  }
  return sign === '-' ? -value : value;
}

/**
 * A plain decimal number, correctly rounded, or NaN for any other text. `Number` alone would take
 * "" and "0x1F" for numbers, knows no decimal comma, and is slow on the 17 digits that pandas writes.
 */
export function parseNumber(text: string, mark: DecimalMark): number {
  const length = text.length;
  if (length === 0) {
    return NaN;
  }
  const markDigit = mark.charCodeAt(0) - ZERO;
  const first = text.charCodeAt(0);
  // Signs fall at random, so a branch on them would be mispredicted half of the time.
  const negative = matches(first, MINUS);
  const start = negative | matches(first, PLUS);
  // Short runs of digits fit in integers, whose arithmetic is much the quicker.
  let head = 0;
  let middle = 0;
  let tail = 0;
  let moreDigits = 0;
  let markAt = -1;
  let at = start;
  for (; at < length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >>> 0 > 9) {
      if (digit !== markDigit || markAt >= 0) {
        break;
      }
      markAt = at;
    } else if (head < 1e8) {
      head = (10 * head + digit) | 0;
    } else if (moreDigits++ < 6) {
      middle = (10 * middle + digit) | 0;
    } else {
      tail = (10 * tail + digit) | 0;
    }
  }
  const lowDigits = Math.max(moreDigits - 6, 0);
  const high = head * POWERS_OF_TEN[moreDigits - lowDigits] + middle;
  const written = at < length ? parseExponent(text, at) : 0;
  if (at - start === (markAt < 0 ? 0 : 1) || Number.isNaN(written)) {
    return NaN;
  }
  const size = nearestDouble(
    high,
    tail,
    lowDigits,
    markAt < 0 ? written : written - at + markAt + 1,
  );
  if (Number.isNaN(size)) {
    return Number(text.replace(mark, '.'));
  }
  return size * (1 - 2 * negative);
}
