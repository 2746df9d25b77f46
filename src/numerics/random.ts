/**
 * Seeded random numbers. The generator and the samplers are our own code, here and in the kernels,
 * because the numbers that a seed gives must never change.
 */
import { Arena } from './arena';
import { heapBuffer } from './heap';
import { EDGES, HEIGHTS } from './random-ziggurat';
import { kernels } from './wasm';

/** None is zero, so no stream starts from the all-zero state. */
const PURPOSE_CODES = {
  design: 1,
  signal: 2,
  noise: 3,
  folds: 4,
  tails: 7,
  selection: 11,
  calibration: 12,
};

type Purpose = keyof typeof PURPOSE_CODES;

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** ChaCha's quarter round, eight times: one to one on 128 bits, and each bit affects all others. */
function scramble(a: number, b: number, c: number, d: number): number[] {
  for (let round = 0; round < 8; round++) {
    a = (a + b) | 0;
    d = rotate(d ^ a, 16);
    c = (c + d) | 0;
    b = rotate(b ^ c, 12);
    a = (a + b) | 0;
    d = rotate(d ^ a, 8);
    c = (c + d) | 0;
    b = rotate(b ^ c, 7);
  }
  return [a, b, c, d];
}

const arena = new Arena();
const ziggurat = arena.copyOf([...EDGES, ...HEIGHTS]).byteOffset;
const drawn = arena.vector(2048);
/** Where the kernels find the state of the stream that drew last, and that stream's own copy. */
const running = arena.indices(4);
let owner: Int32Array = new Int32Array(4);

/** One stream. Streams that differ in seed, purpose or replicate are independent. */
export class Random {
  /** Two 64-bit words, low half first. Out of date while this stream is the `owner`. */
  private readonly state: Int32Array;

  constructor(seed: number, purpose: Purpose, replicate = 0) {
    const seedHigh = Math.floor(seed / 2 ** 32);
    const [a, b, c, d] = scramble(seed | 0, seedHigh | 0, replicate | 0, PURPOSE_CODES[purpose]);
    this.state = Int32Array.of(b, a, d, c);
  }

  /** Strictly between 0 and 1. */
  uniform(): number {
    return kernels.nextUniform(this.resume());
  }

  /** One of 0, 1, …, `bound` − 1. */
  integer(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  normal(): number {
    kernels.fillNormal(this.resume(), ziggurat, 1, drawn.byteOffset, 1);
    return drawn[0];
  }

  /** The values that `normal` would give, times `sd`, into any array. */
  fillNormal(out: Float64Array, sd = 1): void {
    if (out.buffer === heapBuffer()) {
      kernels.fillNormal(this.resume(), ziggurat, sd, out.byteOffset, out.length);
      return;
    }
    for (let from = 0; from < out.length; from += drawn.length) {
      const count = Math.min(drawn.length, out.length - from);
      kernels.fillNormal(this.resume(), ziggurat, sd, drawn.byteOffset, count);
      out.set(drawn.subarray(0, count), from);
    }
  }

  /** For 1 degree, or any number from 2, in constant time: twice a gamma variate (Marsaglia and Tsang). */
  chiSquared(degrees: number): number {
    if (degrees === 1) {
      const z = this.normal();
      return z * z;
    }
    const d = degrees / 2 - 1 / 3;
    const c = 1 / Math.sqrt(9 * d);
    for (;;) {
      const z = this.normal();
      const root = 1 + c * z;
      const cube = root * root * root;
      if (cube > 0 && Math.log(this.uniform()) < 0.5 * z * z + d * (1 - cube + Math.log(cube))) {
        return 2 * d * cube;
      }
    }
  }

  /** Fisher–Yates, in place. With `count`, only the first `count` places are drawn. */
  shuffle<T>(items: { length: number; [index: number]: T }, count = items.length): void {
    for (let i = 0; i < count; i++) {
      const j = i + this.integer(items.length - i);
      const item = items[j];
      items[j] = items[i];
      items[i] = item;
    }
  }

  /** Puts this stream's state before the kernels, and gives its address. */
  private resume(): number {
    if (owner !== this.state) {
      owner.set(running);
      running.set(this.state);
      owner = this.state;
    }
    return running.byteOffset;
  }
}
