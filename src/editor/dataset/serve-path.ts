/** Answers the Path tab. */
import { parse } from 'node:path';
import { runFolds, validatePath } from '../../jobs/path/cross-validate';
import { gatherPathFdr } from '../../jobs/discoveries/gather';
import type { PredictRequest } from '../../jobs/path/predict';
import type { PathPlace, Validation } from '../../model/path/path';
import type { Solved, SolveRequest } from '../../jobs/path/solve';
import type { NewRowsAt, PathProtocol, ShownPath } from '../../model/protocol/dataset';
import type { Supervision } from '../../model/protocol/protocol';
import { CancelledError } from '../../model/core/errors';
import { type StoredPath, withGamma } from '../../model/path/stored-path';
import { savedMessage, saveText } from '../export/save';
import type { DatasetSession } from './session';

interface Kept {
  request: SolveRequest;
  solved: Solved;
  path: StoredPath;
  validation?: Validation;
}

export function servePath(session: DatasetSession): void {
  const { runner } = session.host;
  const { uri } = session;
  const affinity = uri.fsPath;
  let kept: Kept | undefined;

  /** A question that a newer path has overtaken needs no answer. */
  function current(): Kept {
    if (!kept) {
      throw new CancelledError();
    }
    return kept;
  }

  async function keep(
    request: SolveRequest,
    solved: Solved,
    supervision: Supervision,
  ): Promise<ShownPath> {
    const { outline, stored } = solved;
    kept = stored && { request, solved, path: stored };
    const { discoveries } = outline;
    const tradeoff =
      discoveries &&
      (await runner.run('pathPlot.tradeoff', { ...outline, discoveries }, supervision));
    return { outline, tradeoff };
  }

  session.view.serve<PathProtocol>({
    pathMethods: () => runner.run('path.methods', null, { affinity }),

    async pathSolve(choices, supervision) {
      kept = undefined;
      const options = { ...supervision, affinity, priority: 'batch' } as const;
      const request = { ...choices, store: true, cores: runner.size };
      const solved = await session.track('path', [choices.truth], () =>
        runner.run('path.solve', request, options),
      );
      return keep(request, solved, supervision);
    },

    pathFigure({ validated, gamma, ...looks }, supervision) {
      const { path, solved, validation } = current();
      const request = { ...looks, path: withGamma(path, gamma), outline: solved.outline };
      const marked = validated ? { ...request, validation } : request;
      return runner.run('pathPlot.coefficients', marked, supervision);
    },

    async pathFit(place, supervision) {
      return runner.run('path.fitAtPlace', { path: current().path, place }, supervision);
    },

    async pathValidate(folds, supervision) {
      const before = current();
      const { request } = before;
      const options = { ...supervision, affinity };
      const { solved, validation, plan } = await session.track('folds', [folds.folds], async () => {
        const plan = await runner.run('path.planFolds', { ...request, ...folds }, options);
        const cv = await runFolds(runner, runner, plan, options);
        const batch = { ...options, priority: 'batch' } as const;
        return { plan, ...(await validatePath(runner, request, before.solved, cv, batch)) };
      });
      const figure = await runner.run(
        'pathPlot.curves',
        { outline: solved.outline, validation },
        supervision,
      );
      if (current() !== before || supervision.signal?.aborted) {
        throw new CancelledError();
      }
      const longer =
        solved === before.solved ? undefined : await keep(request, solved, supervision);
      current().validation = validation;
      return { ...validation, notices: [...plan.notices, ...validation.notices], figure, longer };
    },

    async pathFdr(_, supervision) {
      const { request, solved, validation } = current();
      const result = { outline: solved.outline, validation };
      const lambdas = await runner.run('path.fdrLambdas', result, supervision);
      const { source } = request;
      const options = { ...supervision, affinity };
      const fdr = await gatherPathFdr(runner, () => runner, { source, lambdas }, options);
      const sentence = await runner.run('path.describeFdr', { ...result, fdr }, supervision);
      const figure = await runner.run('pathPlot.curves', { ...result, fdr }, supervision);
      return { fdr, sentence, figure };
    },

    async pathPredict(at, supervision) {
      const request = await predictRequest(session, current(), at);
      return session.track('predictions', [at.file], () =>
        runner.run('path.describePredictions', request, { ...supervision, affinity }),
      );
    },

    pathSavePredictions: (at) => savePredictions(session, current(), at),
    pathSave: (place) => save(session, current(), place),
  });
}

async function save(
  { host, uri, inputs }: DatasetSession,
  { path, solved: { variables } }: Kept,
  { position, gamma }: Partial<PathPlace>,
): Promise<string> {
  const fits =
    position === undefined
      ? withGamma(path, gamma)
      : [await host.runner.run('path.fitAtPlace', { path, place: { position, gamma } })];
  const text = await host.runner.run('path.coefficientsCsv', { variables, fits });
  const name = `${parse(uri.fsPath).name}-${position === undefined ? 'path' : 'coefficients'}.csv`;
  return savedMessage(await saveText(text, { name, near: uri, inputs }));
}

async function predictRequest(
  { host }: DatasetSession,
  { request: { source, method }, path }: Kept,
  { file, ...place }: NewRowsAt,
): Promise<PredictRequest> {
  const fits = [await host.runner.run('path.fitAtPlace', { path, place })];
  return { source, method, file, fits };
}

async function savePredictions(
  session: DatasetSession,
  kept: Kept,
  at: NewRowsAt,
): Promise<string> {
  const { host, uri, inputs } = session;
  const request = await predictRequest(session, kept, at);
  const predictions = await host.runner.run('path.predict', request, { affinity: uri.fsPath });
  const text = await host.runner.run('path.predictionsCsv', predictions);
  return savedMessage(
    await saveText(text, { name: `${parse(at.file).name}-predictions.csv`, near: uri, inputs }),
  );
}
