// Moving entries by lists of 32-bit positions. In a new process these loops would run slowly in
// JavaScript until they were compiled, and each thread would compile them again.

function entry(array: usize, list: usize, k: usize): usize {
  return array + ((<usize>load<u32>(list + (k << 2))) << 3);
}

function entryThrough(array: usize, places: usize, list: usize, k: usize): usize {
  return entry(array, places, load<u32>(list + (k << 2)));
}

/** out[k] = values[list[k]] */
export function gather(values: usize, list: usize, count: usize, out: usize): void {
  for (let k: usize = 0; k < count; k++) {
    store<f64>(out + (k << 3), load<f64>(entry(values, list, k)));
  }
}

/** out[k] = values[places[list[k]]] */
export function gatherThrough(
  values: usize,
  places: usize,
  list: usize,
  count: usize,
  out: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    store<f64>(out + (k << 3), load<f64>(entryThrough(values, places, list, k)));
  }
}

/** out[list[k]] = factor · values[k] */
export function scatter(factor: f64, values: usize, list: usize, count: usize, out: usize): void {
  for (let k: usize = 0; k < count; k++) {
    store<f64>(entry(out, list, k), factor * load<f64>(values + (k << 3)));
  }
}

/** out[places[list[k]]] = values[k] */
export function scatterThrough(
  values: usize,
  places: usize,
  list: usize,
  count: usize,
  out: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    store<f64>(entryThrough(out, places, list, k), load<f64>(values + (k << 3)));
  }
}

/** Lists the positions at which `values` is zero, and returns their number. */
export function listZeros(values: usize, length: usize, list: usize): usize {
  let count: usize = 0;
  for (let j: usize = 0; j < length; j++) {
    store<u32>(list + (count << 2), <u32>j);
    count += <usize>(load<f64>(values + (j << 3)) === 0);
  }
  return count;
}

/** Lists the positions of up to `most` least finite values, least first, and returns their number. */
export function listSmallest(values: usize, length: usize, most: usize, list: usize): usize {
  let count: usize = 0;
  let threshold = Infinity;
  for (let j: usize = 0; j < length; j++) {
    const value = load<f64>(values + (j << 3));
    if (value < threshold) {
      count = min(count + 1, most);
      let at = count - 1;
      for (; at > 0 && load<f64>(entry(values, list, at - 1)) > value; at--) {
        store<u32>(list + (at << 2), load<u32>(list + ((at - 1) << 2)));
      }
      store<u32>(list + (at << 2), <u32>j);
      if (count === most) {
        threshold = load<f64>(entry(values, list, most - 1));
      }
    }
  }
  return count;
}

/** Writes `count` values, then their columns, then their signs as bytes. */
export function packSparse(
  values: usize,
  columns: usize,
  signs: usize,
  count: usize,
  out: usize,
): void {
  const outColumns = out + (count << 3);
  const outSigns = outColumns + (count << 2);
  for (let k: usize = 0; k < count; k++) {
    store<f64>(out + (k << 3), load<f64>(values + (k << 3)));
    store<u32>(outColumns + (k << 2), load<u32>(columns + (k << 2)));
    store<i8>(outSigns + k, 1 | (load<i8>(signs + (k << 3), 7) >> 7));
  }
}
