// The graphical Lasso's step on one column. Matrices are symmetric and stored by columns, `stride`
// bytes apart. W is the fitted covariance matrix and S the sample's.
import { combineColumns } from './products';
import { axpy } from './vector';

/** Bounds one call, so that its caller can be cancelled. The next call goes on from there. */
const MOST_PASSES = 2000;

function memberAt(members: usize, position: usize): usize {
  return (<usize>load<u32>(members + (position << 2))) << 3;
}

/** gram = W[members, members], with no padding. */
function gather(w: usize, stride: usize, members: usize, count: usize, gram: usize): void {
  const end = members + (count << 2);
  for (let outer = members; outer < end; outer += 4) {
    const column = w + stride * load<u32>(outer);
    for (let inner = members; inner < end; inner += 4, gram += 8) {
      store<f64>(gram, load<f64>(column + ((<usize>load<u32>(inner)) << 3)));
    }
  }
}

/** Coordinate descent on a Gram matrix with a unit diagonal. It keeps `gradient` = s − gram · beta. */
function descend(
  gram: usize,
  count: usize,
  beta: usize,
  gradient: usize,
  lambda: f64,
  tolerance: f64,
): void {
  const bytes = count << 3;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let largest: f64 = 0;
    for (let at: usize = 0; at < bytes; at += 8) {
      const before = load<f64>(beta + at);
      const free = before + load<f64>(gradient + at);
      const after = abs(free) > lambda ? free - copysign(lambda, free) : 0;
      if (after !== before) {
        store<f64>(beta + at, after);
        axpy(before - after, gram + at * count, gradient, count);
        if (abs(after - before) > largest) largest = abs(after - before);
      }
    }
    if (largest <= tolerance) return;
  }
}

/**
 * Minimises ½ βᵀWβ − sᵀβ + λ‖β‖₁ with β_j = 0, from the `beta` given, and leaves Wβ in `fitted`. It
 * descends on the nonzeros alone, and admits any other entry that then breaks its condition. Returns
 * 1 − βᵀWβ. `members` has room for `size` indices, and `scratch` for size · (size + 2) numbers.
 */
export function regressColumn(
  w: usize,
  stride: usize,
  size: usize,
  j: usize,
  s: usize,
  beta: usize,
  lambda: f64,
  tolerance: f64,
  fitted: usize,
  members: usize,
  scratch: usize,
): f64 {
  const values = scratch;
  const gradient = values + (size << 3);
  const gram = gradient + (size << 3);
  let count: usize = 0;
  for (let k: usize = 0; k < size; k++) {
    if (load<f64>(beta + (k << 3)) !== 0) store<u32>(members + (count++ << 2), <u32>k);
  }

  let explained: f64 = 0;
  for (let solved: usize = size; solved !== count;) {
    solved = count;
    gather(w, stride, members, count, gram);
    for (let a: usize = 0; a < count; a++) {
      store<f64>(values + (a << 3), load<f64>(beta + memberAt(members, a)));
      store<f64>(gradient + (a << 3), load<f64>(s + memberAt(members, a)));
    }
    for (let a: usize = 0; a < count; a++) {
      const value = load<f64>(values + (a << 3));
      if (value !== 0) axpy(-value, gram + ((a * count) << 3), gradient, count);
    }
    descend(gram, count, values, gradient, lambda, tolerance);
    combineColumns(w, stride, members, values, count, size, fitted);

    // While the others are searched, j and the members hide behind a gradient of 0.
    explained = 0;
    store<f64>(fitted + (j << 3), load<f64>(s + (j << 3)));
    for (let a: usize = 0; a < solved; a++) {
      const at = memberAt(members, a);
      store<f64>(beta + at, load<f64>(values + (a << 3)));
      explained += load<f64>(beta + at) * load<f64>(fitted + at);
      store<f64>(gradient + (a << 3), load<f64>(fitted + at));
      store<f64>(fitted + at, load<f64>(s + at));
    }
    for (let k: usize = 0; k < size; k++) {
      if (abs(load<f64>(s + (k << 3)) - load<f64>(fitted + (k << 3))) > lambda) {
        store<u32>(members + (count++ << 2), <u32>k);
      }
    }
    for (let a: usize = 0; a < solved; a++) {
      store<f64>(fitted + memberAt(members, a), load<f64>(gradient + (a << 3)));
    }
  }
  return 1 - explained;
}

/** Makes `values` row and column j of W, and returns the largest change. */
export function replaceSymmetric(
  w: usize,
  stride: usize,
  size: usize,
  j: usize,
  values: usize,
): f64 {
  let largest: f64 = 0;
  let down = w + j * stride;
  let across = w + (j << 3);
  for (const end = values + (size << 3); values < end; values += 8, down += 8, across += stride) {
    const value = load<f64>(values);
    const change = abs(value - load<f64>(down));
    if (change > largest) largest = change;
    store<f64>(down, value);
    store<f64>(across, value);
  }
  return largest;
}
