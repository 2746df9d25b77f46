import { estimatorOf } from '../../src/methods/spec';
import { Random } from '../../src/numerics/random';
import { type DataPath, type DataPathOptions, fitPath } from '../../src/solvers/data-path';
import { describeShape, drawShape, SHAPES } from '../shapes.mts';
import { bestOf, type Row, type Suite } from '../suite.mts';

const SETTINGS = { intercept: true, standardize: true };
const MIN_RATIO = 0.01;

/** What weights and the relaxed fit add to a plain Lasso path. A ratio of 1 is no cost. */
export const suite: Suite = async () => {
  const weighted: Row[] = [];
  const relaxed: Row[] = [];
  for (const shape of SHAPES) {
    const data = drawShape(shape);
    const random = new Random(1, 'noise');
    const weights = data.y.map(() => 0.5 + random.uniform());
    const time = (
      given?: Float64Array,
      options: DataPathOptions = {},
    ): Promise<{ seconds: number; result: DataPath }> =>
      bestOf(5, () =>
        fitPath({ ...data, weights: given }, SETTINGS, { minRatio: MIN_RATIO, ...options }),
      );

    const work = describeShape(shape);
    const plain = await time();
    const { seconds, result } = await time(weights);
    const note = `${result.steps.length} knots, against ${plain.result.steps.length}`;
    weighted.push({ work, ours: seconds, peers: { unweighted: plain.seconds }, note });

    const estimator = estimatorOf({ name: 'relaxed-lasso' });
    const refitted = await time(undefined, { estimator });
    relaxed.push({
      work,
      ours: refitted.seconds,
      peers: { Lasso: plain.seconds },
      note: `${refitted.result.relaxation?.refits.length} refits`,
    });
  }
  return [
    { title: 'A weighted path, down to 1% of the largest λ', rows: weighted },
    { title: 'The relaxed path over that range, with a refit at every knot', rows: relaxed },
  ];
};
