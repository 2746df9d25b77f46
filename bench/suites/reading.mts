/**
 * From a file to a design matrix in a new process on one core, which is what a user waits for. The
 * peers only read the table, and their time leaves out starting R or Python and loading the library.
 */
import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Random } from '../../src/numerics/random';
import { runMeasured } from '../command-line.mts';
import type { Bench, Row, Suite } from '../suite.mts';

interface Kind {
  name: string;
  rows: number;
  /** Columns of numbers, the response among them. */
  columns: number;
  number(random: Random): string;
  /** Further columns by name, which come first. */
  others?: Record<string, (random: Random, row: number) => string>;
}

const longDecimal = (random: Random): string => String(random.normal());
const oneOf =
  (...levels: string[]) =>
  (random: Random): string =>
    levels[random.integer(levels.length)];
const DAY = 86_400_000;

const KINDS: Kind[] = [
  { name: '17 digits', rows: 5000, columns: 430, number: longDecimal },
  {
    name: '4 decimals',
    rows: 270_000,
    columns: 20,
    number: (random) => random.normal().toFixed(4),
  },
  { name: 'genotypes', rows: 1000, columns: 20_000, number: oneOf('0', '1', '2') },
  {
    name: 'mixed text',
    rows: 300_000,
    columns: 10,
    number: (random) => random.normal().toFixed(3),
    others: {
      id: (_, row) => `S${String(row).padStart(7, '0')}`,
      tissue: oneOf('liver', 'lung', 'kidney', 'heart'),
      sex: oneOf('female', 'male'),
      site: oneOf('"Boston, MA"', '"Austin, TX"', 'Paris'),
      smoker: oneOf('TRUE', 'FALSE'),
      age: (random) => String(20 + random.integer(60)),
      visit: (random) => new Date(DAY * (18_000 + random.integer(900))).toISOString().slice(0, 10),
    },
  },
];

const WIDE: Kind[] = [
  { name: '17 digits', rows: 150, columns: 11_000, number: longDecimal },
  { name: '17 digits', rows: 100, columns: 100_000, number: longDecimal },
];

function save(file: string, { rows, columns, number, others = {} }: Kind): void {
  const random = new Random(1, 'design');
  const names = Array.from({ length: columns }, (_, j) => (j === 0 ? 'y' : `x${j}`));
  writeFileSync(file, `${[...Object.keys(others), ...names].join()}\n`);
  let text = '';
  for (let row = 0; row < rows; row++) {
    const first = Object.values(others).map((cell) => cell(random, row));
    text += `${[...first, ...names.map(() => number(random))].join()}\n`;
    if (text.length > 1e6 || row === rows - 1) {
      appendFileSync(file, text);
      text = '';
    }
  }
}

const RUNS = 5;

function leastOf(time: () => number | undefined, runs: number): number | undefined {
  const times = Array.from({ length: runs }, time).filter((seconds) => seconds !== undefined);
  return times.length > 0 ? Math.min(...times) : undefined;
}

function measure(bench: Bench, kind: Kind): Row {
  const file = path.join(bench.scratch, 'table.csv');
  save(file, kind);
  const runs = Array.from({ length: RUNS }, () =>
    runMeasured(bench, ['path', file, '--min-ratio', '0.5'], { oneCore: true }),
  );
  const width = kind.columns + Object.keys(kind.others ?? {}).length;
  return {
    work: `${kind.name}, ${kind.rows} × ${width}`,
    ours: Math.min(...runs.map(({ timings }) => timings.read)),
    peers: {
      fread: leastOf(() => bench.peer<number>('fread.R', [file]), RUNS),
      read_csv: leastOf(() => bench.peer<number>('read_csv.py', [file]), 2),
    },
    note: `file ${Math.round(statSync(file).size / 1e6)} MB, peak ${runs[0].peakMegabytes} MB`,
  };
}

export const suite: Suite = (bench) => [
  { title: 'Reading a table', rows: KINDS.map((kind) => measure(bench, kind)) },
  { title: 'Reading a wide table', rows: WIDE.map((kind) => measure(bench, kind)) },
];
