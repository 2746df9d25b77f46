/** `run --data-out` with `all`: the data of many replicates, and no simulation of any method. */
import path from 'node:path';
import { listDraws } from '../experiments/external/listing';
import { dataFolderOf } from '../experiments/external/starter';
import type { ExperimentSource } from '../experiments/spec/parse';
import { render } from '../export/render';
import { checkRoom, listingText, writeDraws } from '../jobs/experiment/external';
import { InputError } from '../model/core/errors';
import { needsResults } from '../model/experiment/external';
import type { Answer, Invocation } from './command';
import type { FileOptions } from './experiment-files';
import { flagOf } from './terms';

/** Below this many bytes, starting workers takes longer than they save. */
const WORTH_WORKERS_BYTES = 50e6;

/** The flags that bear on writing data. Any other asks for something that only a run gives. */
const OWN_OPTIONS = ['dataOut', 'setting', 'replicate', 'force', 'workers', 'outputs'];

/** As a shell takes it, from the working directory. */
function typed(file: string): string {
  const relative = path.relative('.', file).replace(/^-/, './-');
  return /^[\w./\\-]+$/.test(relative) ? relative : `'${relative.replaceAll("'", "'\\''")}'`;
}

export function allDataCommand(file: string): string {
  return `lasso-lens run ${typed(file)} --data-out ${typed(dataFolderOf(file))} --setting all --replicate all`;
}

/** Adds the commands to an error that says to write the data and run a method on them. */
export function withWayOn(error: unknown, { file }: ExperimentSource): unknown {
  if (!(error instanceof InputError) || !needsResults(error.code) || file === undefined) {
    return error;
  }
  const commands = [
    `To write the data: ${allDataCommand(file)}`,
    `For a script to start from: lasso-lens starter ${typed(file)}`,
  ];
  return new InputError([error.message, ...commands].join('\n'), error);
}

export function asksForAllData({ dataOut, setting, replicate }: FileOptions): boolean {
  return dataOut !== undefined && (setting === 'all' || replicate === 'all');
}

export async function allDataAnswer(
  source: ExperimentSource,
  { options, runner, pool, onProgress }: Invocation<FileOptions & { workers?: number }>,
): Promise<Answer> {
  const [stray] = Object.entries(options).flatMap(([key, value]) =>
    value === undefined || value === false || OWN_OPTIONS.includes(key) ? [] : [flagOf(key)],
  );
  if (stray !== undefined) {
    throw new InputError(
      `With "all", --data-out writes data and runs nothing. Leave out ${stray}.`,
    );
  }
  const { dataOut = '', setting = 1, replicate = 1, workers, force } = options;
  const plan = await runner.run('experiment.planData', source, { onProgress });
  const listing = listDraws(plan.preparedSettings, { setting, replicate });
  await checkRoom(listing, dataOut);

  const alone = workers === undefined ? listing.bytes < WORTH_WORKERS_BYTES : workers === 1;
  const inputs = [source.file, ...plan.inputs];
  const written = await writeDraws(alone ? runner : pool(workers), listing, dataOut, {
    render,
    inputs,
    force,
    onProgress,
  });
  return {
    json: { draws: listing.draws.length, estimatedBytes: listing.bytes },
    text: () => `${dataOut} holds ${listingText(listing)}.`,
    notices: [...plan.notices, ...listing.notices],
    written,
  };
}
