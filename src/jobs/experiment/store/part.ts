/**
 * A part: one file of a store, which never changes once it is written. It is a released format.
 *
 *     4 bytes    the length of the index
 *     32 bytes   the SHA-256 of the index
 *     the index  JSON: the store's version, and an entry for each block
 *     the blocks each a list of outcomes, packed and then deflated
 */
import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import * as z from 'zod';
import type { Outcome } from '../../../experiments/run/walk';
import { askedSchema, canBeNarrowed } from './asked';
import { pack, unpack } from './packing';

export const STORE_VERSION = 1;

const LENGTH_BYTES = 4;
const PREFIX_BYTES = LENGTH_BYTES + 32;

const entrySchema = z.object({
  /** Which method on which data, and what was asked of its paths: see keys.ts. */
  subject: z.string(),
  asked: z.string(),
  /** What was asked, if the outcomes can serve a file that asks less and this release knows how. */
  questions: askedSchema.optional().catch(undefined),
  /** Consecutive replicates, counted from 0. */
  first: z.int().min(0),
  count: z.int().min(1),
  bytes: z.int().min(0),
  sha256: z.string(),
});
const versionSchema = z.object({ version: z.int() });
const indexSchema = z.object({ blocks: z.array(entrySchema) });

type Entry = z.output<typeof entrySchema>;

/** Where to find one method's outcomes on some consecutive replicates. */
export interface Block extends Entry {
  file: string;
  offset: number;
}

export type NewBlock = Pick<Entry, 'subject' | 'asked' | 'questions' | 'first'> & {
  outcomes: Outcome[];
};

/** The file is not as it was written. */
export class DamagedPart extends Error {}

function sha256(bytes: Buffer): Buffer {
  return createHash('sha256').update(bytes).digest();
}

/** A part is named after its contents, so two writers can share a name only by writing the same. */
export async function encodePart(blocks: NewBlock[]): Promise<{ name: string; content: Buffer }> {
  const bodies: Buffer[] = [];
  const entries: Entry[] = [];
  for (const { outcomes, ...filed } of blocks) {
    const body = await promisify(deflateRaw)(pack(outcomes), { level: 3 });
    const checks = { bytes: body.length, sha256: sha256(body).toString('hex') };
    bodies.push(body);
    const questions = outcomes.every(canBeNarrowed) ? filed.questions : undefined;
    entries.push({ ...filed, questions, count: outcomes.length, ...checks });
  }
  const index = Buffer.from(JSON.stringify({ version: STORE_VERSION, blocks: entries }));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(index.length);
  const digest = sha256(index);
  return {
    name: `part-${digest.toString('hex', 0, 16)}.bin`,
    content: Buffer.concat([length, digest, index, ...bodies]),
  };
}

export function isPartName(name: string): boolean {
  return /^part-[0-9a-f]{32}\.bin$/.test(name);
}

async function reading<T>(file: string, read: (handle: FileHandle) => Promise<T>): Promise<T> {
  const handle = await open(file);
  return read(handle).finally(() => handle.close());
}

async function bytesAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) {
    throw new DamagedPart();
  }
  return buffer;
}

/** A part of another version gives no blocks. */
export function readIndex(file: string): Promise<{ version: number; blocks: Block[] }> {
  return reading(file, async (handle) => {
    const { size } = await handle.stat();
    const prefix = await bytesAt(handle, 0, PREFIX_BYTES);
    let offset = PREFIX_BYTES + prefix.readUInt32LE();
    const text = offset <= size && (await bytesAt(handle, PREFIX_BYTES, offset - PREFIX_BYTES));
    if (!text || !sha256(text).equals(prefix.subarray(LENGTH_BYTES))) {
      throw new DamagedPart();
    }
    const index: unknown = JSON.parse(text.toString());
    const { version } = versionSchema.parse(index);
    if (version !== STORE_VERSION) {
      return { version, blocks: [] };
    }
    const blocks = indexSchema.parse(index).blocks.map((entry) => {
      offset += entry.bytes;
      return { ...entry, file, offset: offset - entry.bytes };
    });
    if (offset !== size) {
      throw new DamagedPart();
    }
    return { version, blocks };
  });
}

async function checkedBody(handle: FileHandle, block: Block): Promise<Buffer> {
  const body = await bytesAt(handle, block.offset, block.bytes);
  if (sha256(body).toString('hex') !== block.sha256) {
    throw new DamagedPart();
  }
  return body;
}

/** Throws unless these blocks of one file are as they were written. */
export function checkBlocks(file: string, blocks: Block[]): Promise<void> {
  return reading(file, async (handle) => {
    for (const block of blocks) {
      await checkedBody(handle, block);
    }
  });
}

export async function readBlock(block: Block): Promise<Outcome[]> {
  const body = await reading(block.file, (handle) => checkedBody(handle, block));
  return unpack(await promisify(inflateRaw)(body, { chunkSize: 2 ** 18 })) as Outcome[];
}
