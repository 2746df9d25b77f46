/** From a file of about 40 MB to a design matrix, beside pandas' `read_csv`. */
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { Random } from '../../src/numerics/random';
import { bestOf, type Row, type Suite } from '../suite.mts';

interface Kind {
  name: string;
  rows: number;
  columns: number;
  cell(random: Random): string;
  /** R quotes its row names, which takes the parser off its fastest route. */
  quotedLabels?: boolean;
}

const KINDS: Kind[] = [
  { name: '17 digits', rows: 1000, columns: 2000, cell: (random) => String(random.normal()) },
  {
    name: '15 digits, row names',
    rows: 1100,
    columns: 2000,
    cell: (random) => random.normal().toPrecision(15),
    quotedLabels: true,
  },
  { name: '4 decimals', rows: 270_000, columns: 20, cell: (random) => random.normal().toFixed(4) },
  { name: 'genotypes', rows: 1000, columns: 20_000, cell: (random) => String(random.integer(3)) },
];

function save(file: string, { rows, columns, cell, quotedLabels }: Kind): void {
  const random = new Random(1, 'design');
  const line = (label: string, cells: string[]): string =>
    `${quotedLabels ? `"${label}",` : ''}${cells.join()}\n`;
  const names = Array.from({ length: columns }, (_, j) => (j === 0 ? 'y' : `x${j}`));
  const body = Array.from({ length: rows }, (_, i) =>
    line(
      String(i + 1),
      names.map(() => cell(random)),
    ),
  );
  writeFileSync(file, line('', names) + body.join(''));
}

export const suite: Suite = async (bench) => {
  const file = path.join(bench.scratch, 'table.csv');
  const rows: Row[] = [];
  let version = 0;
  // A new modification time keeps the reader's cache out of it.
  const read = (): Promise<unknown> => {
    utimesSync(file, ++version, version);
    return loadDataset({ path: file });
  };
  for (const kind of KINDS) {
    save(file, kind);
    rows.push({
      work: `${kind.name}, ${kind.rows} × ${kind.columns}`,
      ours: (await bestOf(3, read)).seconds,
      peers: { read_csv: bench.peer<number>('read_csv.py', [file]) },
      note: `${Math.round(statSync(file).size / 1e6)} MB`,
    });
  }
  return [{ title: 'Reading a table', rows }];
};
