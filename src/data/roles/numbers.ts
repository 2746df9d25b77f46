/** The role of a column of numbers, which may be identifiers, dates, codes or weights in disguise. */
import { countOf } from '../../model/core/format';
import type { Range } from '../formats/grid';
import { countsRows, isIdentifierName } from '../table/identifiers';
import { type Column, roleRemedies, type Table } from '../table/table';
import { LABEL_SHARE } from '../table/text-column';
import { MANY_COLUMNS } from './missing-codes';
import { type Assignment, inDoubt } from './role';

/** In a shorter table, a pattern such as 1, 2, 3, … says little. */
const LEAST_ROWS = 10;
/** Whole numbers of 8 digits or more, all as long and none round, are seldom measurements. */
const LEAST_LONG = 1e7;
/** The years 2000 to 2035, in a spreadsheet's count of days. */
const SERIAL_DAYS = { min: 36_526, max: 49_674 };
/** The year 1927, for a column whose name suggests a date. */
const EARLIEST_SERIAL_DAY = 10_000;
/** A year and a part of it, as one number. With `telling` distinct values, the name is not needed. */
const PERIODS = [
  { unit: 'month', spelling: /^(19|20)\d\d(0[1-9]|1[0-2])$/, telling: 3 },
  { unit: 'week', spelling: /^(19|20)\d\d(0[1-9]|[1-4]\d|5[0-3])$/, telling: 20 },
  { unit: 'quarter', spelling: /^(19|20)\d\d[1-4]$/, telling: 8 },
];
const PERIOD_RANGE = { min: 19_001, max: 209_953 };

/** What runs 1, 2, 3, … by design: a time, a dose, or a textbook's x. */
const STEPPED_NAME =
  /^([a-z]|[xv]_?\d+)$|(^|[\s._-])(time|trend|period|hour|day|week|month|quarter|year|yr|age|dose|rank)s?($|[\s._\d-])/i;
/** These five are tested on a name's `words`. "Sales to date" and "lines of code" are amounts. */
const DATE_NAME = /(?<!\bto )\b(date|dob|datetime|timestamp)\b/;
const PERIOD_NAME = /\b(period|month|week|quarter|qtr|yearmonth|yyyy(mm|ww|q))\b/;
const EVENT_NAME =
  /\b(visit|admission|admitted|discharged?|birth|born|death|enroll?(ed|ment)|onset)\b/;
const CODE_NAME = /^(zip|post|postal) ?code$|^(zip|fips)$|(?<!\bof) code$/;
/** By its last word: a sale price is an amount, and a sale day is not. */
const AMOUNT_NAME =
  /\b(salary|wage|income|earning|pay|price|cost|charge|revenue|sale|profit|asset|budget|amount|gdp|pop|population|count|total|read|volume|size|weight|mass|distance|mileage)s?( ?\d+)?$/;
/** Row numbers are called so, and so are nitric oxide, votes against and a price index. */
const TWO_SENSE_NAME = /^(no|[Ii]ndex)$/;
const PHONE_NAME = /phone|^(tel|mobile|ssn)$/i;
/** Not "weight" alone, which is usually a body's. */
const WEIGHT_NAME =
  /^((sampl(e|ing)|survey|design)[\s._-]?(wt|wgt)|(sampling|survey|design)[\s._-]?weights?|pweight|fnlwgt|wt(int|mec)\d+yr)$/i;
/** The columns of a PLINK file that name the family, the person and the parents. */
const PEDIGREE = ['FID', '#FID', 'IID', 'PAT', 'MAT'];

const MEASURED: Assignment = { role: 'number', reason: 'holds numbers' };

/** "visitDate", "VISIT_DATE" and "visit.date" are all "visit date". */
function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\s._-]+/g, ' ')
    .toLowerCase();
}

export function isFirst({ columns, rowNames }: Table, column: Column): boolean {
  return column === columns[0] && !rowNames;
}

/** The values that are present, in rising order; undefined unless all are whole. */
function wholeValues({ cells }: Column): Float64Array | undefined {
  const values = cells.read().filter((value) => !Number.isNaN(value));
  return values.every(Number.isInteger) ? values.sort() : undefined;
}

function countDistinct(sorted: Float64Array): number {
  return sorted.reduce((count, value, i) => count + Number(value !== sorted[i - 1]), 0);
}

