/** The correlations between predictors, a block at a time: O(np²) time, and no p × p matrix. */
import { formatCount } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { CorrelationSummary } from '../../model/data/dataset';
import { type Arena, withArena } from '../../numerics/arena';
import { crossProducts } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import type { CompleteDesign } from './complete';
import { exceedance, typicalLargest } from './null-correlation';
import { scaleDesign } from './scaling';

const TOP_PAIRS = 20;
/** On each side of zero. Correlations are counted finely, since their range is known only after. */
const BINS = 20;
const FINE_BINS = 20_000;

/** Beyond either, a sample of the columns stands for all. */
const MOST_PRODUCTS = 2e11;
const MOST_PAIRS = 2e9;
/** Multiply-adds between two looks at the monitor. */
const BLOCK_PRODUCTS = 3e7;

const GOLDEN = (Math.sqrt(5) - 1) / 2;

class Tally {
  readonly counts = new Float64Array(2 * FINE_BINS);
  readonly top: { first: number; second: number; correlation: number }[] = [];
  squares = 0;
  private threshold = -1;

  /** The correlations of column `second` with the first `count` of `firsts`. */
  add(products: Float64Array, firsts: Int32Array, count: number, second: number): void {
    const { counts } = this;
    let squares = 0;
    for (let a = 0; a < count; a++) {
      const r = products[a];
      counts[Math.min(2 * FINE_BINS - 1, ((r + 1) * FINE_BINS) | 0)]++;
      squares += r * r;
      if (Math.abs(r) > this.threshold) {
        this.rank(firsts[a], second, Math.max(-1, Math.min(1, r)));
      }
    }
    this.squares += squares;
  }

  private rank(first: number, second: number, correlation: number): void {
    const { top } = this;
    const after = top.findLastIndex((pair) => Math.abs(pair.correlation) >= Math.abs(correlation));
    top.splice(after + 1, 0, { first, second, correlation });
    top.length = Math.min(top.length, TOP_PAIRS);
    this.threshold = top.length === TOP_PAIRS ? Math.abs(top[TOP_PAIRS - 1].correlation) : -1;
  }
}

function tallyPairs(arena: Arena, x: Matrix, columns: Int32Array, monitor: Monitor): Tally {
  const tally = new Tally();
  const size = 4 * Math.max(2, Math.min(64, Math.floor(Math.sqrt(BLOCK_PRODUCTS / x.rows) / 4)));
  const products = arena.vector(size * size);
  for (let right = 0; right < columns.length; right += size) {
    const seconds = columns.subarray(right, right + size);
    for (let left = 0; left <= right; left += size) {
      monitor((right * right + 2 * left * size) / (columns.length + size) ** 2);
      const firsts = columns.subarray(left, left + size);
      crossProducts(x, firsts, seconds, products, size);
      seconds.forEach((second, b) =>
        tally.add(products.subarray(b * size), firsts, left === right ? b : firsts.length, second),
      );
    }
  }
  return tally;
}

/** All of the columns, or as many as can be afforded, spread evenly but with no period. */
function affordable(columns: Int32Array, n: number): Int32Array {
  const share = Math.sqrt(2 * Math.min(MOST_PAIRS, MOST_PRODUCTS / n)) / columns.length;
  return columns.filter((_, k) => (k * GOLDEN) % 1 < share);
}

function densities(
  counts: Float64Array,
  pairs: number,
  reach: number,
  n: number,
): Pick<CorrelationSummary, 'centres' | 'observed' | 'gaussian'> {
  const fine = Math.min(FINE_BINS / BINS, Math.floor((reach * FINE_BINS) / BINS) + 1);
  const width = fine / FINE_BINS;
  const bins = Array.from({ length: pairs > 0 ? 2 * BINS : 0 }, (_, k) => k - BINS);
  const observed = (bin: number): number =>
    counts.subarray(FINE_BINS + bin * fine, FINE_BINS + (bin + 1) * fine).reduce((a, b) => a + b);
  const expected = (bin: number): number =>
    Math.abs(exceedance(Math.abs(bin) * width, n) - exceedance(Math.abs(bin + 1) * width, n)) / 2;
  return {
    centres: bins.map((bin) => (bin + 0.5) * width),
    observed: bins.map((bin) => observed(bin) / pairs / width),
    gaussian: n < 3 ? [] : bins.map((bin) => expected(bin) / width),
  };
}

const UNWEIGHTED = {
  code: 'unweighted-correlations',
  message:
    'The correlations are not weighted, so that they can be compared with those of independent columns. ' +
    'Nor are the columns’ means, deviations and histograms.',
};

export function correlate(
  { coding, notices }: CompleteDesign,
  monitor: Monitor,
): CorrelationSummary {
  const { n, variables } = coding;
  return withArena((arena) => {
    const { x, constant } = scaleDesign(arena, coding, true, monitor);
    const varying = Int32Array.from(constant.keys()).filter((j) => !constant[j]);
    const columns = affordable(varying, n);
    const { counts, top, squares } = tallyPairs(arena, x, columns, monitor);

    const pairs = (columns.length * Math.max(0, columns.length - 1)) / 2;
    const largest = Math.abs(top.at(0)?.correlation ?? 0);
    const gaussianRms = 1 / Math.sqrt(Math.max(1, n - 1));
    const sampled = columns.length < varying.length;
    const message =
      `These are the pairs among ${formatCount(columns.length)} of the ` +
      `${formatCount(varying.length)} columns. Others may be more correlated.`;
    return {
      n,
      p: varying.length,
      pairs,
      sampled,
      top: top.map(({ first, second, correlation }) => ({
        first: variables.names[first],
        second: variables.names[second],
        correlation,
      })),
      ...densities(counts, pairs, Math.max(largest, 4 * gaussianRms), n),
      largest,
      typicalLargest: pairs === 0 ? 0 : n < 3 ? 1 : typicalLargest(pairs, n),
      rms: Math.sqrt(squares / Math.max(1, pairs)),
      gaussianRms,
      notices: [
        ...notices,
        ...(sampled ? [{ code: 'sampled-pairs', message }] : []),
        ...(coding.weights ? [UNWEIGHTED] : []),
      ],
    };
  });
}
