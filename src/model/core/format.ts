/** Numbers and lists as they read in a sentence or a table. */

/** To `digits` significant digits, without trailing zeros; in exponent form when far from 1. */
export function formatNumber(value: number, digits = 4): string {
  if (value === 0 || !Number.isFinite(value)) {
    return String(value === 0 ? 0 : value);
  }
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size >= 1e-4 && size < 1e7 ? String(rounded) : rounded.toExponential().replace('+', '');
}

/** A number in a table, where counts and indices keep all their digits. */
export function formatEntry(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e9 ? String(value) : formatNumber(value);
}

export function formatPercent(share: number, decimals = 1): string {
  return `${Number((100 * share).toFixed(decimals))}%`;
}

/** A whole number with its thousands grouped. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 column", "1,200 columns". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b, c and 12 more" past `most`. */
export function listOf(items: readonly string[], most = 6): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most), `${formatCount(items.length - most)} more`]
      : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A user's text in quotation marks, cut to fit in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 39)}…` : text);
}