function rises({ cells }: Column): boolean {
  return cells.read().every((value, row, values) => row === 0 || value > values[row - 1]);
}

function isCompactDate(value: number): boolean {
  return /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?$/.test(String(value));
}

/** R calls its own row numbers X when it reads them back. */
function isRowNumberOfR({ columns, names }: Table, column: Column): boolean {
  return (
    column.name === 'X' &&
    column === columns[0] &&
    columns.length > 3 &&
    names.find('X2') === undefined &&
    countsRows(column.cells, column.cells.length)
  );
}

function isPedigree({ names, labels }: Table, { name }: Column): boolean {
  return PEDIGREE.includes(name) && (names.find('IID') !== undefined || labels?.name === 'IID');
}

/** By its name, once it is known to hold whole numbers. */
function namedRole(column: Column, sorted: Float64Array): Assignment | undefined {
  const { name } = column;
  const distinct = countDistinct(sorted);
  const counted = `${countOf(distinct, 'distinct whole number')} in ${countOf(sorted.length, 'row')}`;
  if (DATE_NAME.test(words(name)) && distinct > 2) {
    const cause = 'it is called like a date, but holds plain numbers.';
    return inDoubt(
      column,
      { role: 'date', reason: 'called like a date' },
      cause,
      roleRemedies(column, 'exclude', 'number'),
    );
  }
  const identifies = isIdentifierName(name) || (PHONE_NAME.test(name) && sorted[0] >= 1e5);
  if (TWO_SENSE_NAME.test(name) && !rises(column)) {
    const cause = `it has ${counted}, and its name may be that of row numbers or of a measurement.`;
    const remedies = roleRemedies(column, 'number', 'exclude');
    return distinct < sorted.length
      ? undefined
      : inDoubt(column, { role: 'key', reason: counted }, cause, remedies);
  }
  if (identifies && distinct === sorted.length) {
    return { role: 'key', reason: 'distinct whole numbers, under the name of an identifier' };
  }
  // With two values, a number and a factor give the same fit.
  if (distinct <= 2 || !(identifies || CODE_NAME.test(words(name)))) {
    return undefined;
  }
  const cause = `it is called like an identifier or a code, and has ${counted}.`;
  return 2 * distinct > sorted.length
    ? inDoubt(
        column,
        { role: 'key', reason: counted },
        cause,
        roleRemedies(column, 'exclude', 'factor', 'number'),
      )
    : inDoubt(
        column,
        { role: 'number', reason: counted },
        cause,
        roleRemedies(column, 'factor', 'number', 'exclude'),
      );
}

/** Of whole numbers that take each value of a range once. */
function consecutiveRole(
  table: Table,
  column: Column,
  { min, max }: Range,
): Assignment | undefined {
  const predictorIsLeft = table.columns.length > 2;
  if ((table.named && STEPPED_NAME.test(column.name)) || !predictorIsLeft) {
    return undefined;
  }
  if (isFirst(table, column) && countsRows(column.cells, table.rows)) {
    return { role: 'key', reason: 'numbers the rows' };
  }
  const reason = `each whole number from ${min} to ${max} once`;
  const cause = `it holds ${reason}, so it may only number the rows.`;
  return inDoubt(column, { role: 'key', reason }, cause, roleRemedies(column, 'exclude', 'number'));
}

function longRole(column: Column, sorted: Float64Array): Assignment | undefined {
  const digits = String(sorted[0]).length;
  const round = sorted.filter((value) => value % 100 === 0).length;
  const alike = digits === String(sorted.at(-1)).length && 2 * round < sorted.length;
  if (!alike || countDistinct(sorted) < LABEL_SHARE * sorted.length) {
    return undefined;
  }
  const reason = `distinct whole numbers of ${digits} digits`;
  const cause = `it holds ${reason}, such as ${sorted[0]}, which may be identifiers or timestamps.`;
  return inDoubt(column, { role: 'key', reason }, cause, roleRemedies(column, 'exclude', 'number'));
}

