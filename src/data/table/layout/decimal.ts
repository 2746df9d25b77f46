/** Recognises the decimal mark from a file's first records. */
import { isChoiceList, parseAnyNumber } from '../../cell-text';
import type { TextRecord } from '../../formats/format';
import type { DecimalMark } from '../../formats/numbers';
import { judgedPart } from '../../formats/record';

export interface Decimal {
  mark: DecimalMark;
  /** With only custom to go by, "1,234" could mean either of two numbers. */
  basis: 'option' | 'cells' | 'custom';
}

/** The decimal mark that a cell can only be read with. Between commas, "1,2" may be a list. */
export function requiredMark(cell: string, delimiter?: string): DecimalMark | undefined {
  if (delimiter === ',' && isChoiceList(cell)) {
    return undefined;
  }
  const withPoint = !Number.isNaN(parseAnyNumber(cell, '.'));
  const withComma = !Number.isNaN(parseAnyNumber(cell, ','));
  return withPoint === withComma ? undefined : withPoint ? '.' : ',';
}

/** Whether a column runs like 987, 1.234, 2.050: counts with their thousands grouped, perhaps. */
function mayGroupWithPoints(rows: readonly string[][]): boolean {
  return rows[0].some(
    (_, field) =>
      rows.some((cells) => /^-?\d{3}$/.test(cells[field])) &&
      rows.some((cells) => /^-?\d\d?\.\d{3}$/.test(cells[field])),
  );
}

/** By a vote of the cells that can be read in only one way; failing that, by the delimiter. */
export function detectDecimal(
  records: readonly TextRecord[],
  delimiter: string | undefined,
  hint?: DecimalMark,
): Decimal {
  const rows = records.map(({ cells }) => judgedPart(cells));
  const holding = (pattern: RegExp): string[] =>
    rows
      .filter((cells) => pattern.test(cells.join(';')))
      .flatMap((cells) => cells.filter((cell) => pattern.test(cell)));
  // Only a cell with a comma or two points can need a decimal comma, and most files have none.
  const commas = holding(/,|\.[^;.]*\./).filter(
    (cell) => requiredMark(cell, delimiter) === ',',
  ).length;
  let points = 0;
  for (const cells of rows) {
    const isOpen = points <= commas && /[.,]/.test(cells.join(';'));
    for (let k = 0; isOpen && k < cells.length && points <= commas; k++) {
      points += Number(requiredMark(cells[k], delimiter) === '.');
    }
  }
  if (points + commas > 0) {
    return { mark: commas > points ? ',' : '.', basis: 'cells' };
  }
  if (hint !== undefined) {
    return { mark: hint, basis: 'option' };
  }
  const semicolons = delimiter === ';' && rows.some((cells) => cells.length > 1);
  const comma = semicolons || (delimiter !== ',' && rows.length > 0 && mayGroupWithPoints(rows));
  return { mark: comma ? ',' : '.', basis: 'custom' };
}
