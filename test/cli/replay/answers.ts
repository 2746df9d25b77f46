/** Runs a case, keeps a small record of its answer, and compares a later answer with that record. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { fixture, ROOT, scratchFolder } from '../../support/files';
import type { Case } from './cases';

/** A longer list is recorded by its length and a few evenly spaced entries. */
const LONGEST_LIST = 12;
const ENTRIES_KEPT = 6;
const DIGITS = 10;
const RELATIVE_TOLERANCE = 1e-7;
/** Residuals of exact fits are rounding error, whose digits mean nothing. */
const ABSOLUTE_TOLERANCE = 1e-10;

export const recordFile = (name: string) => fixture(`replay/${name}.json`);

function csvFilesIn(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.filter((file) => file.endsWith('.csv')).map((file) => file.replaceAll('\\', '/'));
}

/** What the command prints, and the cells of each CSV file that it writes. */
export function answerOf({ command, inputs }: Case, cli: string) {
  const cwd = scratchFolder({ '.': { copy: path.join(ROOT, 'examples') }, ...inputs });
  const before = csvFilesIn(cwd);
  const printed = execFileSync(process.execPath, [cli, ...command.split(' '), '--json'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });

  const answer = JSON.parse(printed);
  for (const file of csvFilesIn(cwd).filter((name) => !before.includes(name))) {
    const text = readFileSync(path.join(cwd, file), 'utf8');
    answer[file] = Papa.parse(text, { dynamicTyping: true, skipEmptyLines: true }).data;
  }
  return answer;
}

const isProse = (value) => typeof value === 'string' && value.includes(' ');
const isObject = (value) => typeof value === 'object' && value !== null;

function sampleOf(list) {
  const step = (list.length - 1) / (ENTRIES_KEPT - 1);
  const positions = Array.from({ length: ENTRIES_KEPT }, (_, i) => Math.round(i * step));
  return { length: list.length, ...Object.fromEntries(positions.map((at) => [at, list[at]])) };
}

/** Prose may be reworded, so it is recorded as "…". Of notices, only the codes are kept. */
export function recordOf(value, key = '') {
  if (key === 'notices') {
    return value.map((notice) => notice.code);
  }
  if (Array.isArray(value)) {
    return value.length > LONGEST_LIST ? recordOf(sampleOf(value)) : value.map((v) => recordOf(v));
  }
  if (isObject(value)) {
    const fields = Object.entries(value).filter(([name]) => name !== 'timings');
    return Object.fromEntries(fields.map(([name, field]) => [name, recordOf(field, name)]));
  }
  if (typeof value === 'number') {
    return Number(value.toPrecision(DIGITS));
  }
  return isProse(value) ? '…' : value;
}

function agrees(recorded, actual) {
  if (typeof recorded === 'number' && typeof actual === 'number') {
    const tolerance = ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * Math.abs(recorded);
    return Math.abs(recorded - actual) <= tolerance;
  }
  return recorded === '…' ? typeof actual === 'string' : recorded === actual;
}

/** Where an answer departs from its record. It may have more fields and more notices. */
export function differences(recorded, actual, place = ''): string[] {
  if (!isObject(recorded) || !isObject(actual)) {
    const change = `${place}: was ${JSON.stringify(recorded)}, is ${JSON.stringify(actual)}`;
    return agrees(recorded, actual) ? [] : [change];
  }
  if (place.endsWith('.notices')) {
    const lost = recorded.filter((code) => !actual.some((notice) => notice.code === code));
    return lost.map((code) => `${place}: ${code} is gone`);
  }

  // A fit lists only its nonzero coefficients, so one more of them is a different fit.
  const listed = place.endsWith('.coefficients') ? { ...recorded, ...actual } : recorded;
  const keys = Array.isArray(recorded) ? ['length', ...Object.keys(listed)] : Object.keys(listed);
  return keys.flatMap((key) => differences(recorded[key], actual[key], `${place}.${key}`));
}
