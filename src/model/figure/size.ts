import { InputError } from '../core/errors';
import type { Figure } from './figure';

export const POINTS_PER_INCH = 72;
const POINTS_PER_MM = POINTS_PER_INCH / 25.4;

const POINTS_PER_UNIT = new Map([
  ['mm', POINTS_PER_MM],
  ['cm', 10 * POINTS_PER_MM],
  ['in', POINTS_PER_INCH],
  ['pt', 1],
]);

/** Widths that fit the columns of most journals. */
export const WIDTH_PRESETS = new Map([
  ['one-column', '85mm'],
  ['two-column', '175mm'],
]);

export const LENGTH_ADVICE = 'a length from 40mm to 1000mm, such as "120mm", "9cm" or "3.5in"';

/** A preset or a length in PostScript points; undefined if it is neither, or out of range. */
export function parseLength(text: string): number | undefined {
  const length = WIDTH_PRESETS.get(text) ?? text;
  const [, number, unit] = /^\s*(\d+(?:\.\d*)?)\s*([a-z]+)\s*$/.exec(length) ?? [];
  const points = Number(number) * (POINTS_PER_UNIT.get(unit) ?? NaN);
  const millimetres = Math.round(points / POINTS_PER_MM);
  return millimetres >= 40 && millimetres <= 1000 ? points : undefined;
}

export function lengthOf(text: string): number {
  const length = parseLength(text);
  if (length === undefined) {
    throw new InputError(`A figure's size must be ${LENGTH_ADVICE}, not "${text}".`);
  }
  return length;
}

export function columnsOf({ columns, panels }: Figure): number {
  const count = panels.length;
  return Math.max(1, Math.min(count, columns ?? (count === 3 || count > 4 ? 3 : 2)));
}

/** The stated width, or else the preset that suits the panels. */
export function widthOf(figure: Figure): string {
  return figure.size?.width ?? (columnsOf(figure) > 1 ? 'two-column' : 'one-column');
}
