// xoroshiro128+ (Blackman and Vigna), and normal variates from it by Marsaglia and Tsang's ziggurat.
// `state` is two 64-bit words. `edges` is the ziggurat's 257 edges, followed by their heights.

const HEIGHTS: usize = 257 * 8;

function nextFirst(first: u64, second: u64): u64 {
  return rotl<u64>(first, 24) ^ first ^ second ^ ((first ^ second) << 16);
}

function nextSecond(first: u64, second: u64): u64 {
  return rotl<u64>(first ^ second, 37);
}

/** The low half of the generator's next output. */
function nextWord(state: usize): u32 {
  const first = load<u64>(state);
  const second = load<u64>(state, 8);
  store<u64>(state, nextFirst(first, second));
  store<u64>(state, nextSecond(first, second), 8);
  return <u32>(first + second);
}

/** Strictly between 0 and 1, from the better (upper) 26 bits of each of two words. */
export function nextUniform(state: usize): f64 {
  const high = <f64>(nextWord(state) >> 6);
  const low = <f64>(nextWord(state) >> 6);
  return (high * 67108864 + low + 0.5) / 4503599627370496;
}

/** Beyond `start`, by Marsaglia's method. */
function nextTail(state: usize, start: f64): f64 {
  let excess: f64;
  do {
    excess = -Math.log(nextUniform(state)) / start;
  } while (-2 * Math.log(nextUniform(state)) <= excess * excess);
  return start + excess;
}

/** Whether a point where its layer sticks out past the curve is under the curve after all. */
function isUnderBell(state: usize, layer: usize, x: f64): bool {
  const lower = load<f64>(layer, HEIGHTS);
  const height = lower + nextUniform(state) * (load<f64>(layer, HEIGHTS + 8) - lower);
  return height < Math.exp(-0.5 * x * x);
}

/** A word's top 8 bits pick a layer, and its other 24 a signed position across it. */
export function fillNormal(state: usize, edges: usize, sd: f64, out: usize, count: usize): void {
  const end = out + (count << 3);
  while (out < end) {
    // 98.5% of points are plainly under the curve. For those the state stays in registers.
    let first = load<u64>(state);
    let second = load<u64>(state, 8);
    let layer: usize;
    let x: f64;
    let isInside: bool;
    do {
      const word = <u32>(first + second);
      const previous = first;
      first = inline.always(nextFirst(previous, second));
      second = inline.always(nextSecond(previous, second));
      layer = edges + ((word >> 24) << 3);
      x = (<f64>(((<i32>word) << 8) + 128) / 2147483648) * load<f64>(layer);
      store<f64>(out, sd * x);
      out += 8;
      isInside = abs(x) < load<f64>(layer, 8);
    } while (isInside && out < end);
    store<u64>(state, first);
    store<u64>(state, second, 8);

    if (!isInside && layer === edges) {
      store<f64>(out - 8, sd * copysign(nextTail(state, load<f64>(edges, 8)), x));
    } else if (!isInside && !isUnderBell(state, layer, x)) {
      out -= 8;
    }
  }
}
