/** Our paths and cross-validation beside the peers', for any list of problems. */
import type { RegressionData } from '../src/model/core/regression';
import { Random } from '../src/numerics/random';
import { assignFolds, crossValidate } from '../src/solvers/cross-validation';
import { fitPath } from '../src/solvers/data-path';
import { gridPoints, lambdaGrid } from '../src/solvers/lambda-grid';
import { certify } from './kkt.mts';
import { describeShape, drawShape, saveForPeers, type Shape } from './shapes.mts';
import { type Bench, bestOf, type Row, type Table } from './suite.mts';

interface RTiming {
  seconds: number;
  minRatio: number;
}

type Named = RegressionData & { name: string };

export interface Comparison {
  /** With an intercept and standardised columns, or with neither. */
  scaled: boolean;
  withRLars: boolean;
  withFolds: boolean;
}

export async function comparePaths(
  bench: Bench,
  problems: (Shape | Named)[],
  { scaled, withRLars, withFolds }: Comparison,
): Promise<Table[]> {
  const settings = { intercept: scaled, standardize: scaled };
  const whole: Row[] = [];
  const partial: Row[] = [];
  const validated: Row[] = [];
  for (const problem of problems) {
    const work = describeShape(problem);
    const data = 'x' in problem ? problem : drawShape(problem);
    const args = [...saveForPeers(bench.scratch, data), Number(scaled)];
    const inR = (which: string): RTiming | undefined => bench.peer('path.R', [...args, which]);
    const timePath = async (minRatio: number): Promise<Row & { lambdaMax: number }> => {
      const { seconds, result } = await bestOf(5, () => fitPath(data, settings, { minRatio }));
      const note = certify(data, settings, result);
      return { work, ours: seconds, note, lambdaMax: result.lambdaMax ?? 0 };
    };

    const peers = {
      lars_path: bench.peer<number>('lars_path.py', args),
      'R lars': withRLars ? inR('lars')?.seconds : undefined,
    };
    const { lambdaMax, ...row } = await timePath(0);
    whole.push({ ...row, peers });

    const glmnet = inR('glmnet');
    const lambdas = gridPoints(lambdaGrid(lambdaMax, data, glmnet?.minRatio));
    const minRatio = lambdas[lambdas.length - 1] / lambdaMax;
    partial.push({ ...(await timePath(minRatio)), peers: { glmnet: glmnet?.seconds } });

    if (withFolds) {
      const folds = assignFolds(data.n, 10, new Random(1, 'folds'));
      const { seconds } = await bestOf(3, () => {
        fitPath(data, settings, { minRatio });
        return crossValidate(data, settings, { folds, minRatio });
      });
      validated.push({ work, ours: seconds, peers: { 'cv.glmnet': inR('cv.glmnet')?.seconds } });
    }
  }
  const suffix = scaled ? ', with an intercept and standardised' : '';
  return [
    { title: `The whole path${suffix}`, rows: whole },
    { title: `The exact path over glmnet's range of λ${suffix}`, rows: partial },
    { title: `The fit and 10-fold cross-validation over that range${suffix}`, rows: validated },
  ];
}
