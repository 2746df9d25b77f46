/** Columns of numbers, some of which may be formatted, and some of which may not be numbers. */
import type { InputError } from '../../model/errors';
import { countOf } from '../../model/format';
import { isMissingNumber, otherMark, parseAnyNumber, parseFormatted, quoted } from '../file/cells';
import type { FormattedNumber } from '../file/cells';
import { type DecimalMark, parseNumber } from '../file/numbers';
import type { Sheet } from '../file/sheet';
import type { Column } from './column';
import { cellError, MOST_PLACES, type Series } from './series';

/** Texts whose meaning is kept, since the levels of a factor come again and again. */
const MOST_REMEMBERED = 100;

function strayRemedy({ layout, companion }: Sheet, text: string): string {
  const mark = otherMark(layout.decimal.mark);
  if (!Number.isNaN(parseAnyNumber(text, layout.decimal.mark))) {
    return 'Write the whole column in one unit.';
  }
  if (!Number.isNaN(parseAnyNumber(text, mark))) {
    const option = companion ? '' : `, or --decimal "${mark}"`;
    return `It would be one with the decimal mark "${mark}". Use one mark throughout${option}.`;
  }
  const options =
    ', or name it as a missing value with --na. ' +
    'If the column holds categories, use --factor; to leave it out, --exclude';
  return `Correct it${companion ? '' : options}.`;
}

function strayFault(name: string, cells: Series, rows: readonly number[]): () => InputError {
  const shown = rows.slice(0, MOST_PLACES);
  const others = rows.length - 1;
  return () => {
    const text = cells.text(shown[0]);
    const more = others > 0 ? `, like ${countOf(others, 'more cell')} of this column` : '';
    const mayBeUnit = others === 0 && shown[0] === 0 && !/\d[.,]/.test(text);
    const remedy =
      strayRemedy(cells.sheet, text) + (mayBeUnit ? ' If the line holds units, delete it.' : '');
    const places = shown.map((row) => cells.place(row));
    return cellError(
      places,
      name,
      'stray-text',
      `${quoted(text)} is not a number${more}. ${remedy}`,
    );
  };
}

function ambiguityFault(name: string, cells: Series, row: number): () => InputError {
  const text = cells.text(row);
  const message =
    `${quoted(text)} is ${parseAnyNumber(text, '.')} with a decimal point and ` +
    `${parseAnyNumber(text, ',')} with a decimal comma. Say which with --decimal "." or --decimal ",".`;
  return () => cellError([cells.place(row)], name, 'ambiguous-decimal', message);
}

interface Conversion extends FormattedNumber {
  row: number;
}

/**
 * The first cell such as "1,234" that may not have grouped thousands after all: nothing settles the
 * decimal mark, or it stands among fractions, where it is more likely a slip of the finger.
 */
function findDoubtful(cells: Series, conversions: readonly Conversion[]): number | undefined {
  const { mark, basis } = cells.sheet.layout.decimal;
  const given = basis === 'option';
  const grouped = conversions.filter((conversion) => conversion.grouped);
  const doubtful = grouped.filter(({ row, value }) => {
    const other = parseAnyNumber(cells.text(row), otherMark(mark));
    return !Number.isNaN(other) && other !== value;
  });
  if (doubtful.length === 0 || doubtful.length < grouped.length || given) {
    return undefined;
  }
  const fractions = cells.read().some((value) => value % 1 !== 0 && !Number.isNaN(value));
  return basis === 'custom' || fractions ? doubtful[0].row : undefined;
}

/** Stores the values of formatted numbers, provided that they can be read in one way only. */
export function numberColumn(column: Column, conversions: Conversion[], strays: number[]): Column {
  const { name, cells } = column;
  const unit = conversions.find((conversion) => conversion.unit !== '')?.unit ?? '';
  const plain = cells.length - column.missing - strays.length - conversions.length;
  const mixed = plain > 0 || conversions.some((conversion) => conversion.unit === '');
  const isOdd = (conversion: Conversion): boolean =>
    conversion.unit !== '' && (conversion.unit !== unit || (unit === '%' && mixed));
  const faulty = [...strays, ...conversions.filter(isOdd).map(({ row }) => row)];
  const doubtful = findDoubtful(cells, conversions);
  if (faulty.length > 0 || doubtful !== undefined) {
    const fault =
      doubtful === undefined || faulty.length > 0
        ? strayFault(name, cells, faulty)
        : ambiguityFault(name, cells, doubtful);
    return { ...column, missing: column.missing + strays.length + conversions.length, fault };
  }
  const example = conversions.find((conversion) => conversion.grouped || conversion.unit !== '');
  const formatted = example && { text: cells.text(example.row), value: example.value };
  conversions.forEach(({ row, value }) => cells.set(row, value));
  return { ...column, formatted };
}

interface SortedTexts {
  missing: number;
  conversions: Conversion[];
  words: number[];
}

function meaningOf(
  text: string,
  mark: DecimalMark,
  na?: readonly string[],
): FormattedNumber | 'missing' | 'word' {
  const value = parseNumber(text, mark);
  if (isMissingNumber(text, na) || Math.abs(value) === Infinity) {
    return 'missing';
  }
  return Number.isNaN(value)
    ? (parseFormatted(text, mark) ?? 'word')
    : { value, unit: '', grouped: false };
}

/** Sorts the cells that hold text into missing values, formatted numbers and words. */
export function sortTexts(cells: Series, na?: readonly string[]): SortedTexts {
  const sorted: SortedTexts = { missing: 0, conversions: [], words: [] };
  const known = new Map<string, ReturnType<typeof meaningOf>>();
  for (const row of cells.textRows()) {
    const text = cells.text(row);
    const meaning = known.get(text) ?? meaningOf(text, cells.sheet.layout.decimal.mark, na);
    if (known.size < MOST_REMEMBERED) {
      known.set(text, meaning);
    }
    if (meaning === 'missing') {
      sorted.missing++;
    } else if (meaning === 'word') {
      sorted.words.push(row);
    } else {
      sorted.conversions.push({ row, ...meaning });
    }
  }
  return sorted;
}
