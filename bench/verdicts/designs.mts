/** The data sets on which verdicts are counted. The sets share no seed and no kind of design. */
import type { RegressionData } from '../../src/model/core/regression';
import { momentsOf } from '../../src/numerics/moments';
import { Random } from '../../src/numerics/random';

/** Draws one row of p entries. */
type Rows = (random: Random, p: number) => number[];

export interface Sample {
  name: string;
  /** The noise has standard deviation 1. */
  data: RegressionData;
  /** A response of zeros and ones from the same signals. */
  classes: number[];
  /** The columns that matter. The first may dominate. */
  signals: number[];
}

function draw(count: number, entry: (k: number) => number): number[] {
  return Array.from({ length: count }, (_, k) => entry(k));
}

const independent: Rows = (random, p) => draw(p, () => random.normal());

function autoregressive(rho: number): Rows {
  return (random, p) => {
    let last = random.normal();
    return draw(p, () => (last = rho * last + Math.sqrt(1 - rho ** 2) * random.normal()));
  };
}

function blocks(size: number, rho: number): Rows {
  return (random, p) => {
    const shared = independent(random, Math.ceil(p / size));
    const own = independent(random, p);
    return draw(p, (j) => rho ** 0.5 * shared[Math.floor(j / size)] + (1 - rho) ** 0.5 * own[j]);
  };
}

function transformed(rows: Rows, change: (value: number, j: number) => number): Rows {
  return (random, p) => rows(random, p).map(change);
}

const powers: Rows = (random, p) => {
  const bases = draw(p, () => 1 + random.uniform());
  return draw(p, (j) => bases[Math.floor(j / 4)] ** (1 + (j % 4)));
};

const latentFactors: Rows = (random, p) => {
  const [a, b, c] = independent(random, 3);
  return draw(p, (j) => a * Math.cos(j) + b * Math.sin(2 * j) + c + 0.5 * random.normal());
};

const interactions: Rows = (random, p) => {
  const count = Math.ceil(Math.sqrt(2 * p));
  const bases = [1, ...draw(count, () => 1 + random.normal())];
  return bases.flatMap((a, k) => bases.slice(k + 1).map((b) => a * b)).slice(0, p);
};

/** Neighbouring columns sample one smooth curve, as in a spectrum. */
const bumps: Rows = (random, p) => {
  const heights = independent(random, 8);
  const curve = (j: number): number =>
    heights.reduce((sum, height, k) => sum + height * Math.exp(-(((8 * j) / p - k) ** 2)), 0);
  return draw(p, (j) => curve(j) + 0.3 * random.normal());
};

const heavyTails: Rows = (random, p) => {
  const scale = Math.sqrt(4 / random.chiSquared(4));
  return blocks(10, 0.4)(random, p).map((value, j) => 50 + value * scale * 3 ** (j % 3));
};

const randomWalk: Rows = (random, p) => {
  let position = 0;
  return draw(p, () => (position += random.normal()));
};

/** Each column resembles its neighbour a little, and the one twelve before it more. */
const seasons: Rows = (random, p) => {
  const months = independent(random, 12);
  return autoregressive(0.4)(random, p).map((value, j) => value + 1.2 * months[j % 12]);
};

/** Percentages of a whole, of which a few parts are left out. */
const shares: Rows = (random, p) => {
  const parts = draw(p + 5, (j) => random.chiSquared(2 + (j % 5)));
  const whole = parts.reduce((sum, part) => sum + part);
  return parts.slice(0, p).map((part) => (100 * part) / whole);
};

/** Every eighth column drives the seven after it. */
const hubs: Rows = (random, p) => {
  const own = independent(random, p);
  return own.map((value, j) => (j % 8 === 0 ? value : own[j - (j % 8)] + 0.6 * value));
};

