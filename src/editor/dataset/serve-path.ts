/** Answers the Path tab. */
import { parse } from 'node:path';
import { runFolds, validatePath } from '../../jobs/path/cross-validate';
import { threadsOf } from '../../runtime/runner';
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

/** Other views' work waits for the folds this long, and for the end of one. */
const FOLDS_TURN_MS = 250;

export function servePath(session: DatasetSession): void {
  const { runner } = session.host;
  const { uri } = session;
  const affinity = uri.fsPath;
  /** The last path, as far as it has come. */
  let kept: Kept | undefined;
  /** Its starts, by their number of steps, so that a plot is of the one that the page describes. */
  const starts = new Map<number, Kept>();

  /** A question that a newer path has overtaken needs no answer. */
  function current(): Kept {
    if (!kept) {
      throw new CancelledError();
    }
    return kept;
  }

  function keep(request: SolveRequest, solved: Solved): void {
    kept = solved.stored && { request, solved, path: solved.stored };
  }

  async function show({ outline }: Solved, { signal }: Supervision): Promise<ShownPath> {
    const { discoveries } = outline;
    const tradeoff =
      discoveries &&
      (await runner.run('pathPlot.tradeoff', { ...outline, discoveries }, { signal }));
    return { outline, tradeoff };
  }

  const send = session.view.serve<PathProtocol>({
    pathMethods: () => runner.run('path.methods', null),

    async pathSolve({ run, choices }, supervision) {
      kept = undefined;
      starts.clear();
      const request = { ...choices, store: true, cores: runner.size };
      // In order, and the whole path last. A failure among them is thrown there.
      let sending = Promise.resolve();
      const onPart = (start: Solved): void => {
        keep(request, start);
        starts.set(start.outline.steps.length, current());
        sending = sending.then(async () =>
          send('pathGrown', { run, piece: await show(start, supervision) }),
        );
        sending.catch(() => undefined);
      };
      const options = { ...supervision, onPart, affinity, priority: 'batch' } as const;
      const solved = await session.track('path', [choices.truth], () =>
        runner.run('path.solve', { ...request, inParts: true }, options),
      );
      keep(request, solved);
      await sending;
      return show(solved, supervision);
    },

    pathFigure({ validated, gamma, steps, ...looks }, supervision) {
      // The page has moved on from any shorter one, whose memory can then go.
      starts.forEach((_, length) => length < (steps ?? Infinity) && starts.delete(length));
      const { path, solved, validation } = (steps !== undefined && starts.get(steps)) || current();
      const request = { ...looks, path: withGamma(path, gamma), outline: solved.outline };
      const marked = validated ? { ...request, validation } : request;
      return runner.run('pathPlot.encodedCoefficients', marked, supervision);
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
        const cv = await runFolds(runner, threadsOf(runner), plan, options, FOLDS_TURN_MS);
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
      keep(request, solved);
      current().validation = validation;
      const longer = solved === before.solved ? undefined : await show(solved, supervision);
      return { ...validation, notices: [...plan.notices, ...validation.notices], figure, longer };
    },

    async pathFdr({ validated }, supervision) {
      const { request, solved, validation } = current();
      const result = { outline: solved.outline, validation: validated ? validation : undefined };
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
