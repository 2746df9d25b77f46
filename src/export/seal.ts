/**
 * Tells whether we wrote a file and nobody has changed it since. Formats that have comments carry
 * their own hash, so that it goes wherever the file goes. Others get a hidden file beside them.
 */
import { createHash } from 'node:crypto';
import path from 'node:path';

const PREFIX = 'lasso-lens sha256:';
const HASH_LENGTH = 64;

/** What a renderer leaves in a comment, after all of the user's text, for `seal` to fill in. */
export const BLANK_SEAL = PREFIX + '0'.repeat(HASH_LENGTH);

/** Blind to line endings, which git may convert at checkout. */
export function fingerprint(content: Buffer): string {
  const text = content.toString('latin1').replaceAll('\r\n', '\n');
  return createHash('sha256').update(text, 'latin1').digest('hex');
}

/** A copy in which the last seal holds the hash of the content with that seal blank. */
export function seal(content: Uint8Array | string): Buffer {
  const copy = Buffer.from(content);
  const start = copy.lastIndexOf(PREFIX);
  copy.write(BLANK_SEAL, start);
  copy.write(fingerprint(copy), start + PREFIX.length);
  return copy;
}

export function isSealed(content: Buffer): boolean {
  const start = content.lastIndexOf(PREFIX);
  return start >= 0 && start + BLANK_SEAL.length <= content.length && seal(content).equals(content);
}

/** Where the seal of a file that cannot hold one is kept. */
export function sidecarPath(file: string): string {
  return path.join(path.dirname(file), `.${path.basename(file)}.lasso-lens`);
}

export function sidecarText(content: Buffer): string {
  return PREFIX + fingerprint(content);
}
