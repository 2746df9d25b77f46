/** The elastic net and logistic paths beside glmnet at the same penalties, and the other methods. */
import { parseMethod } from '../../src/methods/spec';
import type { RegressionData } from '../../src/model/core/regression';
import { Random } from '../../src/numerics/random';
import { gridPoints, lambdaGrid } from '../../src/solvers/lambda-grid';
import { fitMethod, type MethodPath } from '../../src/methods/on-data';
import { describeShape, drawShape, saveForPeers, type Shape, SHAPES } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

interface Glmnet {
  loose: number;
  looseViolation: number;
  tight: number;
  tightViolation: number;
  /** Its coefficients at the last λ. */
  last: number[];
}

/** What our own certificates allow. */
const ACCURACY = 1e-9;
const PLAIN = { intercept: false, standardize: false };

const SQUARE: Shape = { name: 'strong', n: 1000, p: 1000, k: 200, effect: 50, sigma: 1 };
const WEAK: Shape = { ...SQUARE, name: 'weak', effect: 4 };
const CORRELATED: Shape = { ...SQUARE, name: 'correlated', k: 50, effect: 10, rho: 0.9 };

const ALONE: [string, Shape][] = [
  ...['scad', 'mcp'].flatMap((method) =>
    [SQUARE, WEAK, CORRELATED].map((shape): [string, Shape] => [method, shape]),
  ),
  ['dantzig', { name: 'sparse', n: 200, p: 500, k: 20, effect: 10, sigma: 1 }],
  ['l0', { name: 'noise', n: 100, p: 40, k: 0, effect: 0, sigma: 1 }],
  ['l0', { ...SQUARE, n: 200, p: 200, k: 40 }],
];

export const suite: Suite = async (bench) => {
  const elasticNet: Row[] = [];
  const logistic: Row[] = [];
  for (const shape of SHAPES) {
    const work = describeShape(shape);
    const data = withUnitResponse(drawShape({ ...shape, variance: 1, effect: unitEffect(shape) }));
    elasticNet.push({ work, ...(await compareElasticNet(bench, data)) });
    logistic.push({ work, ...(await compareLogistic(bench, withBinaryResponse(data))) });
  }
  const alone: Row[] = [];
  for (const [name, shape] of ALONE) {
    const data = drawShape(shape);
    const { seconds, result } = await bestOf(3, () => fitMethod(parseMethod(name), data, PLAIN));
    alone.push({ work: `${name}: ${describeShape(shape)}`, ours: seconds, note: describe(result) });
  }
  return [
    { title: "The elastic net over glmnet's range of λ, with ridge 0.1", rows: elasticNet },
    { title: 'The logistic Lasso at 100 values of λ', rows: logistic },
    { title: 'Whole paths of the other methods', rows: alone },
  ];
};

/** The effect that keeps the signal as strong once the entries have variance 1. */
function unitEffect({ effect, n, variance = 1 / n }: Shape): number {
  return effect * Math.sqrt(variance);
}

function withUnitResponse(data: RegressionData): RegressionData {
  const size = Math.sqrt(data.y.reduce((sum, value) => sum + value ** 2, 0) / data.n);
  return { ...data, y: data.y.map((value) => value / size) };
}

function withBinaryResponse(data: RegressionData): RegressionData {
  const random = new Random(2, 'noise');
  const y = data.y.map((value) => Number(random.uniform() < 1 / (1 + Math.exp(-3 * value))));
  return { ...data, y };
}

async function compareElasticNet(bench: Bench, data: RegressionData): Promise<Omit<Row, 'work'>> {
  const ridge = 0.1;
  const method = { name: 'elastic-net', ridge } as const;
  const { lambdaMax } = fitMethod(method, data, PLAIN, { minRatio: 1 });
  const lambdas = gridPoints(lambdaGrid(lambdaMax ?? 0, data));
  const request = { lambdas, minRatio: 1 };
  const { seconds, result } = await bestOf(3, () => fitMethod(method, data, PLAIN, request));
  const [fixed, tied] = ['fixed-ridge', 'tied-ridge'].map((kind) =>
    glmnet(bench, data, [kind, ridge, ACCURACY, ...lambdas]),
  );
  const peers = {
    'glmnet, same penalties and accuracy': fixed?.tight,
    'glmnet, ridge tied to λ, same accuracy': tied?.tight,
    'the latter at its default accuracy': tied?.loose,
  };
  return { ours: seconds, peers, note: describe(result, fixed) };
}

async function compareLogistic(bench: Bench, data: RegressionData): Promise<Omit<Row, 'work'>> {
  const method = parseMethod('logistic-lasso');
  const settings = { intercept: true, standardize: false };
  const { seconds, result } = await bestOf(3, () => fitMethod(method, data, settings));
  const lambdas = result.steps.map(({ lambda }) => lambda ?? 0);
  const theirs = glmnet(bench, data, ['logistic', 0, ACCURACY, ...lambdas]);
  const peers = { 'glmnet, same accuracy': theirs?.tight, 'at its default': theirs?.loose };
  return { ours: seconds, peers, note: describe(result, theirs) };
}

function glmnet(bench: Bench, data: RegressionData, args: (string | number)[]): Glmnet | undefined {
  return bench.peer('methods.R', [...saveForPeers(bench.scratch, data), ...args]);
}

/** Refuses a path that ended early, and says how far glmnet's last fit lies from ours. */
function describe({ label, steps, points, end }: MethodPath, theirs?: Glmnet): string {
  if (end.reason === 'uncertified' || end.reason === 'not-converged') {
    throw new Error(`${label} ended early: ${end.reason}.`);
  }
  const { columns, values } = points[points.length - 1].coefficients;
  const ours = `${steps.length} steps to ${columns.length} variables`;
  if (!theirs) {
    return ours;
  }
  const gaps = [...theirs.last];
  columns.forEach((j, k) => (gaps[j] -= values[k]));
  const apart = Math.hypot(...gaps) / Math.hypot(...values);
  const [loose, tight, gap] = [theirs.looseViolation, theirs.tightViolation, apart].map((value) =>
    value.toExponential(0),
  );
  return `${ours}; glmnet's KKT ${tight} (default ${loose}); last fits ${gap} apart`;
}
