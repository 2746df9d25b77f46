/** Paths that are followed by sweeping XᵀX, against plain arithmetic on the rows. */
import { inverse, Matrix as PlainMatrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { withArena } from '../../../src/numerics/arena';
import { Matrix } from '../../../src/numerics/matrix';
import { Random } from '../../../src/numerics/random';
import { SweptMatrix } from '../../../src/numerics/swept-matrix';
import { GramDesign } from '../../../src/solvers/gram-design';
import { largestLambda, lassoKnots } from '../../../src/solvers/homotopy/homotopy';
import { draw, FAMILIES } from './designs';

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

function gramOf(arena, columns) {
  const gram = new Matrix(arena, columns.length, columns.length);
  columns.forEach((column, j) => gram.column(j).set(columns.map((other) => dot(column, other))));
  return gram;
}

it.each([1, 2, 5, 8, 31])('holds the inverse of whatever is swept, at size %i', (p) => {
  withArena((arena) => {
    const random = new Random(p, 'design');
    const columns = FAMILIES.gaussian(random, 3 * p, p);
    const matrix = new SweptMatrix(arena, gramOf(arena, columns), p);
    let swept = [];
    for (let step = 0; step < 150; step++) {
      const j = random.integer(p);
      const leaves = swept.includes(j);
      const entries = matrix.sweep(j, leaves ? -1 : 1);
      if (leaves) {
        const block = swept.map((a) => swept.map((b) => dot(columns[a], columns[b])));
        const wanted = inverse(new PlainMatrix(block)).getColumn(swept.indexOf(j));
        swept.forEach((a, k) => expect(-entries[a]).toBeCloseTo(wanted[k], 10));
      }
      swept = leaves ? swept.filter((a) => a !== j) : [...swept, j];
    }
  });
});

/** The reason for the path's end, having checked the KKT conditions at each checkpoint that it gave. */
function sweep(columns, y, spoil) {
  return withArena((arena) => {
    const gram = gramOf(arena, columns);
    const products = Float64Array.from(columns, (column) => dot(column, y));
    const size = Math.sqrt(dot(y, y));
    const design = new GramDesign(arena, gram, products, size, {
      maxRank: y.length,
      isRough: true,
    });
    const track = design.track.bind(design);
    design.track = (own) => {
      const kept = gram.data.slice();
      spoil?.(gram);
      const tracker = track(own);
      gram.data.set(kept);
      return tracker;
    };
    const checkpoints = draw(12, (k) => largestLambda(design) * 0.5 ** (k + 1));
    const knots = lassoKnots(design, arena, { checkpoints, minLambda: checkpoints[11] / 2 });
    const seen = [];
    let next = knots.next();
    for (; !next.done; next = knots.next()) {
      const { lambda, coefficients } = next.value;
      if (checkpoints.includes(lambda)) {
        seen.push(lambda);
        const b = columns.map((_, j) => coefficients.values[coefficients.columns.indexOf(j)] ?? 0);
        const residual = y.map(
          (value, i) =>
            value -
            dot(
              b,
              columns.map((column) => column[i]),
            ),
        );
        columns.forEach((column, j) => {
          const c = dot(column, residual);
          const breach = b[j] ? Math.abs(c - Math.sign(b[j]) * lambda) : Math.abs(c) - lambda;
          expect(breach).toBeLessThanOrEqual(1e-9 * size * Math.sqrt(dot(column, column)));
        });
      }
    }
    expect(seen).toEqual(checkpoints.filter((lambda) => lambda > next.value.lambda));
    return next.value.reason;
  });
}

it.each(Object.keys(FAMILIES))('is exact at every checkpoint on %s designs', (family) => {
  const reasons = draw(40, (seed) => {
    const random = new Random(seed, 'design');
    const n = 10 + random.integer(50);
    const columns = FAMILIES[family](random, n, 2 + random.integer(n + 10));
    return sweep(
      columns,
      draw(n, (i) => columns[0][i] + random.integer(5)),
    );
  });
  expect(reasons.filter((reason) => reason !== 'uncertified').length).toBeGreaterThan(35);
});

it('gives no checkpoint once its matrix has gone wrong', () => {
  const random = new Random(1, 'design');
  const [y, ...columns] = FAMILIES.gaussian(random, 30, 12);
  expect(sweep(columns, y)).toBe('min-lambda');
  expect(sweep(columns, y, ({ data }) => data.forEach((v, k) => (data[k] = v * (1 + 1e-6))))).toBe(
    'uncertified',
  );
});
