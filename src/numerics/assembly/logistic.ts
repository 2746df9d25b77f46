// The logistic function, two entries at a time.
import { addProduct } from './lanes';

/** ln 2 in two parts. The first ends in enough zeros for its whole multiples to be exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** Adding this leaves the nearest whole number, plus the exponent's bias, in a double's low bits. */
const ROUNDER = 6755399441055744.0 + 1023;

/** a + b·x */
function line(a: f64, b: f64, x: v128): v128 {
  return addProduct(f64x2.splat(a), f64x2.splat(b), x);
}

/** eˣ for −700 ≤ x ≤ 0, as 2ᵏeʳ with |r| ≤ ln 2 / 2, where 14 terms of Taylor's series suffice. */
function exponential(x: v128): v128 {
  const rounded = line(ROUNDER, Math.LOG2E, x);
  const k = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const r = addProduct(addProduct(x, k, f64x2.splat(-LN2_HIGH)), k, f64x2.splat(-LN2_LOW));
  const square = f64x2.mul(r, r);
  let sum = line(1.0 / 479001600, 1.0 / 6227020800, r);
  sum = addProduct(line(1.0 / 3628800, 1.0 / 39916800, r), sum, square);
  sum = addProduct(line(1.0 / 40320, 1.0 / 362880, r), sum, square);
  sum = addProduct(line(1.0 / 720, 1.0 / 5040, r), sum, square);
  sum = addProduct(line(1.0 / 24, 1.0 / 120, r), sum, square);
  sum = addProduct(line(1.0 / 2, 1.0 / 6, r), sum, square);
  sum = f64x2.add(f64x2.splat(1), addProduct(r, sum, square));
  return f64x2.mul(sum, i64x2.shl(rounded, 52));
}

/**
 * Writes y − π and π(1 − π), accurately in both tails, and one entry more if `length` is odd. A row's
 * `signedRoots` is the root of its weight, negated where y = 0. Predictor and residual carry that root.
 */
export function logisticResiduals(
  predictor: usize,
  signedRoots: usize,
  length: usize,
  residual: usize,
  variances: usize,
): void {
  const one = f64x2.splat(1);
  for (let at: usize = 0; at < length << 3; at += 16) {
    const root = v128.load(signedRoots + at);
    const margin = f64x2.div(v128.load(predictor + at), root);
    const odds = exponential(f64x2.neg(f64x2.pmin(f64x2.abs(margin), f64x2.splat(700))));
    const likelier = f64x2.div(one, f64x2.add(one, odds));
    const rarer = f64x2.mul(odds, likelier);
    const miss = v128.bitselect(rarer, likelier, f64x2.gt(margin, f64x2.splat(0)));
    v128.store(residual + at, f64x2.mul(miss, root));
    v128.store(variances + at, f64x2.mul(rarer, likelier));
  }
}