/** As a number, 202012 is 89 away from the month after it. */
function periodRole(column: Column, { min, max }: Range): Assignment | undefined {
  const isSpelt = ({ spelling }: (typeof PERIODS)[number], values: number[]): boolean =>
    values.every((value) => spelling.test(String(value)));
  const mayBe =
    min >= PERIOD_RANGE.min &&
    max <= PERIOD_RANGE.max &&
    PERIODS.some((period) => isSpelt(period, [min, max]));
  if (!mayBe || AMOUNT_NAME.test(words(column.name))) {
    return undefined;
  }
  const distinct = [...new Set(wholeValues(column))];
  const period = PERIODS.find((each) => isSpelt(each, distinct));
  const isNamed = PERIOD_NAME.test(words(column.name));
  // With two values, a number and a factor give the same fit.
  if (!period || distinct.length < (isNamed ? 3 : period.telling)) {
    return undefined;
  }
  const cause = `values such as ${min} may be a year and a ${period.unit}, which as numbers are unevenly spaced.`;
  return inDoubt(
    column,
    { role: 'date', reason: `looks like ${period.unit}s, such as ${min}` },
    cause,
    roleRemedies(column, 'exclude', 'factor', 'number'),
  );
}

function serialDayRole(column: Column): Assignment | undefined {
  const sorted = column.cells.read().filter(Number.isFinite).sort();
  const round = sorted.filter((value) => value % 10 === 0).length;
  if (countDistinct(sorted) <= 2 || 2 * round > sorted.length) {
    return undefined;
  }
  const reason = "in the range of a spreadsheet's dates";
  const cause = `values such as ${sorted[0]} may be dates that a spreadsheet saved as numbers.`;
  return inDoubt(
    column,
    { role: 'date', reason },
    cause,
    roleRemedies(column, 'exclude', 'number'),
  );
}

/** Whether all values could count a spreadsheet's days. Early or fractional ones need a telling name. */
function mayBeSerialDays(table: Table, column: Column, { min, max }: Range): boolean {
  const enough = table.rows - column.missing >= LEAST_ROWS && table.columns.length <= MANY_COLUMNS;
  if (!enough || min < EARLIEST_SERIAL_DAY || max > SERIAL_DAYS.max) {
    return false;
  }
  const name = words(column.name);
  const plain = min >= SERIAL_DAYS.min && wholeValues(column) !== undefined;
  return !AMOUNT_NAME.test(name) && (plain || DATE_NAME.test(name) || EVENT_NAME.test(name));
}

export function numberRole(table: Table, column: Column): Assignment {
  const { name, missing } = column;
  const range = column.cells.range();
  if (isPedigree(table, column)) {
    return { role: 'key', reason: "PLINK's identifier of a person or a family" };
  }
  if (WEIGHT_NAME.test(name)) {
    return { role: 'excluded', reason: 'called like sampling weights', mayBeWeights: true };
  }
  const otherwise = (mayBeSerialDays(table, column, range) && serialDayRole(column)) || MEASURED;
  if (!Number.isInteger(range.min) || !Number.isInteger(range.max)) {
    return otherwise;
  }
  if (isRowNumberOfR(table, column)) {
    return { role: 'key', reason: 'numbers the rows' };
  }
  const period = periodRole(column, range);
  if (period) {
    return period;
  }
  // Few columns of a wide table pass these tests, and only those are read again.
  const rows = table.rows - missing;
  const spaced = words(name);
  const named =
    [DATE_NAME, CODE_NAME].some((pattern) => pattern.test(spaced)) ||
    PHONE_NAME.test(name) ||
    isIdentifierName(name);
  const consecutive = rows >= LEAST_ROWS && range.max - range.min === rows - 1;
  const long = rows >= LEAST_ROWS && range.min >= LEAST_LONG;
  const sorted = named || consecutive || long ? wholeValues(column) : undefined;
  if (sorted === undefined) {
    return otherwise;
  }
  if ((long || DATE_NAME.test(spaced)) && sorted.every(isCompactDate)) {
    return { role: 'date', reason: `holds dates, such as ${sorted[0]}` };
  }
  return (
    namedRole(column, sorted) ??
    (long && !AMOUNT_NAME.test(spaced) ? longRole(column, sorted) : undefined) ??
    (consecutive && countDistinct(sorted) === rows
      ? consecutiveRole(table, column, range)
      : undefined) ??
    otherwise
  );
}

/** Whether a column of numbers only identifies its rows, beyond doubt. */
export function isIdentifier(table: Table, column: Column): boolean {
  if (column.kind !== 'number') {
    return false;
  }
  const { role, question } = numberRole(table, column);
  return role === 'key' && question === undefined;
}
