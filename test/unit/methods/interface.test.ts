/** What every method owes its two callers. */
import { describe, expect, it } from 'vitest';
import { CancelledError, InputError } from '../../../src/model/core/errors';
import { checkMethod, describeMethod, estimatorOf, parseMethod } from '../../../src/methods/spec';
import { methodLabel, methodSchema } from '../../../src/experiments/methods';
import { METHOD_NAMES, METHODS } from '../../../src/methods';
import { Random } from '../../../src/numerics/random';
import { startMethod } from '../../../src/experiments/methods/start';
import { firstRound, foldErrors } from '../../../src/solvers/cross-validation';
import { columnOf, dataOf, draw } from '../solvers/designs';
import {
  dense,
  distance,
  fit,
  meanOf,
  PLAIN,
  planted,
  predictions,
  USUAL,
  withDesign,
} from './support';

const linear = planted(1, 80, 12, { sigma: 1 });
const data = { ...linear, y: linear.y.map((value) => Number(value > 0)) };
const sorted = (columns) => [...columns].sort((a, b) => a - b);

function supportsOf({ steps }) {
  const selected = new Set();
  return steps.map(({ entered, left }) => {
    entered.forEach((j) => selected.add(j));
    left.forEach((j) => selected.delete(j));
    return sorted(selected);
  });
}

describe.each(METHOD_NAMES)('%s', (name) => {
  const method = parseMethod(name);
  const { shape, family } = METHODS[name];
  const binary = family === 'binomial';

  it('gives an experiment the same path as a user’s data, on the sum scale', () => {
    const path = fit(name, data, PLAIN);
    const scaled = name === 'elastic-net' ? { ...method, ridge: method.ridge * data.n } : method;
    const steps = withDesign(data, (design, arena) => {
      const selection = startMethod(scaled, design, { arena, random: new Random(1, 'folds') });
      return Array.from(selection.steps, ({ lambda, support }) => ({
        lambda,
        support: sorted(support),
      }));
    });
    expect(steps.length).toBeGreaterThan(2);
    expect(steps.map(({ support }) => support)).toEqual(supportsOf(path));
    const lambdas = path.steps.map(({ lambda }) => (shape === 'sizes' ? 0 : lambda * data.n));
    expect(
      distance(
        lambdas,
        steps.map(({ lambda }) => lambda ?? 0),
      ),
    ).toBeLessThan(1e-10);
  });

  it('selects the same in any units, and predicts the same', () => {
    const unit = binary ? 1 : 1e-9;
    const columns = draw(12, (j) => columnOf(data, j).map((x) => (x + 5 * j) * 10 ** (2 * j - 12)));
    const rescaled = dataOf(
      columns,
      data.y.map((y) => y * unit),
    );
    const [before, after] = [data, rescaled].map((each) => fit(name, each));
    expect(supportsOf(after)).toEqual(supportsOf(before));
    const predicted = predictions(rescaled, after.end.fit).map((value) => value / unit);
    expect(distance(predicted, predictions(data, before.end.fit))).toBeLessThan(1e-6);
  });

  it('leaves a constant column at zero, and takes a single one or a constant response', () => {
    const path = fit(name, dataOf([draw(80, () => 3), columnOf(data, 0)], data.y));
    expect([...path.end.fit.coefficients.columns]).toEqual([1]);
    expect(path.notices.map(({ code }) => code)).toContain('constant-columns');
    const flat = () => fit(name, { ...data, y: data.y.map(() => 2) });
    if (binary) {
      expect(flat).toThrow(InputError);
    } else {
      expect([flat().end.fit.intercept, ...dense(flat().end.fit, 12)]).toEqual([
        2,
        ...draw(12, () => 0),
      ]);
    }
  });
});

it.each(METHOD_NAMES.filter((name) => name !== 'marginal'))('%s can be cancelled', (name) => {
  const monitor = () => {
    throw new CancelledError();
  };
  expect(() => fit(name, data, USUAL, { monitor })).toThrow(CancelledError);
});

it.each(['elastic-net', 'dantzig', 'adaptive-lasso', 'logistic-lasso:points=8', 'scad:points=8'])(
  'cross-validates %s by fitting the other rows alone',
  (text) => {
    const estimator = estimatorOf(parseMethod(text));
    const folds = Int32Array.from(data.y, (_, i) => Number(i >= 60));
    const round = firstRound(data, USUAL, { estimator, folds, minRatio: 0.05 });
    const { lambdas } = round;
    expect(lambdas[0]).toBeCloseTo(fit(text, data).lambdaMax, 12);
    const part = (from, to) =>
      dataOf(
        draw(12, (j) => columnOf(data, j).slice(from, to)),
        data.y.slice(from, to),
      );
    const [training, heldOut] = [part(0, 60), part(60, 80)];
    const loss = (y, eta) =>
      text.startsWith('logistic') ? 2 * (Math.log1p(Math.exp(eta)) - y * eta) : (y - eta) ** 2;
    const expected = fit(text, training, USUAL, { lambdas: [...lambdas] }).fits.map((solution) =>
      meanOf(predictions(heldOut, solution).map((eta, i) => loss(heldOut.y[i], eta))),
    );
    const [errors] = foldErrors(data, USUAL, 1, round, { estimator, folds }).errors;
    expect(errors).toHaveLength(lambdas.length);
    expect(distance([...errors], expected)).toBeLessThan(1e-6);
  },
);

it.each([
  ['lasso', false],
  ['dantzig', false],
  ['l0:maxSize=60', true],
  ['scad', true],
  ['mcp', true],
])(
  'with 40 strong effects at 200 x 200, %s passes through the true support: %s',
  (method, expected) => {
    const strong = planted(1, 200, 200, { k: 40, effect: 50 / Math.sqrt(200) });
    const truth = draw(40, (j) => j).join();
    const supports = supportsOf(fit(method, strong, PLAIN, { minRatio: 0.02 }));
    expect(supports.some((support) => support.join() === truth)).toBe(expected);
  },
);

describe('options', () => {
  it('read the same from a file, a command line and a form', () => {
    const expected = { name: 'mcp', gamma: 2, points: 100 };
    expect(methodSchema.parse({ name: 'mcp', gamma: 2 })).toEqual(expected);
    expect(parseMethod('mcp: gamma = 2')).toEqual(expected);
    expect(checkMethod({ name: 'mcp', gamma: 2 })).toEqual(expected);
    expect([expected, methodSchema.parse('mcp')].map((spec) => methodLabel(spec))).toEqual([
      'MCP (gamma = 2)',
      'MCP',
    ]);
    expect(describeMethod('adaptive-lasso').fields).toMatchObject([
      { key: 'initial', choices: ['least-squares', 'lasso', 'marginal'] },
      { key: 'gamma', default: 1 },
    ]);
  });

  it.each([
    ['ridge', /no method "ridge".*elastic-net/],
    ['mcp:gama=2', /no option "gama". It takes gamma, points and minRatio/],
    ['lasso:__proto__=2', /no option "__proto__"/],
    ['scad:gamma=2', /gamma of scad cannot be 2.*>2/],
    ['mcp:gamma', /option=value/],
  ])('%s is refused with the remedy', (text, message) => {
    expect(() => parseMethod(text)).toThrow(message);
  });
});
