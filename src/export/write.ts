/** Writes files so that nothing of the user's is lost. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../model/errors';
import { listOf } from '../model/format';
import { destinationOf, Draft, explaining, isInside, isSameFile, statOf } from './disk';
import { fingerprint, isSealed, sidecarPath, sidecarText } from './seal';

export interface OutputFile {
  path: string;
  content: string | Uint8Array;
}

export interface WriteOptions {
  /** Files that were read. They are never replaced. */
  inputs?: readonly string[];
  /** The folder that every file must stay inside. */
  root?: string;
  /** Replace files that we did not write, or that somebody has changed. */
  force?: boolean;
  /** False leaves no hidden file beside a format that cannot carry its own hash. */
  sidecar?: boolean;
}

export interface WrittenFile {
  path: string;
  /** False when the file already had this content, and was left alone. */
  changed: boolean;
}

interface Target {
  /** As the caller gave it. */
  path: string;
  /** For messages. */
  name: string;
  destination: string;
  /** Absent when there is no such file, or it is too large to be one of ours. */
  old?: Buffer;
  foreign: boolean;
}

const LARGEST_OUTPUT = 256 * 2 ** 20;

/** The checks of `writeFiles` alone, to fail before a long computation. */
export async function checkTargets(paths: readonly string[], options: WriteOptions): Promise<void> {
  refuseForeign(await inspectAll(paths, options), options);
}

/**
 * Checks every file, then writes every one beside its place, and only then renames them into
 * place. So a refusal or a full disk leaves all of the old files as they were.
 */
export async function writeFiles(
  files: readonly OutputFile[],
  options: WriteOptions,
): Promise<WrittenFile[]> {
  const paths = files.map((file) => file.path);
  const plans = (await inspectAll(paths, options)).map((target, i) => {
    const content = Buffer.from(files[i].content);
    const changed = !target.old || fingerprint(target.old) !== fingerprint(content);
    return { ...target, content, changed };
  });
  refuseForeign(
    plans.filter((plan) => plan.changed),
    options,
  );

  const drafts: { name: string; draft: Draft }[] = [];
  const prepare = (name: string, destination: string, content: Buffer | string): Promise<void> => {
    const draft = new Draft(destination);
    drafts.push({ name, draft });
    return explaining(name, () => draft.write(content));
  };
  try {
    for (const { name, destination, content, changed, foreign } of plans) {
      if (changed) {
        await prepare(name, destination, content);
      }
      if ((changed || foreign) && options.sidecar !== false && !isSealed(content)) {
        await prepare(name, sidecarPath(destination), `${sidecarText(content)}\n`);
      }
    }
    for (const { name, draft } of drafts) {
      await explaining(name, () => draft.publish());
    }
  } finally {
    await Promise.all(drafts.map(({ draft }) => draft.discard()));
  }
  return plans.map((plan) => ({ path: plan.path, changed: plan.changed }));
}

function refuseForeign(targets: Target[], { force }: WriteOptions): void {
  const foreign = targets.filter((target) => target.foreign);
  if (foreign.length > 0 && !force) {
    const [was, has, it] = foreign.length === 1 ? ['was', 'has', 'it'] : ['were', 'have', 'them'];
    throw new InputError(
      `${listOf(foreign.map(({ name }) => name))} ${was} not written by Lasso Lens, or ${has} been ` +
        `changed since. Choose another name, or use --force to replace ${it}.`,
      { code: 'output-exists', places: foreign.map((target) => ({ file: target.path })) },
    );
  }
}

async function inspectAll(paths: readonly string[], options: WriteOptions): Promise<Target[]> {
  const targets: Target[] = [];
  for (const file of paths) {
    const base = options.root ?? process.cwd();
    const name = isInside(base, path.resolve(file)) ? path.relative(base, file) || file : file;
    const target = await explaining(name, () => inspect(file, name, options));
    // Windows and macOS take names that differ only in case for one file.
    const key = target.destination.toLowerCase();
    if (targets.some(({ destination }) => destination.toLowerCase() === key)) {
      throw new InputError(`Two outputs go to ${name}. Give each its own name.`);
    }
    targets.push(target);
  }
  return targets;
}

async function inspect(
  file: string,
  name: string,
  { root, inputs = [] }: WriteOptions,
): Promise<Target> {
  const destination = await destinationOf(path.resolve(file));
  if (root !== undefined && !isInside(await fs.realpath(root), destination)) {
    const how = isInside(root, path.resolve(file)) ? 'leads through a link to a place' : 'is';
    throw new InputError(`The output ${name} ${how} outside ${root}. Choose a place inside it.`, {
      code: 'output-outside',
    });
  }
  for (const input of inputs) {
    if (await isSameFile(destination, path.resolve(input))) {
      throw new InputError(`${name} is an input, so it is never replaced. Choose another name.`, {
        code: 'output-is-input',
      });
    }
  }

  const stats = await statOf(destination);
  if (!stats) {
    return { path: file, name, destination, foreign: false };
  }
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : 'not an ordinary file';
    throw new InputError(`Cannot write ${name}: it is ${kind}. Choose another name.`, {
      code: 'output-unwritable',
    });
  }
  // A rename would replace even a file that its owner has made read-only.
  await fs.access(destination, fs.constants.W_OK);
  const old = stats.size <= LARGEST_OUTPUT ? await fs.readFile(destination) : undefined;
  return { path: file, name, destination, old, foreign: !old || !(await isOurs(destination, old)) };
}

async function isOurs(file: string, content: Buffer): Promise<boolean> {
  if (isSealed(content)) {
    return true;
  }
  const sidecar = sidecarPath(file);
  const stats = await statOf(sidecar);
  const plausible = stats !== undefined && stats.isFile() && stats.size < 1000;
  return plausible && (await fs.readFile(sidecar, 'latin1')).trim() === sidecarText(content);
}
