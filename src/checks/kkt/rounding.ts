import type { SparseVector } from '../../model/core/regression';
import { power } from '../../model/core/power';

/** Another tool's fit, in the original units. */
export interface ForeignFit {
  label: string;
  /** Absent when the file has no intercept row. */
  intercept?: number;
  coefficients: SparseVector;
}

/** How far a written number may be from the one that was computed. */
export type Rounding = (value: number) => number;

/** What any sum of doubles may be off by. */
export const FLOATING: Rounding = (value) => 1e-13 * Math.abs(value);

function digitsOf(value: number): { significant: number; exponent: number } {
  const [mantissa, exponent] = Math.abs(value).toExponential().split('e');
  return { significant: mantissa.replace('.', '').length, exponent: Number(exponent) };
}

/**
 * Half a unit in the last place that the fits were written to. They may have been rounded to so many
 * decimals or to so many significant digits; the most of each that occurs bounds both. Numbers that
 * are all like 3 or 0.5 say nothing of rounding, and are taken as exact.
 */
export function roundingOf(fits: readonly ForeignFit[]): Rounding {
  let mostDigits = 0;
  let mostDecimals = 0;
  for (const { intercept, coefficients } of fits) {
    for (const value of intercept ? [intercept, ...coefficients.values] : coefficients.values) {
      const { significant, exponent } = digitsOf(value);
      mostDigits = Math.max(mostDigits, significant);
      mostDecimals = Math.max(mostDecimals, significant - 1 - exponent);
    }
    if (mostDigits > 13) {
      return FLOATING;
    }
  }
  if (mostDigits < 2 && mostDecimals < 2) {
    return FLOATING;
  }
  return (value) => {
    const lastDigit = value === 0 ? -Infinity : digitsOf(value).exponent + 1 - mostDigits;
    return 0.5 * power(10, Math.max(lastDigit, -mostDecimals));
  };
}

/** Of all the coefficients that round to `written`, those nearest to `target`. */
export function unround(
  written: SparseVector,
  target: SparseVector,
  rounding: Rounding,
): SparseVector {
  const given = entriesOf(written);
  const wanted = entriesOf(target);
  const columns = Int32Array.from(new Set([...given.keys(), ...wanted.keys()]));
  const values = Float64Array.from(columns, (j) => {
    const value = given.get(j) ?? 0;
    const half = rounding(value);
    return Math.min(value + half, Math.max(value - half, wanted.get(j) ?? 0));
  });
  return { columns, values };
}

export function entriesOf({ columns, values }: SparseVector): Map<number, number> {
  const entries = new Map<number, number>();
  columns.forEach((j, k) => entries.set(j, values[k]));
  return entries;
}
