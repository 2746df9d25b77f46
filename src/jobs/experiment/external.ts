/** Writes what a method that runs elsewhere needs: every draw's data, and a script to start from. */
import { mkdir, readdir, statfs } from 'node:fs/promises';
import path from 'node:path';
import type { ListedDraw, Listing } from '../../experiments/external/listing';
import type { Starter } from '../../experiments/external/starter';
import { existingPartOf, explaining, statOf } from '../../export/files/disk';
import { declareOutputs, type OutputOptions, type Written } from '../../export/outputs';
import { writeFiles, type WrittenFile } from '../../export/write';
import { InputError } from '../../model/core/errors';
import { countOf, formatNumber } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { Supervision } from '../../model/protocol/protocol';
import { mapBatches } from '../../runtime/batches';
import type { Runner } from '../runner';

const MOST_BYTES = 100e9;
/** A batch ends at whichever of these it reaches first. */
const BATCH = { draws: 20, entries: 200_000 };
/** What an entry of X takes on its way from a worker to the disk, and what all workers may take. */
const MEMORY = { perEntry: 100, inAll: 2e9 };

function sizeText(bytes: number): string {
  return bytes < 1e9 ? `${formatNumber(bytes / 1e6, 2)} MB` : `${formatNumber(bytes / 1e9, 3)} GB`;
}

/** "300 data sets (about 120 MB)". */
export function listingText({ draws, bytes }: Listing): string {
  return `${countOf(draws.length, 'data set')} (about ${sizeText(bytes)})`;
}

/** Refuses data that are past the limit, or that the disk has no room for. */
export async function checkRoom(listing: Listing, folder: string): Promise<void> {
  const { bavail, bsize } = await explaining(folder, async () =>
    statfs(await existingPartOf(path.resolve(folder))),
  );
  const free = bavail * bsize;
  if (listing.bytes > Math.min(MOST_BYTES, free)) {
    const limit =
      listing.bytes > MOST_BYTES
        ? `the limit is ${sizeText(MOST_BYTES)}`
        : `the disk has ${sizeText(free)} free`;
    throw new InputError(
      `There would be ${listingText(listing)}, and ${limit}. Use fewer "replicates" or settings, or a smaller design.`,
      { code: 'too-large' },
    );
  }
}

const entriesOf = ({ prepared }: ListedDraw): number => prepared.n * prepared.p;

function* batchesOf(draws: ListedDraw[]): Generator<ListedDraw[]> {
  for (let first = 0; first < draws.length;) {
    let [end, entries] = [first, 0];
    while (end < draws.length && end - first < BATCH.draws && entries < BATCH.entries) {
      entries += entriesOf(draws[end++]);
    }
    yield draws.slice(first, end);
    first = end;
  }
}

/** Such files may have been edited, or be another experiment's, so they are not ours to delete. */
async function unlistedNotices({ draws }: Listing, folder: string): Promise<Notice[]> {
  const listed = new Set(draws.flatMap(({ paths }) => Object.values(paths)));
  let count = 0;
  for (const part of ['x', 'y', 'beta']) {
    const names = await readdir(path.join(folder, part));
    count += names.filter((name) => name.endsWith('.csv') && !listed.has(`${part}/${name}`)).length;
  }
  const message =
    `${path.basename(folder)} also holds ${countOf(count, 'file')} of earlier data, which draws.csv ` +
    'does not list. To be rid of them, delete its folders x, y and beta, and write the data again.';
  return count > 0 ? [{ code: 'earlier-data', message }] : [];
}

/**
 * Each batch is written as it comes, and draws.csv last, so it never lists a file that is not there.
 * Only draws.csv is among the files that this gives.
 */
export async function writeDraws(
  runner: Runner,
  listing: Listing,
  folder: string,
  { onProgress, ...options }: OutputOptions & Supervision,
): Promise<Written> {
  const { draws } = listing;
  const { drawsCsv } = await import('../../reports/experiment/draws');
  const list = { path: path.join(folder, 'draws.csv'), text: drawsCsv };
  const saveList = await declareOutputs([list], options);

  const largest = draws.reduce((most, draw) => Math.max(most, entriesOf(draw)), 0);
  const fitting = Math.ceil(MEMORY.inAll / (MEMORY.perEntry * largest));
  // Writes take turns, so that Ctrl-C finds one to wind up.
  let writing: Promise<unknown> = Promise.resolve();
  await mapBatches(batchesOf(draws), {
    signal: options.signal,
    onProgress,
    workers: Math.min(runner.size, fitting),
    progress: {
      stage: `Writing ${listingText(listing)}`,
      total: draws.length,
      sizeOf: (batch) => batch.length,
    },
    async run(batch, supervision) {
      const made = await runner.run('experiment.drawFiles', batch, supervision);
      const files = made.map((file) => ({ ...file, path: path.join(folder, file.path) }));
      // A file's content follows from its name, so it needs no hash beside it to be known as ours.
      writing = writing.then(() => writeFiles(files, { ...options, sidecar: false }));
      await writing;
    },
    onResult: () => undefined,
  });
  const { files, notices } = await saveList(draws);
  return { files, notices: [...notices, ...(await unlistedNotices(listing, folder))] };
}

/** The script is the user's from then on, so one that is there is never replaced. */
export async function writeStarter({ path: file, text, results }: Starter): Promise<WrittenFile[]> {
  if (await statOf(file)) {
    throw new InputError(
      `${path.basename(file)} is there already, and is never replaced. Rename or delete it first.`,
      { code: 'output-exists', places: [{ file }] },
    );
  }
  // Otherwise the script would fail at its last line, with all its work done.
  await explaining(results, () => mkdir(path.dirname(results), { recursive: true }));
  return writeFiles([{ path: file, content: text }], { sidecar: false });
}
