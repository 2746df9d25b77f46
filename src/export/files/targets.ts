/** Whether files may be written: what is in their place, and whether two of them are one. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../model/core/errors';
import { listOf } from '../../model/core/format';
import {
  destinationOf,
  existingPartOf,
  explaining,
  identitiesOf,
  isInside,
  isSameFile,
  statOf,
  whileBusy,
} from './disk';
import { Draft } from './draft';
import { isSealed, originIn, sidecarPath, sidecarVouchesFor } from './seal';

export interface Target {
  path: string;
  /** The usual suffix of what it will hold, such as `csv`. Another format's suffix is refused. */
  format?: string;
  /** The folder that it must stay inside. */
  root?: string;
  /** The user has agreed to replace it, as in a save dialog. */
  chosen?: boolean;
  /** A hash of what it is made from, which is recorded with its seal. */
  origin?: string;
}

export interface TargetOptions {
  /** Files that were read. They are never replaced. */
  inputs?: readonly (string | undefined)[];
  /** Replace files that we did not write, or that somebody has changed. */
  force?: boolean;
  /** Asks the user about such files when they are about to be replaced, in place of a refusal. */
  confirm?(names: string[]): Promise<void>;
}

export interface InspectedTarget extends Target {
  /** For messages. */
  name: string;
  /** Where the path leads, through any links. */
  destination: string;
  /** Absent when there is no such file, or it is too large to be one of ours. */
  old?: Buffer;
  /** A file is there that we did not write, or that somebody has changed. */
  foreign: boolean;
  /** What the file there records that it was made from. */
  oldOrigin?: string;
}

type Occupant = Pick<InspectedTarget, 'old' | 'foreign' | 'oldOrigin'>;

const LARGEST_OUTPUT = 256 * 2 ** 20;
const LARGEST_SIDECAR = 1000;

/** Suffixes by which programs pick a reader. Others, such as .txt or .dat, promise nothing. */
const FORMAT_SUFFIX =
  /\.(csv|tsv|json|md|html|tex|pdf|svg|png|eps|xlsx?|ods|docx?|parquet|feather|npy|rds|rdata|mat|gz|zip)$/i;

/** Refuses before a long computation whatever would stop the files from being written after it. */
export async function checkTargets(
  targets: readonly Target[],
  options: TargetOptions,
): Promise<void> {
  const inspected = await inspectTargets(targets, options);
  if (!options.confirm) {
    await settleForeign(inspected, options);
  }
  for (const target of inspected) {
    await explaining(target.name, () => tryWriting(target.destination));
  }
}

/** Permissions do not tell what a network drive allows, nor what Windows has locked. */
async function tryWriting(destination: string): Promise<void> {
  const existing = await existingPartOf(destination);
  if (existing === destination) {
    await whileBusy(async () => (await fs.open(destination, 'r+')).close());
  }
  const folder = existing === destination ? path.dirname(destination) : existing;
  const probe = new Draft(path.join(folder, path.basename(sidecarPath(destination))));
  await probe.write('\n').finally(() => probe.discard());
}

/** Returns if the foreign files among these may be replaced. */
export async function settleForeign(
  targets: InspectedTarget[],
  { force, confirm }: TargetOptions,
): Promise<void> {
  const foreign = targets.filter((target) => target.foreign && !target.chosen);
  const names = foreign.map(({ name }) => name);
  if (force || foreign.length === 0) {
    return;
  }
  if (confirm) {
    return confirm(names);
  }
  const [was, has, it] = foreign.length === 1 ? ['was', 'has', 'it'] : ['were', 'have', 'them'];
  throw new InputError(
    `${listOf(names)} ${was} not written by Lasso Lens, or ${has} been changed since. Choose another name.`,
    {
      code: 'output-exists',
      places: foreign.map((target) => ({ file: target.path })),
      remedies: [{ option: 'force', value: true, label: `Replace ${it}` }],
    },
  );
}

