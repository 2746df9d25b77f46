/** Seeded regression problems, and a KKT check that shares no code with the solver. */
import { Random } from '../../../src/numerics/random';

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

export function meanOf(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** A function of a fit and its λ: the worst KKT violation, over ‖x_j‖‖y‖/n. */
export function kktChecker(data, { intercept, standardize, penaltyFactors }) {
  const { n, p } = data;
  const centred = (values) => {
    const shifted = values.map((value) => value - values[0]);
    const mean = meanOf(shifted);
    return shifted.map((value) => value - mean);
  };
  const y = intercept ? centred(data.y) : data.y;
  const columns = draw(p, (j) => (intercept ? centred(columnOf(data, j)) : columnOf(data, j)));
  const sds = draw(p, (j) => Math.hypot(...centred(columnOf(data, j))) / Math.sqrt(n));
  const units = columns.map((column) => (Math.hypot(...column) * Math.hypot(...y)) / n);

  return ({ coefficients }, lambda) => {
    const residual = y.slice();
    const signs = new Float64Array(p);
    coefficients.columns.forEach((j, k) => {
      signs[j] = Math.sign(coefficients.values[k]);
      for (let i = 0; i < n; i++) {
        residual[i] -= coefficients.values[k] * columns[j][i];
      }
    });
    let worst = 0;
    for (let j = 0; j < p; j++) {
      if (units[j] === 0 || (standardize && sds[j] === 0)) {
        continue;
      }
      let gradient = 0;
      for (let i = 0; i < n; i++) {
        gradient += (columns[j][i] * residual[i]) / n;
      }
      const bound = lambda * (standardize ? sds[j] : 1) * (penaltyFactors?.[j] ?? 1);
      const excess = signs[j] ? Math.abs(gradient - signs[j] * bound) : Math.abs(gradient) - bound;
      worst = Math.max(worst, excess / units[j]);
    }
    return worst;
  };
}

/** Every knot, the end, a λ inside each segment, and one above them all. */
export function checkpoints({ knots, end, lambdaMax }) {
  const lambdas = [...knots.map((knot) => knot.lambda), end.lambda];
  const inside = lambdas.slice(1).map((lambda, k) => 0.7 * lambda + 0.3 * lambdas[k]);
  return [2 * lambdaMax, ...lambdas, ...inside];
}
