/** A column of summaries as text, to the digits that their standard errors support. */
import type { Quantity } from '../../experiments/measures/quantities';
import { formatCount, formatNumber } from '../../model/core/format';
import { isPlainMean, type Summary } from '../../model/experiment/summary';
import type { TableCell } from '../../model/experiment/table';

/** A column that would need more digits than these is written with powers of ten. */
const MOST_DECIMALS = 6;
const LARGEST_PLAIN = 1e7;

const MOST_SHARE_DECIMALS = 4;

/** A summary or, if no replicate has the measure, how many might have. Null where it does not apply. */
export type Entry = Summary | { outOf: number } | null;

/** Equal values have a standard error of rounding alone. */
function varies({ mean, se }: Summary): boolean {
  return se !== null && se > 1e-12 * Math.abs(mean);
}

/** The decimals at which a number shows as at least `least` in its last place. */
function decimalsToShow(value: number, least: number): number {
  return Math.ceil(-Math.log10(value / least));
}

/** A usual standard error shows as 3 to 30 in the last place, and none as 0. */
function decimalsFor(summaries: Summary[], unit: Quantity['unit']): number {
  const errors = summaries
    .filter((summary) => isPlainMean(summary) && varies(summary))
    .map(({ se }) => se ?? 0)
    .sort((a, b) => a - b);
  if (errors.length === 0) {
    const largest = summaries.reduce((most, { mean }) => Math.max(most, Math.abs(mean)), 0);
    return { share: 2, count: 1, amount: decimalsToShow(largest || 1, 100) }[unit];
  }
  const median = errors[errors.length >> 1];
  const decimals = Math.max(decimalsToShow(median, 3), decimalsToShow(errors[0], 0.5));
  return unit === 'share' ? Math.max(2, Math.min(decimals, MOST_SHARE_DECIMALS)) : decimals;
}

function fixed(value: number, decimals: number): string {
  const text = Math.abs(value).toFixed(Math.max(decimals, 0));
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

function withPowerOfTen(value: number, digits: number): string {
  const [mantissa, exponent] = value.toExponential(digits - 1).split('e');
  return value === 0 ? '0' : `$${mantissa}\\times10^{${Number(exponent)}}$`;
}

/** A key column's values. Numbers get equally many decimals, and lose none. */
export function keyTexts(keys: (string | number)[]): string[] {
  const decimalsOf = (key: string | number): number => String(key).split('.')[1]?.length ?? 0;
  const decimals = keys.reduce<number>((most, key) => Math.max(most, decimalsOf(key)), 0);
  const isPlain = decimals <= MOST_DECIMALS && !keys.some((key) => String(key).includes('e'));
  return keys.map((key) =>
    typeof key === 'string'
      ? key
      : isPlain
        ? fixed(key, decimals)
        : formatNumber(key, 10).replace(/^-/, '−'),
  );
}

type Writer = (value: number, isError?: boolean) => string;

function cellOf(entry: Entry, write: Writer): TableCell {
  const among = (count: number, outOf: number): string =>
    `in ${formatCount(count)}/${formatCount(outOf)}`;
  if (!entry || 'outOf' in entry) {
    return { summary: null, value: '–', remark: entry ? among(0, entry.outOf) : '' };
  }
  const { mean, se, count, bound, conditional } = entry;
  const remarks = [
    bound && `to ${write(bound.atMost)}`,
    conditional && among(count, conditional.outOf),
    isPlainMean(entry) && se !== null && `(${write(varies(entry) ? se : 0, true)})`,
  ];
  return { summary: entry, value: write(mean), remark: remarks.filter(Boolean).join(' ') };
}

export function columnCells(
  entries: Entry[],
  unit: Quantity['unit'],
  digits?: number,
): TableCell[] {
  const summaries = entries.filter((entry) => entry !== null && 'mean' in entry);
  const decimals = digits ?? decimalsFor(summaries, unit);
  const isExtreme =
    decimals > MOST_DECIMALS || summaries.some(({ mean }) => Math.abs(mean) >= LARGEST_PLAIN);
  const write: Writer =
    isExtreme && digits === undefined
      ? (value, isError) => withPowerOfTen(value, isError ? 2 : 3)
      : (value) => fixed(value, decimals);
  return entries.map((entry) => cellOf(entry, write));
}