/** The results are parallel to `targets`. */
export async function inspectTargets(
  targets: readonly Target[],
  options: TargetOptions,
): Promise<InspectedTarget[]> {
  const inspected: InspectedTarget[] = [];
  const claims = new Claims();
  for (const target of targets) {
    const name = nameOf(target);
    requireSuffix(target, name);
    await explaining(name, async () => {
      const destination = await destinationOf(path.resolve(target.path));
      await requirePlace(target, name, destination, options);
      claims.add(name, await identitiesOf(destination));
      inspected.push({ ...target, name, destination, ...(await occupantOf(destination, name)) });
    });
  }
  return inspected;
}

/** The places that a set of outputs has taken, each with the name of its output. */
class Claims {
  private readonly files = new Map<string, string>();
  private readonly folders = new Map<string, string>();

  add(name: string, { file, newFolders }: { file: string[]; newFolders: string[] }): void {
    const rivals = [
      ...[...file, ...newFolders].map((identity) => this.files.get(identity)),
      ...file.map((identity) => this.folders.get(identity)),
    ];
    const rival = rivals.find((other) => other !== undefined);
    if (rival !== undefined) {
      const clash = rival === name ? name : `one place: ${rival} and ${name}`;
      const caseOnly = rival !== name && rival.toLowerCase() === name.toLowerCase();
      const reason = caseOnly ? ' Windows and macOS ignore letter case.' : '';
      throw new InputError(`Two outputs go to ${clash}.${reason} Give each its own file.`, {
        code: 'output-twice',
      });
    }
    file.forEach((identity) => this.files.set(identity, name));
    newFolders.forEach((identity) => this.folders.set(identity, name));
  }
}

export function nameOf({ path: file, root = process.cwd() }: Target): string {
  return (isInside(root, path.resolve(file)) && path.relative(root, file)) || file;
}

function requireSuffix({ path: file, format }: Target, name: string): void {
  const suffix = FORMAT_SUFFIX.exec(file)?.[1].toLowerCase();
  if (format && suffix && suffix !== format) {
    throw new InputError(
      `${name} would hold ${format.toUpperCase()}, which its suffix denies. End the name in .${format}.`,
      { code: 'output-suffix' },
    );
  }
}

async function requirePlace(
  { path: file, root }: Target,
  name: string,
  destination: string,
  { inputs = [] }: TargetOptions,
): Promise<void> {
  if (root !== undefined && !isInside(await destinationOf(root), destination)) {
    const how = isInside(root, path.resolve(file)) ? 'leads through a link to a place' : 'is';
    throw new InputError(`The output ${name} ${how} outside ${root}. Choose a place inside it.`, {
      code: 'output-outside',
    });
  }
  for (const input of inputs) {
    if (input !== undefined && (await isSameFile(destination, path.resolve(input)))) {
      throw new InputError(`${name} is an input, so it is never replaced. Choose another name.`, {
        code: 'output-is-input',
      });
    }
  }
}

async function occupantOf(file: string, name: string): Promise<Occupant> {
  const stats = await statOf(file);
  if (!stats) {
    return { foreign: false };
  }
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : 'not an ordinary file';
    throw new InputError(`Cannot write ${name}: it is ${kind}. Choose another name.`, {
      code: 'output-unwritable',
    });
  }
  // A rename would replace even a file that its owner has made read-only.
  await fs.access(file, fs.constants.W_OK);
  return (await readOccupant(file)) ?? { foreign: false };
}

/** Whose a file is, and what it was made from. Undefined if there is none. It needs no right to write. */
export async function readOccupant(file: string): Promise<Occupant | undefined> {
  const stats = await statOf(file);
  if (!stats) {
    return undefined;
  }
  if (!stats.isFile() || stats.size > LARGEST_OUTPUT) {
    return { foreign: true };
  }
  const old = await whileBusy(() => fs.readFile(file));
  if (isSealed(old)) {
    return { old, foreign: false, oldOrigin: originIn(old.toString('latin1')) };
  }
  const sidecar = await readSidecar(file);
  return sidecarVouchesFor(sidecar, old)
    ? { old, foreign: false, oldOrigin: originIn(sidecar, old) }
    : { old, foreign: true };
}

async function readSidecar(file: string): Promise<string> {
  const sidecar = sidecarPath(file);
  const stats = await statOf(sidecar);
  const plausible = stats !== undefined && stats.isFile() && stats.size < LARGEST_SIDECAR;
  return plausible ? fs.readFile(sidecar, 'latin1') : '';
}
