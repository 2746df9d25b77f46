// Kernels on whole vectors.
import { addProduct, addTo, laneSum, pairBytes } from './lanes';

export function dot(x: usize, y: usize, length: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  const fours = (length >> 2) << 5;
  let at: usize = 0;
  for (; at < fours; at += 32) {
    first = addProduct(first, v128.load(x + at), v128.load(y + at));
    second = addProduct(second, v128.load(x + at, 16), v128.load(y + at, 16));
  }
  let sum = laneSum(f64x2.add(first, second));
  for (; at < length << 3; at += 8) {
    sum += load<f64>(x + at) * load<f64>(y + at);
  }
  return sum;
}

/** y += alpha · x */
export function axpy(alpha: f64, x: usize, y: usize, length: usize): void {
  const factor = f64x2.splat(alpha);
  const end = pairBytes(length);
  for (let at: usize = 0; at < end; at += 16) {
    v128.store(y + at, addProduct(v128.load(y + at), factor, v128.load(x + at)));
  }
  if (length & 1) {
    addTo(y + end, alpha * load<f64>(x + end));
  }
}

/** Σ (x − centre), or Σ (x − centre)² when `squared`. */
export function sumAbout(x: usize, length: usize, centre: f64, squared: bool): f64 {
  const shift = f64x2.splat(centre);
  let first = f64x2.splat(0);
  let second = first;
  const fours = (length >> 2) << 5;
  let at: usize = 0;
  for (; at < fours; at += 32) {
    const low = f64x2.sub(v128.load(x + at), shift);
    const high = f64x2.sub(v128.load(x + at, 16), shift);
    first = f64x2.add(first, squared ? f64x2.mul(low, low) : low);
    second = f64x2.add(second, squared ? f64x2.mul(high, high) : high);
  }
  let sum = laneSum(f64x2.add(first, second));
  for (; at < length << 3; at += 8) {
    const difference = load<f64>(x + at) - centre;
    sum += squared ? difference * difference : difference;
  }
  return sum;
}

/** x = (x − centre − rest) · factor, where `rest` holds the digits that `centre` cannot. */
export function shiftAndScale(x: usize, length: usize, centre: f64, rest: f64, factor: f64): void {
  const centres = f64x2.splat(centre);
  const rests = f64x2.splat(rest);
  const factors = f64x2.splat(factor);
  const end = pairBytes(length);
  for (let at: usize = 0; at < end; at += 16) {
    const centred = f64x2.sub(f64x2.sub(v128.load(x + at), centres), rests);
    v128.store(x + at, f64x2.mul(centred, factors));
  }
  if (length & 1) {
    store<f64>(x + end, (load<f64>(x + end) - centre - rest) * factor);
  }
}
