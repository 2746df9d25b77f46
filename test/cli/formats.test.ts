/** From the bundle, which has no node_modules to find a format's library in. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { cliPath, runCli, runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';

const cwd = path.join(scratchFolder({ formats: { copy: fixture('formats') } }), 'formats');
for (const name of ['table', 'y', 'beta', 'folds', 'lambda']) {
  const file = path.join(cwd, `${name}.csv`);
  writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
}
const run = (line) => runJson(line.split(' '), { cwd });

function answers(design, ending) {
  const data = `${design} --response-file y.${ending}`;
  const { knots, cv } = run(`path ${data} --truth beta.${ending} --folds folds.${ending}`);
  const check = `kkt ${data} --coefficients beta.${ending} --lambda-file lambda.${ending} --json`;
  const { fits } = JSON.parse(runCli(check.split(' '), { cwd }).stdout);
  // An array gives its fit no name.
  return { knots, cv, fits: fits.map((fit) => ({ ...fit, label: undefined })) };
}

it('takes the response, truth, folds, λ values and coefficients in each format', () => {
  const expected = answers('X.csv', 'csv');
  expect([expected.cv.folds, expected.fits[0].lambda]).toEqual([3, 0.125]);
  for (const ending of ['xlsx', 'parquet', 'npy', 'csv.gz']) {
    expect(answers('X.csv', ending), ending).toEqual(expected);
  }
}, 120_000);

it.each(['titled.xlsx', 'table-zstd.parquet', 'table-brotli.parquet', 'table.csv.gz'])(
  'gives the path of the CSV for %s',
  (name) => {
    const knotsOf = (file) => run(`path ${file} --missing drop-rows`).knots;
    expect(knotsOf(name)).toEqual(knotsOf('table.csv'));
  },
);

it("takes an experiment's design from an array or a sheet", () => {
  const outcome = (design) => {
    const experiment = {
      version: 1,
      design: { kind: 'file', ...design },
      signal: { k: 2, effects: [{ value: 3, weight: 1 }] },
      replicates: 4,
    };
    writeFileSync(path.join(cwd, 'e.lasso.json'), JSON.stringify(experiment));
    run('run e.lasso.json --replicates-out out.csv --force');
    return readFileSync(path.join(cwd, 'out.csv'), 'utf8');
  };
  const expected = outcome({ path: 'X.csv' });
  expect(outcome({ path: 'X-fortran.npy' })).toBe(expected);
  expect(outcome({ path: 'sheets.xlsx', sheet: 'Raw' })).toBe(expected);
}, 60_000);

it('asks for a sheet by its flag', () => {
  const { status, stderr } = runCli(['inspect', 'sheets.xlsx'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('--sheet Cleaned')]);
});

it.skipIf(process.platform === 'win32')('reads gzip from a pipe', () => {
  const line = 'cat table.csv.gz | "$0" "$1" path /dev/stdin --missing drop-rows --json';
  const { stdout } = spawnSync('sh', ['-c', line, process.execPath, cliPath()], { cwd });
  expect(JSON.parse(stdout).knots).toEqual(run('path table.csv --missing drop-rows').knots);
});
