// Kernels on whole vectors.
import { addProduct, addTo, laneSum, pairBytes } from './lanes';

export function dot(x: usize, y: usize, length: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  const end = x + (length << 3);
  for (; x + 64 <= end; x += 64, y += 64) {
    first = addProduct(first, v128.load(x), v128.load(y));
    second = addProduct(second, v128.load(x, 16), v128.load(y, 16));
    third = addProduct(third, v128.load(x, 32), v128.load(y, 32));
    fourth = addProduct(fourth, v128.load(x, 48), v128.load(y, 48));
  }
  let sum = laneSum(f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)));
  for (; x < end; x += 8, y += 8) {
    sum += load<f64>(x) * load<f64>(y);
  }
  return sum;
}

/** y += alpha · x */
export function axpy(alpha: f64, x: usize, y: usize, length: usize): void {
  const factor = f64x2.splat(alpha);
  const end = x + (length << 3);
  for (; x + 32 <= end; x += 32, y += 32) {
    v128.store(y, addProduct(v128.load(y), factor, v128.load(x)));
    v128.store(y, addProduct(v128.load(y, 16), factor, v128.load(x, 16)), 16);
  }
  for (; x < end; x += 8, y += 8) {
    addTo(y, alpha * load<f64>(x));
  }
}

/** x = x · factors, entry by entry. */
export function multiply(x: usize, factors: usize, length: usize): void {
  for (const end = x + pairBytes(length); x < end; x += 16, factors += 16) {
    v128.store(x, f64x2.mul(v128.load(x), v128.load(factors)));
  }
  if (length & 1) {
    store<f64>(x, load<f64>(x) * load<f64>(factors));
  }
}

/** x = (x − centre − rest) · factor, where `rest` holds the digits that `centre` cannot. */
export function shiftAndScale(x: usize, length: usize, centre: f64, rest: f64, factor: f64): void {
  const centres = f64x2.splat(centre);
  const rests = f64x2.splat(rest);
  const factors = f64x2.splat(factor);
  for (const end = x + pairBytes(length); x < end; x += 16) {
    const centred = f64x2.sub(f64x2.sub(v128.load(x), centres), rests);
    v128.store(x, f64x2.mul(centred, factors));
  }
  if (length & 1) {
    store<f64>(x, (load<f64>(x) - centre - rest) * factor);
  }
}

/** Σ |x| · weights */
export function weightedSize(x: usize, weights: usize, length: usize): f64 {
  let sum = f64x2.splat(0);
  for (const end = x + pairBytes(length); x < end; x += 16, weights += 16) {
    sum = addProduct(sum, f64x2.abs(v128.load(x)), v128.load(weights));
  }
  return laneSum(sum) + (length & 1 ? abs(load<f64>(x)) * load<f64>(weights) : 0);
}

/** JavaScript fills shared memory a byte at a time. */
export function clear(start: usize, bytes: usize): void {
  memory.fill(start, 0, bytes);
}

/** Zeroes `count` entries that are `stride` bytes apart. */
export function clearEvery(start: usize, stride: usize, count: usize): void {
  for (const end = start + count * stride; start < end; start += stride) {
    store<f64>(start, 0);
  }
}
