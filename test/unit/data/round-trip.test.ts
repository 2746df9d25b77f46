/** A variable's row is never lost, whatever the variable is called. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NameIndex } from '../../../src/data/names';
import { readByVariable } from '../../../src/data/side-files/by-variable';
import { readLabelled } from '../../../src/data/side-files/labelled';
import { readFolds, loadLambdas } from '../../../src/data/side-files/vectors';
import { toCsv } from '../../../src/export/csv';
import { codesOf, file, load, refusal } from './support';

const NAMES = [
  ...['total', 'total protein', 'Mean', 'SD', 'n', 'Sum', 'y', 'id', 'name', 'variable', 'beta'],
  ...['# of visits', '#1', '#N/A', 'NA', '.', '?', 'TRUE', 'F', 'Inf', 'Source: lab', '---'],
  ...['007', '1.10', '1.1', '1e5', '0', '1', '2', '12%', '1,5', '-1', '2020-01-01', '<0.5'],
  ...['a,b', 'a;b;c', 'a|b', 'a\tb', 'a 1 2', 'say "x"', 'a\nb', '=1+1', '@x', 'sep=;', '```'],
  ...['!Sample_title', 'é'],
];

it('reads back the coefficients that it writes', { timeout: 30_000 }, async () => {
  const names = fc.shuffledSubarray(NAMES, { minLength: 1, maxLength: 5 });
  const values = fc.array(fc.constantFrom(0, 1, 2, 3, 6, -0.25, 1.234), { minLength: 5 });
  const check = async (chosen, drawn) => {
    const beta = drawn.slice(0, chosen.length);
    const variables = new NameIndex(chosen);
    const rows = chosen.map((name, j) => [name, beta[j]]);

    const truth = file(toCsv(['variable', 'beta'], rows));
    const read = await readByVariable(truth, variables, { sideFile: true, what: '', fill: NaN });
    expect([...read.values]).toEqual(beta);

    const fit = file(toCsv(['variable', 'lambda=0.5'], [['(Intercept)', 1], ...rows]));
    const table = await readLabelled(fit, variables);
    expect([...table.column(0)]).toEqual([1, ...beta]);
    expect(table.rowLabels.slice(1).map((label) => variables.find(label))).toEqual([
      ...beta.keys(),
    ]);
  };
  await fc.assert(fc.asyncProperty(names, values, check), {
    numRuns: Number(process.env.FUZZ_RUNS ?? 300),
    seed: 1,
  });
});

it.each([
  [
    ['a,1', 'b,2', 'c,3', 'total protein,6'],
    [1, 2, 3, 6, 0],
  ],
  [
    ['# of visits,4', 'a,1', 'b,2'],
    [1, 2, 0, 0, 4],
  ],
  [
    ['# a comment', 'a,1', '# b,2', 'c,3'],
    [1, 0, 3, 0, 0],
  ],
])('takes a truth without a header whole: %j', async (lines, beta) => {
  const variables = new NameIndex(['a', 'b', 'c', 'total protein', '# of visits']);
  const options = { sideFile: true, what: '', fill: 0 };
  expect([...(await readByVariable(file(lines), variables, options)).values]).toEqual(beta);
});

it('keeps a total among variables in rows', async () => {
  const lines = [',s1,s2,s3', 'y,1,5,2', '# of visits,2,1,4', 'b,3,3,1', 'total,6,9,7'];
  expect((await load(lines, { transpose: true })).data.names).toEqual([
    '# of visits',
    'b',
    'total',
  ]);
});

it('does not take a column of totals beside variables in rows for an observation', async () => {
  const lines = [',s1,s2,s3,Total', 'y,1,5,2,8', 'a,2,1,4,7', 'b,3,3,1,7'];
  expect((await refusal(load(lines, { transpose: true }))).message).toMatch(/"Total", sums up/);
  expect((await load(lines, { transpose: true, skipLast: 0 })).data.n).toBe(4);
});

it('passes on what was left out of a file that goes with the data', async () => {
  const note = ['', 'Source: the lab'];
  const dataset = await load([',a,y', 'u,1,2', 'v,3,5']);
  const folds = await readFolds(file([',fold', 'v,1', 'u,2', ...note]), dataset);
  expect(codesOf(folds)).toEqual(['notes-dropped', 'matched-by-label']);
  expect(codesOf(await loadLambdas(file(['0.5', '# 0.3', '0.25'])))).toEqual(['comments-dropped']);
  expect(codesOf(await readLabelled(file([',b', 'a,0.5', 'c,2', ...note])))).toEqual([
    'notes-dropped',
  ]);
});

it('does not take a first column of 10,001 repeated levels for row labels', async () => {
  const lines = [
    'g,a,y',
    ...Array.from({ length: 30_003 }, (_, i) => `g${i % 10_001},${i % 7},${i % 5}`),
  ];
  expect((await refusal(load(lines))).message).toMatch(/10,001 levels.*--exclude g/);
  expect((await load(lines, { exclude: ['g'] })).report.rowNames).toBe(false);
});
