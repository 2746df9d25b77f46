// Bounds on correlations that are carried from one residual to the next.

/**
 * For each listed j, bounds[j] = share · bounds[j] + rest. Lists in `due` those for which
 * bounds[j] · norms[j] may now exceed λ, and returns their number.
 */
export function carryBounds(
  bounds: usize,
  norms: usize,
  list: usize,
  count: usize,
  share: f64,
  rest: f64,
  lambda: f64,
  due: usize,
): usize {
  let next = due;
  for (const end = list + (count << 2); list < end; list += 4) {
    const j = <usize>load<u32>(list);
    const bound = share * load<f64>(bounds + (j << 3)) + rest;
    store<f64>(bounds + (j << 3), bound);
    store<u32>(next, <u32>j);
    next += bound * load<f64>(norms + (j << 3)) <= lambda ? 0 : 4;
  }
  return (next - due) >> 2;
}
