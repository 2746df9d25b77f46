/** From the bytes of a decimal number to the nearest double. */
/* eslint-disable no-loss-of-precision -- AssemblyScript has 64-bit integers. */

const ZERO: u32 = 48;
const PLUS: u32 = 43;
const MINUS: u32 = 45;
const LOWER_E: u32 = 101;

/** Tables that src/data/formats/numbers.ts fills and describes. */
let exactPowers: usize = 0;
let wholePowers: usize = 0;
let leadingBits: usize = 0;
let mostExponent: i32 = 0;

export function usePowersOfTen(exact: usize, whole: usize, leading: usize, most: i32): void {
  exactPowers = exact;
  wholePowers = whole;
  leadingBits = leading;
  mostExponent = most;
}

function digitAt(at: usize): u32 {
  return <u32>load<u8>(at) - ZERO;
}

/** The value of eight digits, one in each byte, the first in the lowest. */
function eightDigits(digits: u64): u64 {
  const pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  const fours = (pairs * 100 + (pairs >> 16)) & 0x0000ffff0000ffff;
  return (fours * 10000 + (fours >> 32)) & 0xffffffff;
}

/** The upper half of a 128-bit product. */
function upperProduct(a: u64, b: u64): u64 {
  const half: u64 = 0xffffffff;
  const first = (a >> 32) * (b & half) + (((a & half) * (b & half)) >> 32);
  const second = (a & half) * (b >> 32) + (first & half);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/**
 * The double nearest digits · 10^exponent, by Eisel and Lemire's method. A product with the
 * power's first bits falls short by less than two units of its last place, so it decides the rounding
 * unless the midpoint of two doubles lies within those. If 128 bits leave that open, the answer is NaN.
 */
function nearestDouble(digits: u64, exponent: i32): f64 {
  if (digits === 0) {
    return 0;
  }
  if (abs(exponent) > mostExponent) {
    return NaN;
  }
  const zeros = clz(digits);
  const scaled = digits << zeros;
  const power = leadingBits + ((<usize>(exponent + mostExponent)) << 4);
  let product = inline.always(upperProduct(scaled, load<u64>(power)));
  const spare = 10 + (product >> 63);
  const midpoint = (<u64>1) << (spare - 1);
  if (midpoint - (product & (2 * midpoint - 1)) <= 1) {
    const rest = upperProduct(scaled, load<u64>(power, 8));
    const lower = scaled * load<u64>(power) + rest;
    if (lower + 1 <= 1) {
      return NaN;
    }
    product += u64(lower < rest);
  }
  const significand = ((product >> (spare - 1)) + 1) >> 1;
  // The constant is log2(10) · 2^16. The significand's leading bit adds one to the exponent.
  const biased = <u64>(1075 + ((217706 * exponent) >> 16)) + spare - zeros;
  return reinterpret<f64>((biased << 52) + significand);
}

/** How many zeros stand before the first other digit. */
function leadingZeros(at: usize, mark: u32): i32 {
  let zeros = 0;
  for (; digitAt(at) === 0 || load<u8>(at) === mark; at++) {
    zeros += i32(digitAt(at) === 0);
  }
  return zeros;
}

/**
 * Stores the number that starts at `at`, and returns where it ends, or 0 if there is none. It
 * stores NaN for the few that need exact arithmetic. With `plainOnly` those return 0 too, as do whole
 * numbers whose spelling a double would lose: with a leading zero, or of more than 15 digits.
 */
export function readDecimal(at: usize, mark: u32, out: usize, plainOnly: bool): usize {
  // Signs fall at random, so a branch on them would be mispredicted half of the time.
  const first = <u32>load<u8>(at);
  const negative = u32(first === MINUS);
  const sign = (<u64>negative) << 63;
  const start = at + (negative | u32(first === PLUS));

  let digits: u64 = 0;
  at = start;
  for (let digit = digitAt(at); digit <= 9; digit = digitAt(++at)) {
    digits = 10 * digits + digit;
  }
  let count = <i32>(at - start);
  let exponent = 0;

  if (load<u8>(at) === mark) {
    at++;
    let run: u64;
    do {
      const bytes = load<u64>(at) ^ 0x3030303030303030;
      const others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
      run = ctz(others) >> 3;
      const padded = select<u64>(bytes << (64 - 8 * run), 0, run !== 0);
      const value = inline.always(eightDigits(padded));
      digits = digits * load<u64>(wholePowers + ((<usize>run) << 3)) + value;
      at += <usize>run;
      exponent -= <i32>run;
    } while (run === 8);
    count -= exponent;
  } else if ((load<u8>(at) | 32) !== LOWER_E) {
    if (count === 1 || (<u32>(count - 1) < 15 && digitAt(start) !== 0)) {
      store<u64>(out, reinterpret<u64>(<f64>(<i64>digits)) | sign);
      return at;
    }
    if (plainOnly) {
      return 0;
    }
  }
  if (count === 0) {
    return 0;
  }

  if ((load<u8>(at) | 32) === LOWER_E) {
    const next = <u32>load<u8>(++at);
    at += u32(next === MINUS) | u32(next === PLUS);
    if (digitAt(at) > 9) {
      return 0;
    }
    let written = 0;
    for (let digit = digitAt(at); digit <= 9; digit = digitAt(++at)) {
      written = min(10 * written + <i32>digit, 100_000_000);
    }
    exponent += select(-written, written, next === MINUS);
  }

  let size: f64 = NaN;
  if (count <= 15 && <u32>-exponent <= 22) {
    // Both are exact, so their quotient is rounded once.
    size = <f64>(<i64>digits) / load<f64>(exactPowers + ((<usize>-exponent) << 3));
  } else if (count <= 19 || count - leadingZeros(start, mark) <= 19) {
    size = inline.always(nearestDouble(digits, exponent));
  }
  // As a branch, this lets the processor start on the next number before this one is rounded.
  if (plainOnly && isNaN(size)) {
    return 0;
  }
  store<u64>(out, reinterpret<u64>(size) | sign);
  return at;
}
