// Products in 16-bit integers, eight to an instruction and free of rounding.

/** Rounds each column, scaled from its given norm to `norm`, into `bytes` of `out`. */
export function roundColumns(
  matrix: usize,
  stride: usize,
  count: usize,
  length: usize,
  norms: usize,
  norm: f64,
  out: usize,
  bytes: usize,
): void {
  for (let j: usize = 0; j < count; j++) {
    const own = load<f64>(norms + (j << 3));
    roundToShorts(matrix + j * stride, length, own > 0 ? norm / own : 0, out + j * bytes);
  }
}

/**
 * Rounds x · factor to whole numbers, eight at a time. Past `length` it writes zeros, having read up
 * to seven entries beyond it.
 */
function roundToShorts(x: usize, length: usize, factor: f64, out: usize): void {
  const factors = f64x2.splat(factor);
  const padding = out + (length << 1);
  for (; out < padding; x += 64, out += 16) {
    const low = roundFour(v128.load(x), v128.load(x, 16), factors);
    const high = roundFour(v128.load(x, 32), v128.load(x, 48), factors);
    v128.store(out, i16x8.narrow_i32x4_s(low, high));
  }
  for (let at = padding; at < out; at += 2) {
    store<i16>(at, 0);
  }
}

/** Adding 1.5 · 2⁵² leaves the nearest whole number in a double's low word. */
function roundFour(first: v128, second: v128, factors: v128): v128 {
  const shift = f64x2.splat(6755399441055744);
  const low = f64x2.add(f64x2.mul(first, factors), shift);
  const high = f64x2.add(f64x2.mul(second, factors), shift);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

function addDot(sum: v128, left: v128, right: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(left, right));
}

function pairSums(first: v128, second: v128): v128 {
  return i32x4.add(
    i32x4.shuffle(first, second, 0, 2, 4, 6),
    i32x4.shuffle(first, second, 1, 3, 5, 7),
  );
}

/** out[0..3] = the lane sums of a to d, times scale · weights[0..3]. */
function storeFour(
  out: usize,
  weights: usize,
  scale: v128,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
): void {
  const sums = pairSums(pairSums(a, b), pairSums(c, d));
  const low = f64x2.convert_low_i32x4_s(sums);
  const high = f64x2.convert_low_i32x4_s(i32x4.shuffle(sums, sums, 2, 3, 2, 3));
  v128.store(out, f64x2.mul(f64x2.mul(low, scale), v128.load(weights)));
  v128.store(out, f64x2.mul(f64x2.mul(high, scale), v128.load(weights, 16)), 16);
}

/**
 * For `count` columns of `bytes` each, rounded up to whole fours: outU[j] = (column j · u) ·
 * weights[j] · scales[0], and outV likewise for v, which follows u, with scales[1].
 */
export function shortProducts(
  matrix: usize,
  bytes: usize,
  count: usize,
  vectors: usize,
  weights: usize,
  scales: usize,
  outU: usize,
  outV: usize,
): void {
  for (let at: usize = 0; at < count << 3; at += 32, matrix += bytes << 2) {
    let au = i32x4.splat(0);
    let bu = au;
    let cu = au;
    let du = au;
    let av = au;
    let bv = au;
    let cv = au;
    let dv = au;
    let a = matrix;
    let b = a + bytes;
    let c = b + bytes;
    let d = c + bytes;
    let u = vectors;
    let v = u + bytes;
    for (const end = v; u < end; a += 16, b += 16, c += 16, d += 16, u += 16, v += 16) {
      const partU = v128.load(u);
      const partV = v128.load(v);
      const partA = v128.load(a);
      au = addDot(au, partA, partU);
      av = addDot(av, partA, partV);
      const partB = v128.load(b);
      bu = addDot(bu, partB, partU);
      bv = addDot(bv, partB, partV);
      const partC = v128.load(c);
      cu = addDot(cu, partC, partU);
      cv = addDot(cv, partC, partV);
      const partD = v128.load(d);
      du = addDot(du, partD, partU);
      dv = addDot(dv, partD, partV);
    }
    storeFour(outU + at, weights + at, v128.load64_splat(scales), au, bu, cu, du);
    storeFour(outV + at, weights + at, v128.load64_splat(scales, 8), av, bv, cv, dv);
  }
}
