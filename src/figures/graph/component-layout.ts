/**
 * Places one connected graph in a rectangle. Distances on the page first follow those in the graph,
 * and the points are then pushed apart until each has room for a name. The same graph always gives
 * the same places.
 */

export interface Places {
  x: Float64Array;
  y: Float64Array;
}

/** Bounds the time, so that a page can lay a graph out while its cursor moves. */
const MOST_PAIRS = 40_000;
const FITTING_ROUNDS = 25;
const SPREADING_ROUNDS = 120;

/** Lehmer's generator. A page has no kernels, and a layout needs no more than this. */
function fixedStream(): () => number {
  let state = 12_345;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function hopsFrom(start: number, neighbours: number[][]): Int32Array {
  const hops = new Int32Array(neighbours.length).fill(-1);
  hops[start] = 0;
  const queue = [start];
  for (const j of queue) {
    for (const k of neighbours[j]) {
      if (hops[k] < 0) {
        hops[k] = hops[j] + 1;
        queue.push(k);
      }
    }
  }
  return hops;
}

/** Every edge, and the pairs of each point with as many others as time allows, shuffled. */
function pairsOf(neighbours: number[][], uniform: () => number): [number, number, number][] {
  const size = neighbours.length;
  const every = Math.ceil((size * size) / 2 / MOST_PAIRS);
  const pairs: [number, number, number][] = [];
  neighbours.forEach((own, j) => {
    own.forEach((k) => k < j && pairs.push([j, k, 1]));
    if (j % every === 0) {
      hopsFrom(j, neighbours).forEach((hops, k) => {
        if (hops > 1 && (k < j || k % every !== 0)) {
          pairs.push([j, k, hops]);
        }
      });
    }
  });
  for (let i = pairs.length - 1; i > 0; i--) {
    const other = Math.floor(uniform() * (i + 1));
    [pairs[i], pairs[other]] = [pairs[other], pairs[i]];
  }
  return pairs;
}

/** Moves two points along their line, `share` of the way to being `wanted` apart. */
function nudge({ x, y }: Places, j: number, k: number, wanted: number, share: number): void {
  const dx = x[j] - x[k] || 1e-6 * (j - k);
  const dy = y[j] - y[k] || 1e-6;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const move = (share * (distance - wanted)) / (2 * distance);
  x[j] -= move * dx;
  y[j] -= move * dy;
  x[k] += move * dx;
  y[k] += move * dy;
}

/** Minimises stress by stochastic descent, as Zheng, Pawar and Goodman (2019) do. */
function fitDistances(neighbours: number[][]): Places {
  const uniform = fixedStream();
  const [x, y] = [0, 1].map(() => Float64Array.from(neighbours, uniform));
  const places = { x, y };
  const pairs = pairsOf(neighbours, uniform);
  const farthest = pairs.reduce((most, [, , hops]) => Math.max(most, hops), 1);
  const cooling = Math.exp(Math.log(0.05 / farthest ** 2) / (FITTING_ROUNDS - 1));
  for (let round = 0, step = farthest ** 2; round < FITTING_ROUNDS; round++, step *= cooling) {
    for (const pair of pairs) {
      nudge(places, pair[0], pair[1], pair[2], Math.min(1, step / pair[2] ** 2));
    }
  }
  return places;
}

/** Turns the points so that x is their longest direction. */
function lieFlat({ x, y }: Places): void {
  for (const values of [x, y]) {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    values.forEach((value, j) => (values[j] = value - mean));
  }
  const product = (u: Float64Array, v: Float64Array): number =>
    u.reduce((sum, value, j) => sum + value * v[j], 0);
  const angle = Math.atan2(2 * product(x, y), product(x, x) - product(y, y)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  x.forEach((_, j) => ([x[j], y[j]] = [cos * x[j] + sin * y[j], cos * y[j] - sin * x[j]]));
}

function extentOf(values: Float64Array): number {
  return Math.max(...values) - Math.min(...values);
}

/** A graph that is nearly a line is wound to and fro in rows, since it could not be read straight. */
function wind({ x, y }: Places, aspect: number): void {
  const [start, length, thickness] = [Math.min(...x), extentOf(x), extentOf(y)];
  const rows = Math.round(
    Math.sqrt(length / (aspect * (1 + Math.min(thickness, x.length / length)))),
  );
  if (rows < 2 || thickness > length / 4) {
    return;
  }
  const low = Math.min(...y);
  x.forEach((value, j) => {
    const along = (rows * (value - start)) / length;
    const row = Math.min(rows - 1, Math.floor(along));
    x[j] = row % 2 ? row + 1 - along : along - row;
    y[j] = -row + (0.4 * (y[j] - low)) / (thickness || 1);
  });
}

/** To `length`, in the middle of `room`. */
function stretch(values: Float64Array, length: number, room: number): void {
  const [low, extent] = [Math.min(...values), extentOf(values)];
  values.forEach(
    (value, j) =>
      (values[j] = room / 2 + length * (extent > 1e-6 ? (value - low) / extent - 0.5 : 0)),
  );
}

/** Pushes apart the points that are nearer than `spacing`, and keeps them in the rectangle. */
function spread(places: Places, width: number, height: number, spacing: number): void {
  const { x, y } = places;
  const order = [...x.keys()];
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    order.sort((j, k) => x[j] - x[k]);
    for (let at = 0; at < order.length; at++) {
      const j = order[at];
      for (let next = at + 1; next < order.length && x[order[next]] - x[j] < spacing; next++) {
        const k = order[next];
        if ((x[j] - x[k]) ** 2 + (y[j] - y[k]) ** 2 < spacing ** 2) {
          nudge(places, j, k, spacing, 0.7);
        }
      }
    }
    for (const j of order) {
      x[j] = Math.max(0, Math.min(width, x[j]));
      y[j] = Math.max(0, Math.min(height, y[j]));
    }
  }
}

/** From (0, 0) to (`width`, `height`). */
export function layOutComponent(neighbours: number[][], width: number, height: number): Places {
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const places = fitDistances(neighbours);
  lieFlat(places);
  wind(places, long / short);
  // A small graph keeps nearly its own proportions.
  const ratio = extentOf(places.y) / extentOf(places.x);
  const isSmall = neighbours.length < 12;
  const length = isSmall ? Math.min(long, (1.5 * short) / ratio) : long;
  const depth = isSmall ? Math.min(short, 1.5 * long * ratio) : short;
  stretch(places.x, length, long);
  stretch(places.y, depth, short);
  const spacing = 0.85 * Math.sqrt((length * short) / neighbours.length);
  spread(places, long, short, spacing);
  return width >= height ? places : { x: places.y, y: places.x };
}
