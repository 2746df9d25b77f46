/** Tells a file's format from its first bytes, whatever it is called. */
import { mention } from '../../model/core/remedy';
import type { Origin } from '../../model/data/dataset';
import { IDLE_OPTIONS } from '../../model/data/file-kinds';
import { fileError } from '../file-error';
import { closingOnError, openBytes } from './bytes';
import { refuseForeign, SIGNATURE_BYTES } from './foreign';
import type { Format, OpenFile, OpenOptions } from './format';
import * as text from './text';

interface KnownFormat {
  id: Origin['format'];
  name: string;
  /** Tested on the first bytes, as Latin-1. */
  signature: RegExp;
  load(): Format | Promise<Format>;
}

/* eslint-disable no-control-regex -- signatures are bytes */
const FORMATS: KnownFormat[] = [
  {
    id: 'xlsx',
    name: 'a workbook',
    signature: /^PK\x03\x04/,
    load: () => import('./binary/xlsx'),
  },
  {
    id: 'parquet',
    name: 'a Parquet file',
    signature: /^PAR1[\0-\x08\x15-\x1f]/,
    load: () => import('./binary/parquet'),
  },
  {
    id: 'npy',
    name: 'a NumPy array',
    signature: /^\x93NUMPY/,
    load: () => import('./binary/npy'),
  },
];
/* eslint-enable no-control-regex */

const TEXT: KnownFormat = { id: 'text', name: 'text', signature: /^/, load: () => text };

export async function openFile(file: string, options: OpenOptions): Promise<OpenFile> {
  const bytes = await openBytes(file);
  return closingOnError(bytes, async () => {
    const start = (await bytes.peek(SIGNATURE_BYTES)).toString('latin1');
    const format = FORMATS.find(({ signature }) => signature.test(start)) ?? TEXT;
    if (format === TEXT) {
      refuseForeign(file, start);
    }
    const idle = IDLE_OPTIONS[format.id].find(
      (key) => options[key] !== undefined && options[key] !== 0,
    );
    if (idle !== undefined) {
      const option = idle === 'sheet' ? (options.sheetOption ?? idle) : idle;
      const message = `this is ${format.name}, to which ${mention(option)} does not apply. Leave that out.`;
      throw fileError(file, 'idle-option', message);
    }
    return (await format.load()).open(bytes, options);
  });
}
