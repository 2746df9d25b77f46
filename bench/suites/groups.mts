/** Whole paths of the group Lasso beside gglasso at the same penalties, and of SLOPE. */
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { fitMethod, type MethodPath } from '../../src/methods/on-data';
import { parseMethod } from '../../src/methods/spec';
import type { RegressionData } from '../../src/model/core/regression';
import { indices } from '../../src/numerics/symmetric';
import { describeShape, drawShape, saveForPeers, type Shape } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

interface Gglasso {
  loose: number;
  looseViolation: number;
  tight: number;
  tightViolation: number;
  /** Its fitted values at the last λ, centred. */
  fitted: number[];
}

/** What our own certificates allow. */
const ACCURACY = 1e-9;
const USUAL_SIZE = 5;
const SIGNAL = { k: 18, effect: 9.3, sigma: 1 };
/** With the size of their groups. On the other suites' larger shapes gglasso takes many minutes. */
const SHAPES: [Shape, number][] = [
  [{ name: 'small', n: 120, p: 100, ...SIGNAL, rho: 0.5 }, USUAL_SIZE],
  [{ name: 'fig6', n: 250, p: 1000, ...SIGNAL }, USUAL_SIZE],
  [{ name: 'fig6', n: 250, p: 1000, ...SIGNAL }, 25],
  [{ name: 'wide', n: 200, p: 5000, ...SIGNAL, rho: 0.5 }, USUAL_SIZE],
  [{ name: 'tall', n: 2000, p: 200, ...SIGNAL, rho: 0.5 }, USUAL_SIZE],
  [{ name: 'corr', n: 200, p: 500, ...SIGNAL, rho: 0.9 }, USUAL_SIZE],
];

export const suite: Suite = async (bench) => {
  const problems = SHAPES.map(([shape, size]): [string, RegressionData, number] => [
    describeShape(shape),
    drawShape(shape),
    size,
  ]);
  for (const file of bench.files) {
    problems.push([path.basename(file), (await loadDataset({ path: file })).data, USUAL_SIZE]);
  }

  const [fitted, coefficients, slope]: Row[][] = [[], [], []];
  for (const [name, data, size] of problems) {
    const work = `${name}, groups of ${size}`;
    fitted.push({ work, ...(await compare(bench, data, size, 'fitted')) });
    coefficients.push({ work, ...(await compare(bench, data, size, 'coefficients')) });
  }
  for (const [work, data] of problems.filter(([, , size]) => size === USUAL_SIZE)) {
    const settings = { intercept: true, standardize: true };
    const { seconds, result } = await bestOf(2, () =>
      fitMethod(parseMethod('slope'), data, settings),
    );
    slope.push({ work, ours: seconds, note: describe(result) });
  }
  const title = 'The group Lasso at 100 values of λ';
  return [
    { title: `${title}, orthonormalised`, rows: fitted },
    { title: `${title}, with gglasso's own penalty`, rows: coefficients },
    { title: 'SLOPE on its default path', rows: slope },
  ];
};

async function compare(
  bench: Bench,
  data: RegressionData,
  size: number,
  penalty: string,
): Promise<Omit<Row, 'work'>> {
  const groupOf = indices(data.p).map((j) => j / size);
  const standardize = penalty === 'fitted';
  const settings = { intercept: true, standardize, groups: { groupOf, factors: [] } };
  const method = parseMethod(`group-lasso:penalty=${penalty}`);
  // gglasso's own range.
  const minRatio = data.n < data.p ? 0.05 : 0.001;
  const { seconds, result } = await bestOf(5, () =>
    fitMethod(method, data, settings, { minRatio }),
  );
  const lambdas = result.steps.map(({ lambda }) => lambda ?? 0);
  const problem = saveForPeers(bench.scratch, data);
  const theirs = bench.peer<Gglasso>('gglasso.R', [
    ...problem,
    size,
    penalty,
    ACCURACY,
    ...lambdas,
  ]);
  const peers = {
    'gglasso, same accuracy': theirs?.tight,
    'at its default': theirs?.loose,
  };
  const note = [describe(result), theirs && agreement(data, result, theirs)];
  return { ours: seconds, peers, note: note.filter(Boolean).join('; ') };
}

/** Refuses a path that ended early. */
function describe({ label, steps, end }: MethodPath): string {
  if (end.reason === 'not-converged') {
    throw new Error(`${label} did not converge.`);
  }
  return `${steps.length} steps to ${steps[steps.length - 1].size} variables`;
}

function agreement({ n, x, y }: RegressionData, { points }: MethodPath, theirs: Gglasso): string {
  const { intercept, coefficients } = points[points.length - 1];
  const offset = intercept - y.reduce((sum, value) => sum + value, 0) / n;
  const gaps = theirs.fitted.map((value, i) =>
    coefficients.values.reduce(
      (gap, b, k) => gap + b * x[coefficients.columns[k] * n + i],
      offset - value,
    ),
  );
  const apart = Math.hypot(...gaps) / Math.hypot(...theirs.fitted);
  const [loose, tight, gap] = [theirs.looseViolation, theirs.tightViolation, apart].map((value) =>
    value.toExponential(0),
  );
  return `gglasso's violation ${tight} (default ${loose}); last fits ${gap} apart`;
}
