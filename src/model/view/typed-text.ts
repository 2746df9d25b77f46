/** Numbers and lengths as people type them in a field. */

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([,\s'’_]\d{3})+$/;

/**
 * The number that was typed in a field, or NaN. A count may have its thousands marked, as in 20,000.
 * Elsewhere 1,500 could as well be one and a half, so it is no number.
 */
export function typedNumber(text: string, isCount = false): number {
  const typed = text.trim().replace('−', '-');
  if (isCount && GROUPED.test(typed)) {
    return Number(typed.replace(/[^\d+-]/g, ''));
  }
  return DECIMAL.test(typed) ? Number(typed) : NaN;
}

/** A length in the spelling of an experiment file. A bare number is in millimetres. */
export function typedLength(text: string): string {
  const typed = text.trim().toLowerCase();
  return DECIMAL.test(typed) ? `${typed}mm` : typed;
}
