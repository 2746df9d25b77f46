/** The file system's part in writing safely. */
import { type BigIntStats, realpath } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { InputError } from '../../model/core/errors';

const READ_ONLY = 'it or its folder is read-only. Change the permissions, or choose another place';
const IN_USE = 'another program holds it open. Close it there, and try again';
const FULL = 'the disk is full. Free some space, and try again';
const NOT_A_FOLDER = 'part of its path is a file, not a folder. Choose another place';

const CAUSES = new Map([
  ['ENOSPC', FULL],
  ['EDQUOT', FULL],
  ['EFBIG', 'it is larger than a file may be there. Choose another place'],
  ['EACCES', READ_ONLY],
  ['EROFS', READ_ONLY],
  ['EPERM', `it is read-only, or ${IN_USE}`],
  ['EBUSY', IN_USE],
  ['ENOTDIR', NOT_A_FOLDER],
  ['EEXIST', NOT_A_FOLDER],
  ['ELOOP', 'its path has a loop of links. Choose another place'],
  ['ENOENT', 'its drive or folder is not there. Choose another place'],
  ['ENAMETOOLONG', 'its name is too long. Choose a shorter one'],
]);

/** How Windows refuses while a virus scanner, an indexer or a viewer has a file open. */
const BUSY = ['EPERM', 'EBUSY', 'EACCES'];
const PAUSES_MS = [10, 30, 100, 200, 400, 800];

function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'errno' in error
    ? (error as NodeJS.ErrnoException).code
    : undefined;
}

/** Does the work, and turns the system's refusal into a message about `name`. */
export async function explaining<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) {
      throw error;
    }
    const cause = CAUSES.get(code) ?? `the system refused (${code}). Choose another place`;
    throw new InputError(`Cannot write ${name}: ${cause}.`, { code: 'output-unwritable' });
  }
}

/** Tries for a second and a half, by which time most programs have let go of a file. */
export async function whileBusy<T>(attempt: () => Promise<T>): Promise<T> {
  for (const pause of PAUSES_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!BUSY.includes(codeOf(error) ?? '')) {
        throw error;
      }
    }
    await sleep(pause);
  }
  return attempt();
}

async function unlessMissing<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') {
      return undefined;
    }
    throw error;
  }
}

/** Where writing to a path would land, following links even to what does not exist yet. */
export async function destinationOf(file: string): Promise<string> {
  // This `realpath` is written in JavaScript. The native one fails on Windows' virtual drives.
  const existing = await unlessMissing(promisify(realpath)(file));
  if (existing !== undefined || path.dirname(file) === file) {
    return existing ?? file;
  }
  const folder = await destinationOf(path.dirname(file));
  const entry = path.join(folder, path.basename(file));
  const link = await unlessMissing(fs.readlink(entry));
  return link === undefined ? entry : destinationOf(path.resolve(folder, link));
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export function statOf(file: string): Promise<BigIntStats | undefined> {
  return unlessMissing(fs.stat(file, { bigint: true }));
}

/** The path itself if it exists, or else the nearest folder above it that does. */
export async function existingPartOf(file: string): Promise<string> {
  const folder = path.dirname(file);
  return folder === file || (await statOf(file)) ? file : existingPartOf(folder);
}

/** Some network drives number every file 0. */
async function numberOf(file: string): Promise<string | undefined> {
  const stats = await statOf(file);
  return stats && stats.ino !== 0n ? `${stats.dev}:${stats.ino}` : undefined;
}

/**
 * Keys that two paths share if they are one file: through a hard link, a second mount of a folder, or
 * names that Windows and macOS do not tell apart. Also those of the folders yet to be made for it.
 */
export async function identitiesOf(
  destination: string,
): Promise<{ file: string[]; newFolders: string[] }> {
  const folder = await existingPartOf(path.dirname(destination));
  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  const start = (await numberOf(folder)) ?? fold(folder);
  const names = path.relative(folder, destination).split(path.sep).map(fold);
  const steps = names.map((_, i) => [start, ...names.slice(0, i + 1)].join('/'));
  const number = await numberOf(destination);
  return {
    file: [...steps.slice(-1), ...(number ? [number] : [])],
    newFolders: steps.slice(0, -1),
  };
}

export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map(numberOf));
  if (a && b) {
    return a === b;
  }
  return path.relative(await destinationOf(first), await destinationOf(second)) === '';
}
