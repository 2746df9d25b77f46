/** (x, y) = (c·x + s·y, c·y − s·x). It may run one entry past an odd length. */
export function rotatePlane(x: usize, y: usize, c: f64, s: f64, length: usize): void {
  const cosine = f64x2.splat(c);
  const sine = f64x2.splat(s);
  for (const end = x + (length << 3); x < end; x += 16, y += 16) {
    const first = v128.load(x);
    const second = v128.load(y);
    v128.store(x, f64x2.add(f64x2.mul(cosine, first), f64x2.mul(sine, second)));
    v128.store(y, f64x2.sub(f64x2.mul(cosine, second), f64x2.mul(sine, first)));
  }
}
