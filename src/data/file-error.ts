import { basename } from 'node:path';
import { InputError, type Place } from '../model/core/errors';
import type { Remedy } from '../model/core/remedy';
import { lineName } from '../model/data/file-kinds';

/** An error whose message starts with the file's name, and with the line if one is given. */
export function fileError(
  file: string,
  code: string,
  message: string,
  line?: number,
  remedies?: Remedy[],
): InputError {
  const where = line === undefined ? basename(file) : `${basename(file)}, ${lineName(file, line)}`;
  return new InputError(`${where}: ${message}`, { code, places: [{ file, line }], remedies });
}

/** An error about cells of one variable. Its message starts with the place of the first. */
export function cellError(
  places: Place[],
  name: string,
  code: string,
  message: string,
  remedies?: Remedy[],
): InputError {
  const [{ file, line, column }] = places;
  const where = `${basename(file)}, ${lineName(file, line)}, column ${column} (${name})`;
  return new InputError(`${where}: ${message}`, { code, places, remedies });
}
