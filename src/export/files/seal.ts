/**
 * Tells whether we wrote a file and nobody has changed it since. Formats that have comments carry
 * their own hash, so that it goes wherever the file goes. Others get a hidden file beside them.
 */
import { createHash } from 'node:crypto';
import path from 'node:path';

const PREFIX = 'lasso-lens sha256:';
const HASH_LENGTH = 64;

const BLANK_SEAL = PREFIX + '0'.repeat(HASH_LENGTH);

/** A seal may come straight after an origin: a hash of what the file was made from. */
const ORIGIN_PREFIX = 'lasso-lens origin:';
const ORIGIN_AT_END = new RegExp(`${ORIGIN_PREFIX}(\\w+) $`);

function originText(origin: string | undefined): string {
  return origin === undefined ? '' : `${ORIGIN_PREFIX}${origin} `;
}

/** What a renderer leaves in a comment, after all of the user's text, for `seal` to fill in. */
export function blankSeal(origin?: string): string {
  return originText(origin) + BLANK_SEAL;
}

/** The origin before the last seal in `text`, or before the seal of `content` in a sidecar's text. */
export function originIn(text: string, content?: Buffer): string | undefined {
  const end = text.lastIndexOf(PREFIX + (content ? fingerprint(content) : ''));
  const start = Math.max(0, end - ORIGIN_PREFIX.length - HASH_LENGTH - 1);
  return ORIGIN_AT_END.exec(text.slice(start, end))?.[1];
}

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

/** A line for each version of the file that is ours. */
export function sidecarText(versions: { content: Buffer; origin?: string }[]): string {
  return versions
    .map(({ content, origin }) => `${originText(origin)}${PREFIX}${fingerprint(content)}\n`)
    .join('');
}

export function sidecarVouchesFor(text: string, content: Buffer): boolean {
  return text.includes(PREFIX + fingerprint(content));
}
