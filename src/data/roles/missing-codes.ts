/** Numbers such as −999 that stand for a missing value, and would be fitted as measurements. */
import type { InputError } from '../../model/core/errors';
import { countOf, listOf } from '../../model/core/format';
import { power } from '../../model/core/power';
import type { Range } from '../formats/grid';
import { parseNumber } from '../formats/numbers';
import { scopedValues } from '../table/scoped';
import { type Column, columnError, namesOf, type Table } from '../table/table';

/** Surveys use the neighbours of 99 too, for "refused" and "don't know". */
const CODES = new Set([
  ...[9, -1, -7, -8, -9, -55, -66, -200, -999.25, -32_767, -32_768],
  ...[2, 3, 4, 5, 6, 7, 8].flatMap((digits) => {
    const nines = power(10, digits) - 1;
    const codes = [nines, nines - 1, nines - 2, (nines * 8) / 9, (nines * 7) / 9];
    return [...codes, Number(`${nines}.9`), Number(`${nines}.99`)].flatMap((code) => [code, -code]);
  }),
]);

/** Maps and instruments also mark a gap with the largest 32-bit float, to any number of digits. */
function isCode(value: number): boolean {
  return CODES.has(value) || Math.abs(Math.abs(value) - 3.4e38) < 1e36;
}

/** Fewer other values show no range to stand apart from. */
const LEAST_OTHERS = 5;
const LEAST_OTHERS_FOR_SMALL = 15;
/** Among more columns of counts than this, one looks like a code by chance. */
export const MANY_COLUMNS = 200;

/** A quick test that most columns fail, so that few are sorted. `standsApart` is the stricter one. */
function mayStandApart(values: Float64Array, { min, max }: Range): boolean {
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if ((value < low || value > high) && !isCode(value)) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  const above = isCode(max) && (max === 9 ? high <= 5 : max - high > high - low);
  return above || (isCode(min) && min < 0 && (low >= 0 || low - min > high - low));
}

/** Whether `count` cells of a code lie too far from the others, which are sorted, to be of their kind. */
function standsApart(code: number, count: number, others: Float64Array, columns: number): boolean {
  const [min, max] = [others[0], others[others.length - 1]];
  const gap = code < min ? min - code : code - max;
  const distinct = new Set(others).size;
  // Small whole numbers such as −8 and 99 are also ordinary values, so they need more to go by.
  const least = Math.abs(code) < 100 ? LEAST_OTHERS_FOR_SMALL : LEAST_OTHERS;
  if (others.length < least || distinct < 2) {
    return false;
  }
  if (code === -1) {
    return min >= 1 && count > 1 && distinct >= 10;
  }
  if (code === 9) {
    // Only beside a short scale with no step unused: answers from 1 to 5, or genotypes.
    const isScale = others.every(Number.isInteger) && min >= 0 && distinct === max - min + 1;
    return isScale && (columns > MANY_COLUMNS ? max <= 2 && count > 2 : max <= 5 && count > 1);
  }
  if (code < 0 && min >= 0) {
    return true;
  }
  // A lone 99 or −8 is often the far tail of a skewed variable, and a lone 9999 seldom is.
  const whole = others.every(Number.isInteger);
  const lone = count === 1 && whole && (columns > MANY_COLUMNS || Math.abs(code) < 100);
  return gap > (lone ? (columns > MANY_COLUMNS ? 20 : 3) : 1) * (max - min);
}

/** The codes at one end of a column's sorted values, if they stand apart from the rest. */
function codesAtEnd(sorted: Float64Array, end: 0 | -1, columns: number): number[] {
  const codes: number[] = [];
  let others = sorted;
  let found = 0;
  for (
    let code = others.at(end) ?? 0;
    isCode(code) && code < 0 === (end === 0);
    code = others.at(end) ?? 0
  ) {
    codes.push(code);
    others =
      end === 0
        ? others.subarray(others.lastIndexOf(code) + 1)
        : others.subarray(0, others.indexOf(code));
    // Codes at the other end would hide how narrow the rest is.
    const rest = others.filter(
      (value) => !isCode(value) || Math.abs(value) < 900 || value * code > 0,
    );
    found = standsApart(code, sorted.length - others.length, rest, columns) ? codes.length : found;
  }
  return codes.slice(0, found);
}

export function missingCodes(table: Table, column: Column): number[] {
  const { min, max } = column.cells.range();
  // A column of −1, 0 and 1, as in a wide table of genotypes, need not be read.
  const endsInCode = (isCode(min) || isCode(max)) && max - min >= 8;
  if (!endsInCode || !mayStandApart(column.cells.view(), { min, max })) {
    return [];
  }
  const sorted = column.cells
    .read()
    .filter((value) => !Number.isNaN(value))
    .sort();
  const kept = scopedValues(table.options.notNa, table.names)(table.names.find(column.name) ?? -1);
  return ([0, -1] as const)
    .flatMap((end) => codesAtEnd(sorted, end, table.columns.length))
    .filter((code) => !kept.some((item) => parseNumber(item, '.') === code));
}

export interface Suspect {
  column: Column;
  codes: number[];
}

function rowsHolding({ cells }: Column, codes: readonly number[]): number[] {
  return [...Array(cells.length).keys()].filter((row) => codes.includes(cells.value(row)));
}

/** One question for all the suspects. A code is named by column if it is a true value in another. */
export function missingCodesError(
  suspects: readonly Suspect[],
  used: readonly Column[],
): InputError {
  const codes = [...new Set(suspects.flatMap((suspect) => suspect.codes))];
  const items = codes.flatMap((code) => {
    const holders = new Set(
      suspects.filter((suspect) => suspect.codes.includes(code)).map(({ column }) => column),
    );
    const isValueElsewhere = used.some(
      (column) => !holders.has(column) && column.cells.read().includes(code),
    );
    return isValueElsewhere ? [...holders].map(({ name }) => `${name}=${code}`) : [String(code)];
  });

  const [first, ...others] = suspects;
  const rows = rowsHolding(first.column, first.codes);
  const named = listOf(codes.map(String));
  const likewise =
    others.length > 0 ? ` The same goes for ${namesOf(others.map(({ column }) => column))}.` : '';
  const message =
    `it has ${listOf(first.codes.map(String))} in ${countOf(rows.length, 'row')}, far from its other values, ` +
    `as a code for a missing value would be.${likewise}`;
  return columnError(first.column, rows, 'missing-code', message, [
    { option: 'na', value: items, label: `Read ${named} as missing` },
    { option: 'notNa', value: codes.map(String), label: `Keep ${named} as measured` },
  ]);
}
