/**
 * Seeded random numbers. The bits are xoroshiro128+; the samplers are written here, because the
 * numbers that a seed gives must never change.
 */
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { bell, EDGES, HEIGHTS, TAIL_START } from './random-ziggurat';

/** None is zero, so no stream starts from the all-zero state. */
const PURPOSE_CODES = { design: 1, signal: 2, noise: 3, folds: 4 };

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

/** A word's top 8 bits pick a layer, and its other 24 a signed position across it. */
function pointInLayer(word: number): number {
  return ((word << 8) + 128) * 2 ** -31 * EDGES[word >>> 24];
}

/** One stream. Streams that differ in seed, purpose or replicate are independent. */
export class Random {
  private readonly bits: RandomGenerator;

  constructor(seed: number, purpose: Purpose, replicate = 0) {
    const seedHigh = Math.floor(seed / 2 ** 32);
    const state = scramble(seed | 0, seedHigh | 0, replicate | 0, PURPOSE_CODES[purpose]);
    this.bits = xoroshiro128plusFromState(state);
  }

  /** Strictly between 0 and 1, from the better (upper) 26 bits of each of two words. */
  uniform(): number {
    const high = this.bits.next() >>> 6;
    const low = this.bits.next() >>> 6;
    return (high * 2 ** 26 + low + 0.5) * 2 ** -52;
  }

  /** One of 0, 1, …, `bound` − 1. */
  integer(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  normal(): number {
    const word = this.bits.next();
    const x = pointInLayer(word);
    return Math.abs(x) < EDGES[(word >>> 24) + 1] ? x : this.normalFromOverhang(word);
  }

  /** The values that `normal` would give, times `sd`. 98.5% of them cost one word and one test. */
  fillNormal(out: Float64Array, sd = 1): void {
    const bits = this.bits;
    for (let i = 0; i < out.length; i++) {
      const word = bits.next();
      const x = pointInLayer(word);
      out[i] = sd * (Math.abs(x) < EDGES[(word >>> 24) + 1] ? x : this.normalFromOverhang(word));
    }
  }

  /** For whole `degrees` ≥ 1, in constant time: twice a gamma variate (Marsaglia and Tsang). */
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

  /** The word fell where its layer sticks out past the curve, or in the tail. */
  private normalFromOverhang(word: number): number {
    const layer = word >>> 24;
    const x = pointInLayer(word);
    if (layer === 0) {
      return Math.sign(x) * this.normalTail();
    }
    const height = HEIGHTS[layer] + this.uniform() * (HEIGHTS[layer + 1] - HEIGHTS[layer]);
    return height < bell(x) ? x : this.normal();
  }

  private normalTail(): number {
    for (;;) {
      const excess = -Math.log(this.uniform()) / TAIL_START;
      if (-2 * Math.log(this.uniform()) > excess * excess) {
        return TAIL_START + excess;
      }
    }
  }
}
