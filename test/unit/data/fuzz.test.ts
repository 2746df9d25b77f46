/** For a longer run with another seed: FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run data/fuzz */
import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadDataset, loadDesign } from '../../../src/data/dataset';
import { readLabelled } from '../../../src/data/side-files/labelled';
import { loadTruth } from '../../../src/data/side-files/truth';
import { readFolds, loadLambdas } from '../../../src/data/side-files/vectors';
import { jobs } from '../../../src/jobs/data';
import { InputError } from '../../../src/model/core/errors';
import { file } from './support';

const settings = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 150),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};
const TIMEOUT = 400 * settings.numRuns;
const context = { monitor: () => undefined, stage: () => undefined };

const SEEDS = [
  'a,b,y\n1.5,2,3\n4,5.25,6\n7,8,-9\n2,1,0\n',
  '"";"a";"g";"y"\r\n"1";1,5;"u";3\r\n"2";2,5;"v";1\r\n"3";0,5;"u";2\r\n',
  'a y\nr1 1 2\nr2 3 5\nr3 4 4\n',
  'Title\n\nid\tok\ty\n1\tTRUE\t1,200.5\n2\tFALSE\tNA\n3\tTRUE\t7\nTotal\t2\t1,207.5\n',
  '# a b\n1e0 2e-3\n3 4\n',
  'a,1\nb,2\n',
  '1\n2\n1\n2\n',
  '2 x 1 sparse Matrix of class "dgCMatrix"\n   s0\na 1.5\nb .\n',
];
const PIECES = [
  ...',;\t \n\r"#.-%(y0\0é\uFFFD\uFEFF',
  '',
  '',
  'NA',
  '1e308',
  '1e-320',
  '__proto__',
  '\n\n',
  '1,234',
];

const damaged = fc
  .tuple(
    fc.constantFrom(...SEEDS),
    fc.array(
      fc.tuple(fc.nat(200), fc.constantFrom(0, 0, 1, 1, 3, 30), fc.constantFrom(...PIECES)),
      { maxLength: 6 },
    ),
  )
  .map(([seed, edits]) =>
    edits.reduce((text, [position, cut, piece]) => {
      const at = position % (text.length + 1);
      return text.slice(0, at) + piece + text.slice(at + cut);
    }, seed),
  );

const sometimes = (...values) =>
  fc.constantFrom(...values, ...Array(3 * values.length).fill(undefined));
const options = fc.record({
  delimiter: sometimes(',', 'space', '.'),
  decimal: sometimes('.', ','),
  header: sometimes(true, false),
  rowNames: sometimes(true, false),
  skip: sometimes(0, 1, 99),
  skipLast: sometimes(0, 2),
  transpose: sometimes(true),
  factor: sometimes(['a']),
  na: sometimes(['2']),
  missing: sometimes('drop-rows'),
  intercept: sometimes(false),
  standardize: sometimes(false),
});

function expectFinite(value) {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new Error(`${value} in a result`);
  }
  if (typeof value === 'object' && value !== null) {
    Object.values(value).forEach(expectFinite);
  }
}

it(
  'gives finite numbers or an input error for any damaged file',
  { timeout: TIMEOUT },
  async () => {
    const design = await loadDataset({ path: file(SEEDS[0]) });
    let results = 0;
    const check = async (text, chosen) => {
      const path = file(text);
      const source = { path, ...chosen };
      const place = { file: path, line: 2, column: 2 };
      const range = { row: 0, rowCount: 9, column: 0, columnCount: 9, place };
      for (const read of [
        async () => (await loadDesign(source)).data,
        async () => (await loadDataset({ path: design.report.file, responseFile: path })).data,
        async () => (await readLabelled(path)).row(0),
        () => loadTruth({ truth: path }, design),
        () => readFolds(path, design),
        () => loadLambdas(path),
        ...Object.values(jobs).map((job) => () => job({ source, ...range }, context)),
      ]) {
        try {
          expectFinite(await read());
          results++;
        } catch (error) {
          if (!(error instanceof InputError) || /undefined|\[object/.test(error.message)) {
            throw error;
          }
        }
      }
      rmSync(path);
    };
    await fc.assert(fc.asyncProperty(damaged, options, check), settings);
    expect(results).toBeGreaterThan(settings.numRuns);
  },
);

const value = fc.oneof(
  fc.integer({ min: -3, max: 2000 }),
  fc.integer({ min: -9999, max: 9999 }).map((whole) => whole / 1000),
  fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((number) => number + 0),
);
const saved = fc.record({
  rows: fc.integer({ min: 2, max: 6 }).chain((width) =>
    fc.array(fc.array(value, { minLength: width, maxLength: width }), {
      minLength: 2,
      maxLength: 9,
    }),
  ),
  dialect: fc.constantFrom(',.', ';,', ';.', '\t.', '\t,', ' .', ' ,'),
  header: fc.constantFrom('none', 'plain', 'quoted', 'comment'),
  labels: fc.constantFrom('none', 'none', 'index', 'text', 'short'),
  newline: fc.constantFrom('\n', '\r\n'),
});

function save({ rows, dialect: [delimiter, mark], header, labels, newline }) {
  const labelled =
    labels === 'text' || (labels !== 'none' && header !== 'none' && header !== 'comment');
  const body = rows.map((row, i) => [
    ...(labelled ? [labels === 'text' ? `s${i}` : i] : []),
    ...row.map((number) => String(number).replace('.', mark)),
  ]);
  const corner = labelled && labels !== 'short' ? [labels === 'text' ? 'name' : ''] : [];
  const names = [...corner, ...rows[0].map((_, j) => `x${j}`)].map((name) =>
    header === 'quoted' ? `"${name}"` : name,
  );
  const text = (header === 'none' ? body : [names, ...body]).map((row) => row.join(delimiter));
  return (header === 'comment' ? '# ' : '') + text.join(newline);
}

it('reads a sound file rightly, or says that it is ambiguous', { timeout: TIMEOUT }, async () => {
  const check = async (table) => {
    const path = file(save(table));
    try {
      const { data, notices } = await loadDesign({ path });
      // By chance a first row may be pandas' 0, 1, 2.
      fc.pre(!notices.some(({ code }) => code === 'numeric-header'));
      expect([...data.x]).toEqual(table.rows[0].flatMap((_, j) => table.rows.map((row) => row[j])));
    } catch (error) {
      if (!/^ambiguous-/.test(error.code)) {
        error.message += `\n${save(table)}`;
        throw error;
      }
    }
    rmSync(path);
  };
  await fc.assert(fc.asyncProperty(saved, check), settings);
});
