/** From bytes in any encoding to UTF-8, a piece at a time. */
import { isAscii } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { InputError } from '../../../model/core/errors';
import { mention } from '../../../model/core/remedy';
import { fileError } from '../../file-error';
import { type ByteStream, openBytes } from '../bytes';

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/** The decoder passes over a name that it does not know, which would leave a typo unnoticed. */
function checkEncodingName(name: string): void {
  const resolve = (defaultEncoding: string): string =>
    getEncoding(new Uint8Array(), { userEncoding: name, defaultEncoding });
  if (resolve('utf-8') !== resolve('windows-1252') || resolve('utf-8') === 'replacement') {
    throw new InputError(
      `There is no encoding called "${name}". Try utf-8, windows-1252, utf-16le, shift_jis or gbk.`,
      { code: 'bad-encoding' },
    );
  }
}

export async function asUtf8(bytes: ByteStream, userEncoding = 'utf-8'): Promise<ByteStream> {
  checkEncodingName(userEncoding);
  const start = await bytes.peek(BYTE_ORDER_MARK.length);
  if (getEncoding(start, { userEncoding }) !== 'UTF-8') {
    const { DecodeStream } = await import('encoding-sniffer');
    return bytes.through(new DecodeStream({ userEncoding }));
  }
  bytes.skip(start.equals(BYTE_ORDER_MARK) ? start.length : 0);
  return bytes;
}

export async function* readText(file: string, encoding?: string): AsyncGenerator<string, void> {
  let bytes = await openBytes(file);
  try {
    bytes = await asUtf8(bytes, encoding);
    const decoder = new TextDecoder();
    for await (const piece of bytes.pieces(1 << 16)) {
      yield decoder.decode(piece, { stream: true });
    }
    yield decoder.decode();
  } finally {
    bytes.close();
  }
}

/** Refuses binary data, and bytes that are no characters. `line` is where `bytes` start. */
export function checkText(file: string, bytes: Buffer, line: number, newline: string): void {
  if (isAscii(bytes) && !bytes.includes(0)) {
    return;
  }
  const text = bytes.toString();
  const lineAt = (index: number): number => line + text.slice(0, index).split(newline).length - 1;
  const zero = text.indexOf('\0');
  if (zero >= 0) {
    throw fileError(
      file,
      'binary-file',
      'this is binary data, not text. Export the table as CSV, .xlsx, Parquet or .npy from the ' +
        `program that wrote it. For UTF-16 text, use ${mention('encoding', 'utf-16le')}.`,
      lineAt(zero),
    );
  }
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0) {
    throw fileError(
      file,
      'bad-encoding',
      'some bytes are not valid in the encoding, which is UTF-8 unless another is named. ' +
        `Save the file as UTF-8, or name its encoding, such as ${mention('encoding', 'windows-1252')}.`,
      lineAt(replaced),
      [{ option: 'encoding', value: 'windows-1252', label: 'Read as Windows-1252' }],
    );
  }
}
