/** Problems, and reference computations that share no code with the methods. */
import { Matrix as PlainMatrix, SingularValueDecomposition } from 'ml-matrix';
import { parseMethod } from '../../../src/methods/spec';
import { nonzeros } from '../../../src/model/path/fit-at';
import { withArena } from '../../../src/numerics/arena';
import { Matrix } from '../../../src/numerics/matrix';
import { Random } from '../../../src/numerics/random';
import { DenseDesign } from '../../../src/solvers/design';
import { fitMethod } from '../../../src/methods/on-data';
import { columnOf, dataOf, draw, FAMILIES } from '../solvers/designs';

export const PLAIN = { intercept: false, standardize: false };
export const USUAL = { intercept: true, standardize: true };

/** The path, with each step's fit and the end's at hand. */
export function fit(method, data, settings = USUAL, request = {}) {
  const path = fitMethod(parseMethod(method), data, settings, request);
  const solution = (point) => ({ ...point, coefficients: nonzeros(point.coefficients, data.p) });
  return {
    ...path,
    steps: path.steps.map((step, t) => ({ ...step, fit: solution(path.points[t]) })),
    end: { ...path.end, fit: solution(path.points.at(-1)) },
    fits: path.fits.map((point) => ({ ...point, lambda: point.position })),
  };
}

/** The first k columns carry the effect. */
export function planted(seed, n, p, { k = 3, effect = 1, sigma = 1, family = 'gaussian' } = {}) {
  const random = new Random(seed, 'design');
  const columns = FAMILIES[family](random, n, p);
  const signals = columns.slice(0, k);
  const mean = (i) => effect * signals.reduce((sum, column) => sum + column[i], 0);
  return dataOf(
    columns,
    draw(n, (i) => mean(i) + sigma * random.normal()),
  );
}

/** Centred orthogonal columns of ±1, with these slopes and something left over. */
export function orthogonal(slopes) {
  const walsh = (j) => draw(16, (i) => (-1) ** ((i & j).toString(2).split('1').length - 1));
  const columns = slopes.map((_, j) => walsh(j + 1));
  const y = walsh(15).map((rest, i) => slopes.reduce((sum, b, j) => sum + b * columns[j][i], rest));
  return dataOf(columns, y);
}

export function withDesign(data, work) {
  return withArena((arena) => {
    const x = new Matrix(arena, data.n, data.p);
    data.names.forEach((_, j) => x.column(j).set(columnOf(data, j)));
    return work(new DenseDesign(arena, x, arena.copyOf(data.y)), arena);
  });
}

export function dense({ coefficients: { columns, values } }, p) {
  const all = draw(p, () => 0);
  columns.forEach((j, k) => (all[j] = values[k]));
  return all;
}

export function distance(a, b) {
  return Math.max(0, ...a.map((value, j) => Math.abs(value - b[j])));
}

export function meanOf(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function inner(a, b) {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}

export function predictions(data, { intercept, coefficients: { columns, values } }) {
  return draw(data.n, (i) =>
    columns.reduce((sum, j, k) => sum + values[k] * data.x[j * data.n + i], intercept),
  );
}

export function residualOf(data, fitted) {
  return predictions(data, fitted).map((value, i) => data.y[i] - value);
}

/** Each column as the settings have it: centred or not, and the scale of its penalty. */
export function columnsAsSolved(data, { intercept, standardize }) {
  return draw(data.p, (j) => {
    const raw = [...columnOf(data, j)];
    const shifted = raw.map((value) => value - raw[0]);
    const mean = meanOf(shifted);
    const centred = shifted.map((value) => value - mean);
    const scale = standardize ? Math.hypot(...centred) / Math.sqrt(data.n) : 1;
    const values = intercept ? centred : raw;
    return { values, scale, norm: scale === 0 ? 0 : Math.hypot(...values) };
  });
}

/** With an intercept, by the singular value decomposition. */
export function leastSquaresOn(data, subset) {
  const x = new PlainMatrix(draw(data.n, (i) => [1, ...subset.map((j) => data.x[j * data.n + i])]));
  const y = PlainMatrix.columnVector([...data.y]);
  const solution = new SingularValueDecomposition(x, { autoTranspose: true }).solve(y);
  const [intercept, ...slopes] = solution.to1DArray();
  return { intercept, slopes, rss: x.mmul(solution).sub(y).norm() ** 2 };
}

export function subsetsOf(items, size) {
  return size === 0
    ? [[]]
    : items
        .slice(0, items.length - size + 1)
        .flatMap((item, k) =>
          subsetsOf(items.slice(k + 1), size - 1).map((rest) => [item, ...rest]),
        );
}

export function codesOf({ notices }) {
  return notices.map(({ code }) => code);
}
