/** Answers the Path tab. */
import { parse } from 'node:path';
import { crossValidate } from '../../jobs/path/cross-validate';
import type { Solved } from '../../jobs/path/solve';
import type { PathChoices, PathProtocol } from '../../model/dataset-protocol';
import { CancelledError } from '../../model/errors';
import type { StoredPath } from '../../model/stored-path';
import { saveText } from '../export/save';
import { showError } from '../errors';
import type { DatasetSession } from './session';

interface Kept extends Pick<Solved, 'outline' | 'variables'> {
  choices: PathChoices;
  path: StoredPath;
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

  session.view.serve<PathProtocol>({
    async pathSolve(choices, supervision) {
      kept = undefined;
      const options = { ...supervision, affinity, priority: 'batch' } as const;
      const { outline, variables, stored } = await session.track('path', [choices.truth], () =>
        runner.run('path.solve', { ...choices, store: true, cores: runner.size }, options),
      );
      kept = stored && { choices, outline, variables, path: stored };
      const { discoveries } = outline;
      const tradeoff =
        discoveries &&
        (await runner.run('path.tradeoffPlot', { outline, discoveries }, supervision));
      return { outline, tradeoff };
    },

    pathFigure({ standardized }, supervision) {
      const { path, outline } = current();
      return runner.run('path.coefficientPlot', { path, outline, standardized }, supervision);
    },

    async pathFit(position, supervision) {
      const request = { path: current().path, positions: [position] };
      return (await runner.run('path.fitsAt', request, supervision))[0];
    },

    async pathValidate(folds, supervision) {
      const { choices, path } = current();
      const validation = await session.track('folds', [folds.folds], () =>
        crossValidate(
          runner,
          () => runner,
          { ...choices, ...folds, path },
          { ...supervision, affinity },
        ),
      );
      return {
        ...validation,
        figure: await runner.run('path.validationPlot', validation.cv, supervision),
      };
    },

    pathSave: ({ position }) => save(session, current(), position).catch(showError),
  });
}

async function save(
  { host, uri, inputs }: DatasetSession,
  { path, variables }: Kept,
  position: number | undefined,
): Promise<void> {
  const fits =
    position === undefined
      ? path
      : await host.runner.run('path.fitsAt', { path, positions: [position] });
  const text = await host.runner.run('path.coefficientsCsv', { variables, fits });
  const name = `${parse(uri.fsPath).name}-${position === undefined ? 'path' : 'coefficients'}.csv`;
  await saveText(text, { name, near: uri, inputs });
}
