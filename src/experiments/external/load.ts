/** Gives each setting the results of its external methods. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Cache } from '../../data/cache';
import { fileState } from '../../data/formats/bytes';
import { InputError } from '../../model/core/errors';
import type { Monitor } from '../../model/core/monitor';
import { NEEDS_RESULTS } from '../../model/experiment/external';
import { hashOf, methodIdentity } from '../run/identity';
import type { ExperimentPlan } from '../run/plan';
import type { PreparedSetting } from '../run/prepared-setting';
import { type ExperimentSource, locateKey } from '../spec/parse';
import { withKeys } from '../spec/remedies';
import { seriesId, seriesOf } from './draws';
import { type Matched, matchResults } from './match';
import type { ExternalOptions } from './method';
import { readResultRows } from './rows';

/** The preview plans again at every pause in typing, and a file may have millions of rows. */
const matched = new Cache<Matched>(({ results }) =>
  [...results.values()].reduce((sum, { columns }) => sum + columns.length, 0),
);

/** One method, in one setting, that takes its results from a file. */
interface Use {
  prepared: PreparedSetting;
  position: number;
  method: ExternalOptions;
}

function usesByFile(settings: PreparedSetting[]): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const prepared of settings) {
    prepared.setting.methods.forEach((method, position) => {
      if (method.name === 'external') {
        const use = { prepared, position, method };
        uses.set(method.path, [...(uses.get(method.path) ?? []), use]);
      }
    });
  }
  return uses;
}

function numberingOf(file: string, uses: Use[]): number | undefined {
  const [stated, other] = new Set(uses.flatMap(({ method }) => method.numberedFrom ?? []));
  if (other !== undefined) {
    throw new InputError(`${basename(file)} is given "numberedFrom" both 0 and 1. Keep one.`);
  }
  return stated;
}

async function loadFile(
  file: string,
  uses: Use[],
  allSeries: string[],
  monitor: Monitor,
): Promise<Matched> {
  if (!existsSync(file)) {
    throw new InputError(
      `${basename(file)} does not exist yet. Write the data, run your method on them, and save its results there.`,
      { code: NEEDS_RESULTS.noFile },
    );
  }
  const wanted = seriesOf(uses.map(({ prepared }) => prepared));
  const skipsAll = uses.some(({ method }) => method.skipOtherDraws);
  const numberedFrom = numberingOf(file, uses);
  const maySkip = (series: string): boolean => skipsAll || allSeries.includes(series);
  const sizes = [...wanted].map(([series, { setting }]) => [series, setting.replicates]);
  const { stamp } = await fileState(file);
  const key = JSON.stringify([file, stamp, sizes, skipsAll || allSeries, numberedFrom]);
  return matched.get(key, async () =>
    matchResults(await readResultRows(file, monitor), { wanted, maySkip, numberedFrom }, monitor),
  );
}

/** The error also points at the key that names the file. */
function placed(
  error: InputError,
  source: ExperimentSource,
  { prepared, position }: Use,
): InputError {
  const { place } = locateKey(source, prepared.setting, ['methods', position, 'path']);
  // The reader's remedies are keys of a design, which a method does not take.
  const { message } = withKeys({ code: error.code, message: error.message });
  return new InputError(message, { code: error.code, places: [...error.places, place] });
}

/** Sets `external` in the plan's settings, and gives a plan whose key covers those results. */
export async function withExternalResults(
  plan: ExperimentPlan,
  source: ExperimentSource,
  monitor: Monitor,
): Promise<ExperimentPlan> {
  const settings = plan.preparedSettings;
  const files = usesByFile(settings);
  if (files.size === 0) {
    return plan;
  }
  const allSeries = [...seriesOf(settings).keys()];
  const notices = [...plan.notices];
  for (const [file, uses] of files) {
    const found = await loadFile(file, uses, allSeries, monitor).catch((error: unknown) => {
      throw error instanceof InputError ? placed(error, source, uses[0]) : error;
    });
    for (const { prepared } of uses) {
      prepared.external = { ...prepared.external, [file]: found.results.get(seriesId(prepared)) };
    }
    notices.push(...found.notices);
  }
  const methods = settings.map((prepared) =>
    prepared.setting.methods.map((method) => methodIdentity(prepared, method)),
  );
  const inputs = [...plan.inputs, ...files.keys()];
  return { ...plan, key: hashOf([plan.key, methods]), inputs, notices };
}