/** Rows come from three batches, each with means of its own. */
const batches: Rows = (random, p) => {
  const batch = Math.floor(3 * random.uniform());
  return draw(p, (j) => 8 + 2 * Math.sin((1 + batch) * j) + random.normal());
};

const DESIGNS: Record<string, Record<string, Rows>> = {
  tuning: {
    independent,
    autoregressive: autoregressive(0.8),
    equicorrelated: blocks(1000, 0.7),
    units: transformed(autoregressive(0.3), (value, j) => (value + 2) * 10 ** ((j % 4) - 1)),
    powers,
  },
  revising: {
    blocks: blocks(5, 0.9),
    factors: latentFactors,
    genotypes: transformed(autoregressive(0.9), (value) => Number(value > 0) + Number(value > 1)),
    skewed: transformed(autoregressive(0.5), (value, j) => Math.exp(value) * (1 + (j % 7))),
    interactions,
  },
  closeness: {
    spectra: bumps,
    alternating: autoregressive(-0.7),
    heavyTails,
    indicators: transformed(blocks(4, 0.6), (value) => Number(value > 0.6)),
    trends: randomWalk,
  },
  fresh: {
    seasons,
    shares,
    hubs,
    ratings: transformed(blocks(7, 0.5), (value) => Math.max(-2, Math.min(2, Math.round(value)))),
    batches,
  },
};

const SHAPES = {
  tuning: [
    [200, 20],
    [120, 60],
    [60, 200],
  ],
  fresh: [
    [250, 35],
    [130, 90],
    [65, 180],
  ],
  closeness: [
    [300, 40],
    [150, 70],
    [70, 150],
  ],
  revising: [
    [400, 30],
    [100, 80],
    [80, 300],
  ],
};

/** The first signal's effect, in standard deviations of the noise. The others are about 1. */
const LEADING_EFFECTS = {
  tuning: [1, 30, 300],
  revising: [2, 20, 100, 500],
  closeness: [1, 10, 50, 400],
  fresh: [1, 15, 70, 350],
};

export const FIRST_SEEDS = { tuning: 1, revising: 1001, closeness: 2001, fresh: 3001 };

export type SetName = keyof typeof SHAPES;

function sample(name: string, rows: Rows, [n, p]: number[], leading: number, seed: number): Sample {
  const random = new Random(seed, 'design');
  const table = Array.from({ length: n }, () => rows(random, p));
  const columns = Array.from({ length: p }, (_, j) => Float64Array.from(table, (row) => row[j]));
  const order = draw(p, (j) => j);
  random.shuffle(order);
  const signals = order.slice(0, 6);

  const terms = signals.map((j, k) => {
    const { mean, sd } = momentsOf(columns[j]);
    const effect = (k % 2 ? -1 : 1) * (0.5 + random.uniform());
    return columns[j].map((value) => (effect * (value - mean)) / sd);
  });
  const predictor = (i: number, first: number): number =>
    terms.reduce((sum, term, k) => sum + (k === 0 ? first : 1) * term[i], 0);
  const y = Float64Array.from(table, (_, i) => 3 + predictor(i, leading) + random.normal());
  const odds = (i: number): number => Math.exp(predictor(i, 1 + Math.log10(leading)) - 0.5);
  const classes = draw(n, (i) => Number(random.uniform() * (1 + odds(i)) > 1));

  const x = Float64Array.from(columns.flatMap((column) => [...column]));
  const names = columns.map((_, j) => `x${j + 1}`);
  return { name, data: { n, p, x, y, names }, classes, signals };
}

export function samplesOf(set: SetName, firstSeed: number): Sample[] {
  let seed = firstSeed;
  return Object.entries(DESIGNS[set]).flatMap(([kind, rows]) =>
    SHAPES[set].flatMap((shape) =>
      LEADING_EFFECTS[set].map((leading) =>
        sample(`${kind}-${shape.join('x')}-${leading}-${seed}`, rows, shape, leading, seed++),
      ),
    ),
  );
}
