/** Whole paths of the group Lasso beside gglasso at the same penalties, and of SLOPE. */
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { fitMethod, type MethodPath } from '../../src/methods/on-data';
import { parseMethod } from '../../src/methods/spec';
import type { RegressionData } from '../../src/model/core/regression';
import { indices } from '../../src/numerics/symmetric';
import { describeShape, drawShape, saveForPeers, type Shape, SHAPES } from '../shapes.mts';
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
const GROUP_SIZE = 5;
const SMALL: Shape = { name: 'small', n: 120, p: 100, k: 10, effect: 5, sigma: 1, rho: 0.5 };

export const suite: Suite = async (bench) => {
  const problems: [string, () => RegressionData | Promise<RegressionData>][] = [];
  for (const shape of [SMALL, ...SHAPES]) {
    problems.push([describeShape(shape), () => drawShape(shape)]);
  }
  for (const file of bench.files) {
    problems.push([path.basename(file), async () => (await loadDataset({ path: file })).data]);
  }

  const [fitted, coefficients, slope]: Row[][] = [[], [], []];
  for (const [work, load] of problems) {
    const data = await load();
    fitted.push({ work, ...(await compare(bench, data, 'fitted')) });
    coefficients.push({ work, ...(await compare(bench, data, 'coefficients')) });
    const settings = { intercept: true, standardize: true };
    const { seconds, result } = await bestOf(2, () =>
      fitMethod(parseMethod('slope'), data, settings),
    );
    slope.push({ work, ours: seconds, note: describe(result) });
  }
  const title = `The group Lasso at 100 values of λ, in groups of ${GROUP_SIZE}`;
  return [
    { title: `${title}, orthonormalised`, rows: fitted },
    { title: `${title}, with gglasso's own penalty`, rows: coefficients },
    { title: 'SLOPE at 100 values of λ', rows: slope },
  ];
};

async function compare(
  bench: Bench,
  data: RegressionData,
  penalty: string,
): Promise<Omit<Row, 'work'>> {
  const groupOf = indices(data.p).map((j) => j / GROUP_SIZE);
  const standardize = penalty === 'fitted';
  const settings = { intercept: true, standardize, groups: { groupOf, factors: [] } };
  const method = parseMethod(`group-lasso:penalty=${penalty}`);
  // gglasso's own range.
  const minRatio = data.n < data.p ? 0.05 : 0.001;
  const { seconds, result } = await bestOf(3, () =>
    fitMethod(method, data, settings, { minRatio }),
  );
  const lambdas = result.steps.map(({ lambda }) => lambda ?? 0);
  const problem = saveForPeers(bench.scratch, data);
  const theirs = bench.peer<Gglasso>('gglasso.R', [
    ...problem,
    GROUP_SIZE,
    penalty,
    ACCURACY,
    ...lambdas,
  ]);
  const peers = {
    'gglasso, same accuracy or less': theirs?.tight,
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
