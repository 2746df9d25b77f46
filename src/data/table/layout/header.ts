/** Decides whether a table's first row holds names or data, by comparing it with the rows below. */
import { cellType, parseAnyNumber } from '../../cell-text';
import type { TextRecord } from '../../formats/format';
import type { DecimalMark } from '../../formats/numbers';
import { judgedPart } from '../../formats/record';

/** `numbers` is a header of numeric names, which is worth telling the user. */
type HeaderVerdict = 'names' | 'numbers' | 'data' | 'ambiguous';

export interface CellReading {
  mark: DecimalMark;
  na?: readonly string[];
  isVariable?(name: string): boolean;
}

/** The fields in which at least half of what is written is a number. */
export function numericFields(
  body: readonly TextRecord[],
  width: number,
  { na }: CellReading,
): number[] {
  const fields = judgedPart(Array.from({ length: width }, (_, field) => field));
  return fields.filter((field) => {
    const counts = { number: 0, word: 0, missing: 0, blank: 0 };
    // Half of the rows settle it.
    for (let row = 0; row < body.length && 2 * counts.number < body.length; row++) {
      counts[cellType(body[row].cells[field] ?? '', na)]++;
    }
    return counts.number > 0 && counts.number >= counts.word;
  });
}

/** Whether the first field could label the rows: words, or whole numbers that never repeat. */
export function startsWithLabels(body: readonly TextRecord[]): boolean {
  const labels = body.map(({ cells }) => cells[0]);
  const wordy = labels.some((label) => cellType(label) === 'word');
  return wordy || (labels.every((l) => /^\d+$/.test(l)) && new Set(labels).size === labels.length);
}

function countsFrom(start: number, values: readonly number[]): boolean {
  return values.every((value, index) => value === start + index);
}

interface Candidate {
  text: string;
  value: number;
  below: number[];
}

function isWholeOverFractions({ text, below }: Candidate): boolean {
  const fractions = below.filter((value) => !Number.isInteger(value)).length;
  return /^\d+$/.test(text) && 2 * fractions > below.length;
}

function isFarOutside({ value, below }: Candidate): boolean {
  const low = Math.min(...below);
  const high = Math.max(...below);
  return below.length >= 5 && (value > high + (high - low) || value < low - (high - low));
}

/** Whether numbers are names: pandas' 0, 1, 2, …, probe numbers, years or wavelengths. */
function judgeNumbers(candidates: readonly Candidate[]): HeaderVerdict {
  const values = candidates.map(({ value }) => value);
  const count = values.length;
  if (count < 2 || new Set(values).size < count) {
    return 'data';
  }
  const whole = candidates.every(({ text }) => /^\d+$/.test(text));
  const share = (test: (candidate: Candidate) => boolean): number =>
    candidates.filter(test).length / count;
  if (whole && countsFrom(0, values)) {
    const overFractions = share(isWholeOverFractions) > 0;
    if (count === 2) {
      return overFractions ? 'ambiguous' : 'data';
    }
    return count >= 5 || overFractions ? 'numbers' : 'ambiguous';
  }
  if (count < 3) {
    return whole && share(isFarOutside) === 1 ? 'ambiguous' : 'data';
  }
  const rising = values.every((value, index) => index === 0 || value > values[index - 1]);
  const falling = values.every((value, index) => index === 0 || value < values[index - 1]);
  const outside = share(isFarOutside) >= 0.8;
  const overFractions = whole && share(isWholeOverFractions) >= 0.8;
  const longCount = whole && count >= 8 && countsFrom(1, values);
  if (longCount || (overFractions && (outside || rising || count >= 6))) {
    return 'numbers';
  }
  if (outside && (rising || falling)) {
    return whole || count >= 8 ? 'numbers' : 'ambiguous';
  }
  return overFractions || (outside && whole) ? 'ambiguous' : 'data';
}

/** R quotes every name and no number. */
function isQuotedAlone(first: TextRecord, body: readonly TextRecord[]): boolean {
  const allQuoted = ({ cells, quotes }: TextRecord): boolean => quotes >= 2 * cells.length;
  const plain = ({ cells }: TextRecord): boolean => !cells.some((cell) => cell.includes(','));
  return allQuoted(first) && plain(first) && !body.some(allQuoted);
}

/** pandas leaves the name of its index blank. A blank over measurements is a missing value. */
function isOverIndex(first: TextRecord, body: readonly TextRecord[]): boolean {
  const labels = body.map(({ cells }) => cells[0]);
  const counts = [0, 1].some((start) => countsFrom(start, labels.map(Number)));
  const names = labels.every((label) => cellType(label) === 'word');
  const distinct = new Set(labels).size === labels.length;
  return first.cells[0] === '' && !labels.includes('') && (counts || (names && distinct));
}

export function judgeHeader(
  first: TextRecord,
  body: readonly TextRecord[],
  reading: CellReading,
): HeaderVerdict {
  const { cells } = first;
  const typeAt = (field: number): string => cellType(cells[field], reading.na);
  const fields = numericFields(body, cells.length, reading);
  // A name does not come again in its own column, but a level does.
  const judged = judgedPart([...cells.keys()]);
  const recurring = judged.filter((field) =>
    body.some((record) => record.cells[field] === cells[field]),
  );
  const hasWord = judged.some((field) => typeAt(field) === 'word');
  if (
    hasWord &&
    recurring.length === judged.length &&
    fields.every((field) => typeAt(field) !== 'word')
  ) {
    return 'data';
  }
  if (fields.length === 0) {
    if (body.length === 0 && 2 * new Set(cells).size <= cells.length) {
      return 'data';
    }
    if (2 * recurring.length > judged.length) {
      return 'ambiguous';
    }
    const types = cells.map((_, field) => typeAt(field));
    return types.includes('word') && (body.length > 0 || !types.includes('number'))
      ? 'names'
      : 'data';
  }
  const words = fields.filter((field) => typeAt(field) === 'word');
  const numbers = fields.filter((field) => typeAt(field) === 'number');
  const namesResponse = words.some((field) => cells[field].toLowerCase() === 'y');
  const wordy = words.length > numbers.length || namesResponse;
  if (wordy || isQuotedAlone(first, body) || isOverIndex(first, body)) {
    return 'names';
  }
  const candidates = numbers.map((field) => ({
    text: cells[field],
    value: parseAnyNumber(cells[field], reading.mark),
    below: body
      .map((record) => parseAnyNumber(record.cells[field] ?? '', reading.mark))
      .filter(Number.isFinite),
  }));
  const verdict = judgeNumbers(candidates);
  if (words.length > 0) {
    // Either some names are numbers, or a row of data has a stray word.
    const unlikeData = candidates.every((c) => isWholeOverFractions(c) || isFarOutside(c));
    return verdict !== 'data' || unlikeData ? 'names' : 'ambiguous';
  }
  const positions = countsFrom(
    0,
    candidates.map(({ value }) => value),
  );
  return cells[0] === '' && positions && startsWithLabels(body) ? 'names' : verdict;
}
