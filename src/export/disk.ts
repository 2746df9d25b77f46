/** The file system's part in writing safely. */
import { randomUUID } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../model/errors';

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
  ['ENAMETOOLONG', 'its name is too long. Choose a shorter one'],
]);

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
  const existing = await unlessMissing(fs.realpath(file));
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

/** Sees through hard links too. Some network drives number every file 0. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map(statOf));
  if (a && b && a.ino !== 0n) {
    return a.ino === b.ino && a.dev === b.dev;
  }
  return path.relative(await destinationOf(first), await destinationOf(second)) === '';
}

/** New content, whole on the disk beside its place, that one rename will put there. */
export class Draft {
  private readonly file: string;

  constructor(private readonly destination: string) {
    this.file = path.join(path.dirname(destination), `.lasso-lens-${randomUUID()}.tmp`);
  }

  async write(content: Buffer | string): Promise<void> {
    const old = await unlessMissing(fs.lstat(this.destination));
    const mode = old?.isFile() ? old.mode : undefined;
    await fs.mkdir(path.dirname(this.destination), { recursive: true });
    await fs.writeFile(this.file, content, { flag: 'wx', mode, flush: true });
  }

  publish(): Promise<void> {
    return fs.rename(this.file, this.destination);
  }

  /** Never fails, so that it cannot hide the error that it cleans up after. */
  discard(): Promise<void> {
    return fs.rm(this.file, { force: true }).catch(() => undefined);
  }
}
