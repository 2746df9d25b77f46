/**
 * A store's folder: a file that gives its version, and parts. Nothing in it is ever locked or
 * changed, and each file arrives by one rename, so any number of machines can write at once.
 */
import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { explaining, statOf } from '../../../export/files/disk';
import { Draft } from '../../../export/files/draft';
import { InputError } from '../../../model/core/errors';
import { listOf } from '../../../model/core/format';
import { isPartName, STORE_VERSION } from './part';

const MARKER = 'lasso-lens-store.json';
const SET_ASIDE = '.damaged';

/** Drafts of ours and of copying programs, and what file managers and git leave in any folder. */
const INCIDENTAL =
  /^(\.(lasso-lens-|part-|nfs|_|DS_Store|gitignore|gitkeep)|Thumbs\.db|desktop\.ini)/;

const markerSchema = z.object({ version: z.int().min(1) });

export function checkVersion(folder: string, version: number): void {
  if (version > STORE_VERSION) {
    throw new InputError(
      `The store ${folder} was written by a newer Lasso Lens: its version is ${version}, and this ` +
        `one reads ${STORE_VERSION}. Update Lasso Lens, or choose another folder.`,
      { code: 'store-too-new' },
    );
  }
}

async function checkMarker(folder: string): Promise<void> {
  const file = path.join(folder, MARKER);
  const marker = await fs
    .readFile(file, 'utf8')
    .then((text) => markerSchema.parse(JSON.parse(text.trim())))
    .catch(() => {
      throw new InputError(
        `${file} does not give the store's version. Delete that one file: no result is lost.`,
        { code: 'bad-store' },
      );
    });
  checkVersion(folder, marker.version);
}

async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await fs.readdir(folder)).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') {
      return [];
    }
    const cause = code === 'ENOTDIR' ? 'it is not a folder' : `it cannot be read (${code})`;
    throw new InputError(`${folder} cannot be a store: ${cause}.`, { code: 'bad-store' });
  }
}

/** The parts' files. A folder that is not there has none, and one of other things is refused. */
export async function listParts(folder: string): Promise<string[]> {
  const names = await namesIn(folder);
  const isOurs = (name: string): boolean => isPartName(path.basename(name, SET_ASIDE));
  // Parts give their version too, so a copy can be read before its marker has arrived.
  const others = names.filter((name) => !isOurs(name) && !INCIDENTAL.test(name));
  if (names.includes(MARKER)) {
    await checkMarker(folder);
  } else if (others.length > 0) {
    throw new InputError(
      `${folder} is not a store, and holds other things: ${listOf(others, 3)}. ` +
        'Choose a new or empty folder.',
      { code: 'not-a-store' },
    );
  }
  return names.filter(isPartName).map((name) => path.join(folder, name));
}

async function withDraft(
  file: string,
  content: Buffer | string,
  then: (draft: Draft) => Promise<void>,
): Promise<void> {
  const draft = new Draft(file);
  await explaining(`the store ${path.dirname(file)}`, async () => {
    await draft.write(content);
    await then(draft);
  }).finally(() => draft.discard());
}

/** Makes the store if it is new, and finds out before any work is done whether it can be written. */
export function prepareFolder(folder: string): Promise<void> {
  const file = path.join(folder, MARKER);
  const marker = `${JSON.stringify({ version: STORE_VERSION })}\n`;
  return withDraft(file, marker, async (draft) => {
    if (!(await statOf(file))) {
      await draft.publish();
    }
  });
}

export function addPart(folder: string, name: string, content: Buffer): Promise<void> {
  return withDraft(path.join(folder, name), content, (draft) => draft.publish());
}

/** So that it is reported once. Another process may have been first, or the store may be read-only. */
export async function setAside(file: string): Promise<void> {
  await fs.rename(file, file + SET_ASIDE).catch(() => undefined);
}
