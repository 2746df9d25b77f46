/** What `path` can be asked about its fits: their estimated FDR, and their predictions. */
import * as z from 'zod';
import type { PathFdrProblem } from '../../../discoveries/path-fdr';
import { gatherPathFdr } from '../../../jobs/discoveries/gather';
import type { Runner } from '../../../jobs/runner';
import { InputError } from '../../../model/core/errors';
import type { DataSource } from '../../../model/data/data-options';
import type { MethodRequest } from '../../../model/path/path';
import type { Invocation } from '../../command';
import { labelledFits, type PathRun } from './run';

/** Paths of fewer Gram entries than this, all told, are done before a worker would have started. */
const ENTRIES_WORTH_WORKERS = 200_000;

export const questionsSchema = z.object({
  estimateFdr: z
    .boolean()
    .optional()
    .describe(
      'Estimate the FDR of the Lasso along its path, and at each --lambda. Needs n > p + 1',
    ),
  predict: z
    .string()
    .min(1)
    .optional()
    .describe('Predict the rows of this file with the fits at --lambda, λ_min and λ_1se')
    .meta({ valueName: 'F' }),
});

type Asking = Invocation<z.output<typeof questionsSchema>>;

interface Subject {
  source: DataSource;
  method: MethodRequest;
}

/** Refuses before the path is followed what could not be answered after it. */
export async function checkQuestions(
  { options, runner, onProgress }: Asking,
  { source, method }: Subject,
  choosesFits: boolean,
): Promise<void> {
  if (options.estimateFdr) {
    if (method.name !== 'lasso') {
      throw new InputError(
        `--estimate-fdr is for the Lasso, not ${method.name}. The command select controls the FDR for any response.`,
      );
    }
    await runner.run('discoveries.planPathFdr', { source, lambdas: [] }, { onProgress });
  }
  if (options.predict !== undefined) {
    if (!choosesFits) {
      throw new InputError(
        '--predict needs a fit to predict with. Give --lambda, --cv or --folds.',
      );
    }
    await runner.run(
      'path.predict',
      { source, method, file: options.predict, fits: [] },
      { onProgress },
    );
  }
}

export async function answerQuestions(
  asking: Asking,
  subject: Subject,
  run: PathRun,
): Promise<PathRun> {
  const { options, runner, onProgress } = asking;
  const fdr = options.estimateFdr ? await estimateFdr(asking, subject.source, run) : undefined;
  const fits = labelledFits(run).map(({ fit }) => fit);
  const predictions =
    options.predict === undefined
      ? undefined
      : await runner.run(
          'path.predict',
          { ...subject, file: options.predict, fits },
          { onProgress },
        );
  return { ...run, fdr, predictions };
}

async function estimateFdr(
  { runner, pool, onProgress }: Asking,
  source: DataSource,
  { outline, validation, fits }: PathRun,
): Promise<PathRun['fdr']> {
  const along = await runner.run('path.fdrLambdas', { outline, validation });
  const asked = fits.map(({ position }) => position);
  const termRunner = ({ gram, nulls }: PathFdrProblem): Runner =>
    gram.length * nulls.length < ENTRIES_WORTH_WORKERS ? runner : pool();
  const request = { source, lambdas: [...along, ...asked] };
  const { estimate } = await gatherPathFdr(runner, termRunner, request, { onProgress });

  const curve = { lambdas: along, estimate: estimate.slice(0, along.length) };
  return {
    curve,
    asked: { lambdas: asked, estimate: estimate.slice(along.length) },
    sentence: await runner.run('path.describeFdr', { outline, validation, fdr: curve }),
  };
}
