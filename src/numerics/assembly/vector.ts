// Kernels on whole vectors. Pointers are byte offsets, and lengths count entries.

/** y += alpha · x */
export function axpy(alpha: f64, x: usize, y: usize, length: usize): void {
  const factor = f64x2.splat(alpha);
  const pairs = (length >> 1) << 4;
  for (let at: usize = 0; at < pairs; at += 16) {
    v128.store(y + at, f64x2.add(v128.load(y + at), f64x2.mul(factor, v128.load(x + at))));
  }
  if (length & 1) {
    store<f64>(y + pairs, load<f64>(y + pairs) + alpha * load<f64>(x + pairs));
  }
}
