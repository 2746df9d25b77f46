// Loops that several kernels share. Pointers are byte offsets, and lengths count entries. Every
// sum runs in a fixed order without fused multiply-adds, so results are the same on any machine.
// Hot loops advance their pointers: adding an index to each costs a third of their speed.

/** The bytes that the whole pairs among `length` entries take. */
export function pairBytes(length: usize): usize {
  return (length >> 1) << 4;
}

export function laneSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function addProduct(sum: v128, left: v128, right: v128): v128 {
  return f64x2.add(sum, f64x2.mul(left, right));
}

export function addTo(at: usize, value: f64): void {
  store<f64>(at, load<f64>(at) + value);
}

/** out[0..3] += sign · (a, b, c, d)ᵀ x, reading x once. */
export function addFourDots(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  x: usize,
  length: usize,
  sign: f64,
  out: usize,
): void {
  let sumA = f64x2.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  for (let left = length >> 1; left > 0; left -= 2, a += 32, b += 32, c += 32, d += 32, x += 32) {
    let pair = v128.load(x);
    sumA = addProduct(sumA, pair, v128.load(a));
    sumB = addProduct(sumB, pair, v128.load(b));
    sumC = addProduct(sumC, pair, v128.load(c));
    sumD = addProduct(sumD, pair, v128.load(d));
    if (left === 1) {
      a += 16;
      b += 16;
      c += 16;
      d += 16;
      x += 16;
      break;
    }
    pair = v128.load(x, 16);
    sumA = addProduct(sumA, pair, v128.load(a, 16));
    sumB = addProduct(sumB, pair, v128.load(b, 16));
    sumC = addProduct(sumC, pair, v128.load(c, 16));
    sumD = addProduct(sumD, pair, v128.load(d, 16));
  }
  if (length & 1) {
    const last = v128.load64_zero(x);
    sumA = addProduct(sumA, last, v128.load64_zero(a));
    sumB = addProduct(sumB, last, v128.load64_zero(b));
    sumC = addProduct(sumC, last, v128.load64_zero(c));
    sumD = addProduct(sumD, last, v128.load64_zero(d));
  }
  addTo(out, sign * laneSum(sumA));
  addTo(out + 8, sign * laneSum(sumB));
  addTo(out + 16, sign * laneSum(sumC));
  addTo(out + 24, sign * laneSum(sumD));
}

/** out += sign · (a, b, c, d) weights[0..3], writing out once. */
export function addFourColumns(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  weights: usize,
  length: usize,
  sign: f64,
  out: usize,
): void {
  const signs = f64x2.splat(sign);
  const pairA = f64x2.mul(signs, v128.load64_splat(weights));
  const pairB = f64x2.mul(signs, v128.load64_splat(weights, 8));
  const pairC = f64x2.mul(signs, v128.load64_splat(weights, 16));
  const pairD = f64x2.mul(signs, v128.load64_splat(weights, 24));
  let first: v128;
  let second: v128;
  for (; length >= 8; length -= 8, a += 64, b += 64, c += 64, d += 64, out += 64) {
    first = addProduct(f64x2.mul(pairA, v128.load(a)), pairB, v128.load(b));
    second = addProduct(f64x2.mul(pairC, v128.load(c)), pairD, v128.load(d));
    v128.store(out, f64x2.add(v128.load(out), f64x2.add(first, second)));
    first = addProduct(f64x2.mul(pairA, v128.load(a, 16)), pairB, v128.load(b, 16));
    second = addProduct(f64x2.mul(pairC, v128.load(c, 16)), pairD, v128.load(d, 16));
    v128.store(out, f64x2.add(v128.load(out, 16), f64x2.add(first, second)), 16);
    first = addProduct(f64x2.mul(pairA, v128.load(a, 32)), pairB, v128.load(b, 32));
    second = addProduct(f64x2.mul(pairC, v128.load(c, 32)), pairD, v128.load(d, 32));
    v128.store(out, f64x2.add(v128.load(out, 32), f64x2.add(first, second)), 32);
    first = addProduct(f64x2.mul(pairA, v128.load(a, 48)), pairB, v128.load(b, 48));
    second = addProduct(f64x2.mul(pairC, v128.load(c, 48)), pairD, v128.load(d, 48));
    v128.store(out, f64x2.add(v128.load(out, 48), f64x2.add(first, second)), 48);
  }
  for (; length >= 2; length -= 2, a += 16, b += 16, c += 16, d += 16, out += 16) {
    first = addProduct(f64x2.mul(pairA, v128.load(a)), pairB, v128.load(b));
    second = addProduct(f64x2.mul(pairC, v128.load(c)), pairD, v128.load(d));
    v128.store(out, f64x2.add(v128.load(out), f64x2.add(first, second)));
  }
  if (length > 0) {
    first = addProduct(f64x2.mul(pairA, v128.load64_zero(a)), pairB, v128.load64_zero(b));
    second = addProduct(f64x2.mul(pairC, v128.load64_zero(c)), pairD, v128.load64_zero(d));
    addTo(out, f64x2.extract_lane(f64x2.add(first, second), 0));
  }
}
