/** Seeded regression problems, and a KKT check that shares no code with the solver. */
import { Random } from '../../../src/numerics/random';

export { kktChecker } from '../../../bench/kkt.mts';

export function dataOf(columns, y) {
  const n = y.length;
  const x = new Float64Array(n * columns.length);
  columns.forEach((column, j) => x.set(column, j * n));
  const names = columns.map((_, j) => `x${j + 1}`);
  return { n, p: columns.length, x, y: Float64Array.from(y), names };
}

export function columnOf({ x, n }, j) {
  return x.subarray(j * n, (j + 1) * n);
}

export function draw(length, next) {
  return Array.from({ length }, (_, i) => next(i));
}

export const FAMILIES = {
  gaussian: (random, n, p) => draw(p, () => draw(n, () => random.normal())),
  correlated(random, n, p) {
    const rho = [0.5, 0.9, 0.99][random.integer(3)];
    let column = draw(n, () => random.normal());
    return draw(p, () => {
      column = column.map((value) => rho * value + Math.sqrt(1 - rho ** 2) * random.normal());
      return column;
    });
  },
  genotypes: (random, n, p) => draw(p, () => draw(n, () => random.integer(2) + random.integer(2))),
  binary: (random, n, p) => draw(p, () => draw(n, () => random.integer(2))),
  rare: (random, n, p) => draw(p, () => draw(n, () => Number(random.uniform() < 1.5 / n))),
  signs: (random, n, p) => draw(p, () => draw(n, () => 2 * random.integer(2) - 1)),
  deficient(random, n, p) {
    const basis = draw(2 + random.integer(6), () => draw(n, () => random.integer(7) - 3));
    return draw(p, () => {
      const [a, b] = draw(2, () => basis[random.integer(basis.length)]);
      const share = [0, 0.5, 1, 2, 0.25][random.integer(5)];
      return a.map((value, i) => share * value + (1 - share) * b[i]);
    });
  },
  mixedUnits: (random, n, p) =>
    FAMILIES.gaussian(random, n, p).map((column) => {
      const unit = 10 ** (random.integer(25) - 12);
      return column.map((value) => value * unit);
    }),
};

export function randomProblem(family, seed, [mostRows, mostColumns]) {
  const random = new Random(seed, 'design');
  const n = 2 + random.integer(mostRows - 1);
  const columns = FAMILIES[family](random, n, 1 + random.integer(mostColumns));
  const signal = (i) => columns.slice(0, 3).reduce((sum, column) => sum + column[i], 0);
  const responses = [
    () => random.integer(2),
    () => random.integer(5),
    signal,
    (i) => signal(i) + random.normal(),
  ];
  const data = dataOf(columns, draw(n, responses[random.integer(4)]));
  const settings = { intercept: random.uniform() < 0.6, standardize: random.uniform() < 0.5 };
  return { data, settings, random };
}

/** Every knot, the end, a λ inside each segment, and one above them all. */
export function checkpoints({ steps, end, lambdaMax }) {
  const lambdas = [...steps.map((step) => step.lambda), end.lambda];
  const inside = lambdas.slice(1).map((lambda, k) => 0.7 * lambda + 0.3 * lambdas[k]);
  return [2 * lambdaMax, ...lambdas, ...inside];
}
