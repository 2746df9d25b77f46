/** Finds the sound blocks in a store, and the parts that are damaged. */
import { stat } from 'node:fs/promises';
import { CancelledError, InputError } from '../../../model/core/errors';
import type { Supervision } from '../../../model/protocol/protocol';
import { checkVersion, listParts } from './folder';
import { type Block, checkBlocks, DamagedPart, readIndex } from './part';

interface KnownPart {
  /** The file's size and time when it was read. */
  stamp: string;
  blocks: Block[];
  checked: Set<Block>;
  isDamaged: boolean;
}

export interface Contents {
  /** Those that were wanted have been checked. */
  blocks: Block[];
  /** Files, none of whose blocks are used. */
  damaged: string[];
}

/** Remembers what it has read, so that to look again costs only what is new. */
export class Catalogue {
  private readonly known = new Map<string, KnownPart>();

  constructor(readonly folder: string) {}

  async look(
    isWanted: (block: Block) => boolean,
    { signal, onProgress }: Supervision = {},
  ): Promise<Contents> {
    const files = await listParts(this.folder);
    const sound: Block[][] = [];
    const damaged: string[] = [];
    for (const [at, file] of files.entries()) {
      if (signal?.aborted) {
        throw new CancelledError();
      }
      onProgress?.({ stage: 'Checking the store', fraction: at / files.length });
      const part = await this.examine(file, isWanted).catch((error) => unlessGone(file, error));
      if (part?.isDamaged) {
        damaged.push(file);
      } else if (part) {
        sound.push(part.blocks);
      }
    }
    return { blocks: sound.flat(), damaged };
  }

  private async examine(file: string, isWanted: (block: Block) => boolean): Promise<KnownPart> {
    const { size, mtimeMs } = await stat(file);
    const stamp = `${size} ${mtimeMs}`;
    const before = this.known.get(file);
    const part: KnownPart =
      before?.stamp === stamp
        ? before
        : { stamp, blocks: [], checked: new Set(), isDamaged: false };
    try {
      if (part !== before) {
        const { version, blocks } = await readIndex(file);
        checkVersion(this.folder, version);
        part.blocks = blocks;
      }
      const unchecked = part.blocks.filter((block) => !part.checked.has(block) && isWanted(block));
      if (unchecked.length > 0 && !part.isDamaged) {
        await checkBlocks(file, unchecked);
        unchecked.forEach((block) => part.checked.add(block));
      }
    } catch (error) {
      if (!(error instanceof DamagedPart)) {
        throw error;
      }
      part.isDamaged = true;
    }
    this.known.set(file, part);
    return part;
  }
}

/** Another process may have set a part aside since the folder was listed. */
function unlessGone(file: string, error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT' || error.code === 'ESTALE') {
    return undefined;
  }
  if (error.errno === undefined) {
    throw error;
  }
  throw new InputError(`${file} cannot be read (${error.code}). Mend that, or delete the file.`, {
    code: 'bad-store',
  });
}
