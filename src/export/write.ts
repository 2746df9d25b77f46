/** Writes files so that nothing of the user's is lost. */
import { CancelledError, InputError } from '../model/core/errors';
import { listOf } from '../model/core/format';
import { explaining } from './files/disk';
import { Draft } from './files/draft';
import { fingerprint, isSealed, sidecarPath, sidecarText } from './files/seal';
import { holdingSignals } from './files/signals';
import {
  type InspectedTarget,
  inspectTargets,
  nameOf,
  settleForeign,
  type Target,
  type TargetOptions,
} from './files/targets';

export { checkTargets, type Target } from './files/targets';

export interface OutputFile extends Target {
  content: string | Uint8Array;
}

export interface WriteOptions extends TargetOptions {
  signal?: AbortSignal;
  /** False leaves no hidden file beside a format that cannot carry its own hash. */
  sidecar?: boolean;
}

export interface WrittenFile {
  path: string;
  /** False when the file already had this content, and was left alone. */
  changed: boolean;
}

/** Some files of a set were not written. The message names both those and the ones that are new. */
export class IncompleteWrite extends InputError {
  constructor(
    readonly reason: Error,
    targets: readonly Target[],
    /** The files that are up to date. */
    readonly files: WrittenFile[],
  ) {
    const outcomeOf = (target: Target): WrittenFile | undefined =>
      files.find((file) => file.path === target.path);
    const fresh = targets.filter((target) => outcomeOf(target)?.changed);
    const stale = targets.filter((target) => !outcomeOf(target));
    const list = (some: readonly Target[]): string => listOf(some.map(nameOf), 20);
    const state =
      fresh.length > 0
        ? ` These files no longer match each other. New: ${list(fresh)}. Not written: ${list(stale)}.`
        : ' No file was changed.';
    super(
      reason.message + (targets.length > 1 ? state : ''),
      reason instanceof InputError ? reason : {},
    );
  }
}

interface PendingFile extends InspectedTarget {
  content: Buffer;
  changed: boolean;
}

/** One rename on the way to a new file. */
interface Replacement {
  draft: Draft;
  content: Buffer | string;
  /** The file itself, and not its hash. */
  isMain?: boolean;
}

/**
 * Checks every file, then writes every one beside its place, and only then renames them into
 * place. So a refusal, a full disk or Ctrl-C leaves all of the old files as they were.
 */
export async function writeFiles(
  files: readonly OutputFile[],
  options: WriteOptions,
): Promise<WrittenFile[]> {
  const pending = (await inspectTargets(files, options)).map((target, i): PendingFile => {
    const content = Buffer.from(files[i].content);
    const changed = !target.old || fingerprint(target.old) !== fingerprint(content);
    return { ...target, content, changed };
  });
  await settleForeign(
    pending.filter((file) => file.changed),
    options,
  );

  const replacements = pending.map((file) => replacementsFor(file, options));
  return holdingSignals(async (interrupted) => {
    try {
      for (const [i, { name }] of pending.entries()) {
        for (const { draft, content } of replacements[i]) {
          await explaining(name, () => draft.write(content));
          if (interrupted() || options.signal?.aborted) {
            throw new CancelledError();
          }
        }
      }
      return await publishAll(pending, replacements);
    } finally {
      await Promise.all(replacements.flat().map(({ draft }) => draft.discard()));
    }
  });
}

/**
 * A file and the hash beside it cannot change in one step. So the hash first vouches for both the
 * old content and the new, and the file is ours at whatever moment the process dies.
 */
function replacementsFor(file: PendingFile, { sidecar = true }: WriteOptions): Replacement[] {
  const { destination, content, origin, old, oldOrigin, changed, foreign } = file;
  const main = changed ? [{ draft: new Draft(destination), content, isMain: true }] : [];
  if (!sidecar || isSealed(content) || !(changed || foreign || origin !== oldOrigin)) {
    return main;
  }
  const hashOf = (...versions: Parameters<typeof sidecarText>[0]): Replacement => ({
    draft: new Draft(sidecarPath(destination)),
    content: sidecarText(versions),
  });
  const fresh = { content, origin };
  return old && !foreign && changed
    ? [hashOf({ content: old, origin: oldOrigin }, fresh), ...main, hashOf(fresh)]
    : [hashOf(fresh), ...main];
}

/** A file that another program holds does not keep the others old. */
async function publishAll(
  pending: PendingFile[],
  replacements: Replacement[][],
): Promise<WrittenFile[]> {
  const written: WrittenFile[] = [];
  let failure: Error | undefined;
  for (const [i, { path, name, changed }] of pending.entries()) {
    let upToDate = !changed;
    try {
      for (const { draft, isMain = false } of replacements[i]) {
        await explaining(name, () => draft.publish());
        upToDate ||= isMain;
      }
    } catch (error) {
      // Once the file is in place, its hash is too: only the tidying of the old hash has failed.
      failure ??= upToDate ? undefined : (error as Error);
    }
    if (upToDate) {
      written.push({ path, changed });
    }
  }
  if (failure) {
    throw new IncompleteWrite(failure, pending, written);
  }
  return written;
}
