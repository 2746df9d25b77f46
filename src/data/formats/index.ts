/** Tells a file's format from its first bytes, whatever it is called. */
import { mention } from '../../model/core/remedy';
import { FILE_FORMATS, type FormatId, formatOf } from '../../model/data/file-kinds';
import { fileError } from '../file-error';
import { closingOnError, openBytes } from './bytes';
import { refuseForeign, SIGNATURE_BYTES } from './foreign';
import type { Format, OpenFile, OpenOptions } from './format';
import * as text from './text';

const READERS: Record<FormatId, () => Format | Promise<Format>> = {
  text: () => text,
  xlsx: () => import('./binary/xlsx'),
  parquet: () => import('./binary/parquet'),
  npy: () => import('./binary/npy'),
};

export async function openFile(file: string, options: OpenOptions): Promise<OpenFile> {
  const bytes = await openBytes(file);
  return closingOnError(bytes, async () => {
    const start = (await bytes.peek(SIGNATURE_BYTES)).toString('latin1');
    const format = formatOf(start);
    const { name, idleOptions } = FILE_FORMATS[format];
    if (format === 'text') {
      refuseForeign(file, start);
    }
    const idle = idleOptions.find((key) => options[key] !== undefined && options[key] !== 0);
    if (idle !== undefined) {
      const option = idle === 'sheet' ? (options.sheetOption ?? idle) : idle;
      const message = `this is ${name}, to which ${mention(option)} does not apply. Leave that out.`;
      throw fileError(file, 'idle-option', message);
    }
    return (await READERS[format]()).open(bytes, options);
  });
}
