/** Each column has one role. Clear evidence is acted on, and weak evidence stops the fit. */
import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { loadDataset, loadDesign } from '../../../src/data/dataset';
import { jobs } from '../../../src/jobs/data';
import { Random } from '../../../src/numerics/random';
import { example, fixture } from '../../support/files';
import { columnsOf, file, gaussianColumns, load, refusal } from './support';

const context = { monitor: () => undefined, stage: () => undefined };
const at = (name) => fixture(`columns/${name}`);
const range = (n, cell) => Array.from({ length: n }, (_, i) => cell(i));

function leastSquares({ data: { n, p, x, y, names } }) {
  const design = new Matrix(range(n, (i) => [1, ...range(p, (j) => x[j * n + i])]));
  const beta = solve(design, Matrix.columnVector([...y])).getColumn(0);
  return Object.fromEntries(names.map((name, j) => [name, Number(beta[j + 1].toPrecision(4))]));
}

/** Takes the first remedy of each question, and lists them. */
async function settle(source) {
  const taken = [];
  for (;;) {
    try {
      return { dataset: await loadDataset(source), taken };
    } catch (error) {
      const { option, value } = error.remedies[0];
      expect(taken).not.toContain(option);
      taken.push(option);
      source = { ...source, [option]: value };
    }
  }
}

describe("a real table's fit is R's", () => {
  const partner = (name) => ({ responseFile: at(name), response: 't' });
  const JOINED = { a: 2.014, b: -2.743 };

  it.each([
    ['sentinel.csv', {}, ['na', 'missing'], 2, { a: 1.953, b: -3.472 }],
    ['keys_differ.csv', partner('keys_differ_y.csv'), [], 2, JOINED],
    ['join_key.csv', partner('join_key_y.csv'), [], 2, JOINED],
    ['two_part_key.raw', partner('two_part_key_y.txt'), [], 2, JOINED],
    ['plink_ids.raw', { response: 'PHENOTYPE' }, [], 5, { SEX: -0.01933, m1_A: 0.3643 }],
    ['row_number.csv', {}, [], 2, { a: 1.974, b: -2.79 }],
    ['phone.csv', {}, [], 2, { a: 2.028, b: -3.078 }],
    ['leading_zero.csv', {}, [], 4, { a: 2.038, b: -3.094 }],
    ['timestamp.csv', {}, [], 2, { a: 1.906, b: -3.183 }],
    ['near_distinct.csv', {}, ['exclude'], 2, { a: 2.078, b: -2.842 }],
    ['titre.csv', {}, [], 4, { a: 2.03, b: -3.093 }],
    ['coords.csv', { response: 'area' }, [], 3, { X: 0.02258, Y: -2.592 }],
    ['region_na.csv', {}, ['notNa'], 4, { a: 2.124, b: -2.126 }],
    ['sparse_column.csv', {}, ['exclude'], 2, { a: 1.835, b: -3.145 }],
    ['missing_marks.csv', {}, ['missing'], 2, { a: 2.003, b: -3.054 }],
    ['dup_names.csv', {}, [], 2, { a: 2.039, 'a.1': -3.055 }],
    ['extra_header.csv', {}, [], 2, { Q1: 0.2952, Q2: -0.05444 }],
  ])('%s', async (name, options, remedies, p, coefficients) => {
    const { dataset, taken } = await settle({ path: at(name), ...options });
    expect([taken, dataset.data.p]).toEqual([remedies, p]);
    expect(leastSquares(dataset)).toMatchObject(coefficients);
  });

  it('asks whether "1,2" is a list', async () => {
    const { dataset, taken } = await settle({ path: at('multiselect.csv') });
    expect(taken).toEqual(['factor']);
    expect(dataset.data.names).toContain('modes1,2');
  });

  it('names the columns under a merged heading by both rows', async () => {
    const rows = range(12, (i) => [i % 5, i % 3, i % 4, i % 7].map((v) => v + 0.5).join());
    const { data } = await load(['Baseline,,dose,y', 'weight,height,,', ...rows]);
    expect(data.names).toEqual(['Baseline weight', 'Baseline height', 'dose']);
  });

  it('takes a first row whose cells recur for data', async () => {
    expect((await loadDesign({ path: at('headerless_text.data') })).data.n).toBe(30);
  });

  it('keeps NA missing when another spelling is named', async () => {
    const options = { response: 'sbp', na: ['?'], missing: 'drop-rows' };
    const { data } = await loadDataset({ path: at('two_missing_marks.csv'), ...options });
    expect([data.n, data.names.filter((name) => name.startsWith('site')).length]).toEqual([140, 3]);
  });

  it("finds the table among GEO's lines, however many they are", async () => {
    const { data } = await loadDesign({ path: at('geo.txt'), transpose: true });
    expect([data.n, data.p]).toEqual([8, 4]);
    const lines = [
      ...range(900, () => '!Sample_taxid_ch1\t9606\t9606'),
      'ID_REF\tS1\tS2',
      '1007\t1.5\t2',
      '1053\t3\t4.5',
      '!series_matrix_table_end',
    ];
    expect(columnsOf(await loadDesign({ path: file(lines), transpose: true }))).toEqual([
      ['1007', [1.5, 2]],
      ['1053', [3, 4.5]],
    ]);
  });

  it.each([
    ['half', 2.1],
    ['limit', 4.2],
    ['missing', undefined],
  ])('takes %s for a value below a limit', async (censored, value) => {
    const path = at('lod.csv');
    expect((await refusal(loadDataset({ path }))).remedies.map(({ value }) => value)).toContain(
      censored,
    );
    const dataset = await loadDataset({ path, censored, missing: 'drop-rows' });
    const [, b] = columnsOf(dataset)[1];
    expect([b.length, b.filter((each) => each === value).length]).toEqual(
      value ? [30, 3] : [27, 0],
    );
  });
});

const N = 30;
const [A, B, Y] = gaussianColumns(N, 3, 1).map((column) => column.map((v) => (5 + v).toFixed(2)));

/** A table with the column `name` in the middle, or first. */
function tableWith(name, cell, first = false) {
  const rows = [[name, 'a', 'b', 'y'], ...range(N, (i) => [cell(i), A[i], B[i], Y[i]])];
  return rows.map(([own, a, ...rest]) => (first ? [own, a, ...rest] : [a, own, ...rest]).join());
}

async function roleOf(lines, name, options = {}) {
  const summary = await jobs.summariseDataset(
    { source: { path: file(lines), ...options } },
    context,
  );
  const { role = 'key', doubtful } = summary.columns.find((column) => column.name === name) ?? {};
  expect(summary.problem !== null).toBe(doubtful === true);
  return doubtful ? `${role}?` : role;
}

const shuffled = (i) => 1 + ((7 * i) % N);
const day = (i) => String(1 + (i % 28)).padStart(2, '0');

describe('the role of a column', () => {
  it.each([
    ...['No', 'PID', 'SEQN', 'instant', 'ID number', 'case no.', 'userId'].map((name) => [
      name,
      (i) => 700 + 3 * shuffled(i),
      'key',
    ]),
    ...['STUDYID', 'PATNO', 'MRN', 'respondent'].map((name) => [
      name,
      (i) => 3000 + 7 * shuffled(i),
      'key',
    ]),
    ['no', (i) => 5 + 3 * i, 'key'],
    ['no', (i) => 20 + ((i * i) % 17), 'number'],
    ['index', (i) => 90 + ((i * i) % 17), 'number'],
    ['index', (i) => 90 + 3 * shuffled(i), 'key?'],
    ['salary', (i) => 38_011 + 317 * shuffled(i), 'number'],
    ['population', (i) => 11_063_608 + 104_729 * shuffled(i), 'number'],
    ['sale_day', (i) => 43_001 + 37 * shuffled(i), 'date?'],
    ['sale', (i) => `202003${day(i)}`, 'date'],
    ['lines_of_code', (i) => 11 + 37 * shuffled(i), 'number'],
    ['seen', (i) => 202_001 + (i % 12), 'date?'],
    ['seen', (i) => 201_901 + 100 * (i % 3) + (i % 7), 'date?'],
    ['week', (i) => 202_049 + (i % 5), 'date?'],
    ['quarter', (i) => 20_201 + (i % 4), 'date?'],
    ['seen', (i) => 202_001 + (i % 2), 'number'],
    ['seen', (i) => 202_001 + 97 * (i % 5), 'number'],
    ['income', (i) => 202_001 + (i % 12), 'number'],
    ['sales_to_date', (i) => 11 + 37 * shuffled(i), 'number'],
    ['visitDate', (i) => 2001 + 37 * shuffled(i), 'date?'],
    ['visit', (i) => 33_001 + 37 * shuffled(i), 'date?'],
    ['visit', (i) => 43_001.25 + 37 * shuffled(i), 'date?'],
    ['visit', (i) => 1 + (i % 4), 'number'],
    ['pressure', (i) => 43_001.25 + 37 * shuffled(i), 'number'],
    ['q1', (i) => (i % 11 === 4 ? 9 : 1 + (i % 5)), 'number?'],
    ['q1', (i) => 1 + (i % 9), 'number'],
    ['q1', (i) => [-99, -77, -66][i] ?? 1 + (i % 5), 'number?'],
    ['dose', (i) => [0, 1, 3, 9][i % 4], 'number'],
    ['group', (i) => (i % 10 === 0 ? `arm ${i}` : ''), 'label?'],
    ['remark', (i) => (i % 10 === 3 ? `see ${i}` : ''), 'label'],
    ['lipid', (i) => 700 + 3 * shuffled(i), 'number'],
    ['entry', (i) => i + 1, 'key?'],
    ['entry', shuffled, 'key?'],
    ['year', (i) => 1990 + i, 'number'],
    ['x', (i) => i + 1, 'number'],
    ['site_id', (i) => i % 4, 'number?'],
    ['site_id', (i) => i % 2, 'number'],
    ['subject', (i) => `s${i % 10}`, 'key?'],
    ['contact', (i) => 5551234567 + 104729 * shuffled(i), 'key?'],
    ['revenue', (i) => 1e7 + 25_000 * shuffled(i), 'number'],
    ['barcode', (i) => `12345678901234567${day(i)}${i % 7}`, 'key?'],
    ['area', (i) => ['01010', '20200', '30303'][i % 3], 'factor'],
    ['area', (i) => String(95 + 3 * i).padStart(3, '0'), 'key?'],
    ['seen', (i) => `202003${day(i)}`, 'date'],
    ['seen', (i) => `${day(i % 5)}JAN2020:00:00:00`, 'date'],
    ['seen', (i) => `202003${day(i % 5)}T000000`, 'date'],
    ['seen', (i) => (i === 3 ? 'unknown' : `2020-03-${day(i % 12)}`), 'date'],
    ['visit date', (i) => 43831 + (i % 9), 'date?'],
    ['seen', (i) => 43831 + 7 * (i % 9), 'date?'],
    ['salary', (i) => 38_000 + 250 * (i % 9), 'number'],
    ['NO', (i) => 10 + (i % 9), 'number'],
    ['dilution', (i) => `1:${10 * 2 ** (i % 3)}`, 'factor'],
    ['sampling_weight', (i) => 1.5 + (i % 4), 'excluded'],
    ['weight', (i) => 61.5 + (i % 9), 'number'],
    ['comment', () => '', 'excluded'],
    ['comment', () => 'NA', 'excluded'],
  ])('%s, case %#', async (name, cell, role) => {
    expect(await roleOf(tableWith(name, cell), name)).toBe(role);
  });

  it('is a key if it comes first and counts the rows', async () => {
    expect(
      await roleOf(
        tableWith('entry', (i) => i + 1, true),
        'entry',
      ),
    ).toBe('key');
  });

  it.each([
    [{ number: ['entry'] }, 'number'],
    [{ include: ['entry'] }, 'number'],
    [{ factor: ['entry'] }, 'factor'],
    [{ key: ['entry'] }, 'key'],
    [{ exclude: ['entry'] }, 'excluded'],
    [{ response: 'entry' }, 'response'],
  ])('is what %j says', async (options, role) => {
    expect(await roleOf(tableWith('entry', shuffled), 'entry', options)).toBe(role);
  });

  it('is a number on request, from row labels, padded digits or dates', async () => {
    const firstValue = async (name, cell) =>
      (await load(tableWith(name, cell, true), { number: [name] })).data.x[0];
    expect(await firstValue('id', (i) => 12 + i)).toBe(12);
    expect(await firstValue('code', (i) => `0${1 + (i % 3)}0`)).toBe(10);
    expect(await firstValue('day', (i) => `1970-02-${day(i)}`)).toBe(31);
  });

  it('is in doubt if y is one of two, or one of a pair of coordinates', async () => {
    expect(
      await roleOf(
        tableWith('y', (i) => i % 4),
        'y',
      ),
    ).toBe('response?');
    expect((await refusal(loadDesign({ path: at('coords.csv') }))).code).toBe('doubtful-column');
    expect((await loadDesign({ path: at('coords.csv'), include: ['Y'] })).data.p).toBe(4);
  });
});

describe('a code for a missing value', () => {
  const coded = (code, cell = (i) => B[(i + 1) % N]) =>
    tableWith('v', (i) => (i % 11 === 4 ? code : cell(i)));

  it.each([-999, -200, -9, 9999, 99, -99.9, -999.25, -32768, -3.4028235e38])(
    '%d is asked about, and either answer is kept',
    async (code) => {
      const { remedies, places } = await refusal(load(coded(code)));
      expect(places.map(({ line }) => line)).toEqual([6, 17, 28]);
      const [missing, kept] = remedies.map(({ option, value }) => ({ [option]: value }));
      expect((await load(coded(code), { ...missing, missing: 'drop-rows' })).data.n).toBe(27);
      expect((await load(coded(code), kept)).data.x).toContain(code);
    },
  );

  it('is found among wide positive values, beside its neighbours, and in a response', async () => {
    expect(
      await roleOf(
        coded(-200, (i) => 650 + 47 * i),
        'v',
      ),
    ).toBe('number?');
    const survey = tableWith('v', (i) => [98, 99, 1, 2, 3, 4, 5][i % 7]);
    expect((await refusal(load(survey))).remedies[0].value).toEqual(['99', '98']);
    expect((await refusal(load(coded(9999), { response: 'v' }))).code).toBe('missing-code');
    const responseFile = file(['t', ...Y.with(3, '-999')]);
    expect((await refusal(load(['a', ...A], { responseFile }))).code).toBe('missing-code');
  });

  it('is named by column where it is a true value in another', async () => {
    const lines = ['u,v,y', ...range(N, (i) => [2 * i - 21, i === 2 ? -9 : B[i], Y[i]].join())];
    const { dataset } = await settle({ path: file(lines) });
    expect([dataset.data.n, dataset.data.x.includes(-9)]).toEqual([N - 1, true]);
  });

  it.each(['?', '.a', '.z'])('%s is one among numbers', async (mark) => {
    expect((await load(coded(mark), { missing: 'drop-rows' })).data.n).toBe(27);
  });
});

describe('a baseline', () => {
  it('is the level that has no indicator', async () => {
    const { data } = await loadDataset({ path: at('arm.csv'), baseline: ['arm=control'] });
    expect(data.names).toEqual(['armDrug A', 'armDrug B', 'x1']);
  });

  it.each([
    ['arm=Control', /no level "Control"/],
    ['arm', /like --baseline "arm=Drug A"/],
    ['x1=2', /not a factor/],
    ['arms=control', /Did you mean "arm"/],
  ])('%s is refused', async (item, message) => {
    expect((await refusal(loadDataset({ path: at('arm.csv'), baseline: [item] }))).message).toMatch(
      message,
    );
  });
});

describe('a clean table', () => {
  it.each(['diabetes.csv', 'simulated.csv'])('such as %s meets no question', async (name) => {
    const { questions, notices } = await jobs.summariseDataset(
      { source: { path: example(name) } },
      context,
    );
    expect([questions, notices]).toEqual([[], []]);
  });

  it.each([
    ['skewed counts', (z, j) => Math.round(Math.exp(1 + (j % 4) + z))],
    ['signed scores', (z, j) => Math.round((1 + (j % 9)) * z)],
    ['genotypes', (z) => Math.sign(Math.round(z))],
  ])('of 3,000 columns of %s meets none', async (_, cell) => {
    const random = new Random(2, 'design');
    const rows = range(40, () => range(3000, (j) => cell(random.normal(), j)).join());
    const { data } = await loadDesign({
      path: file([range(3000, (j) => `g${j}`).join(), ...rows]),
    });
    expect(data.p).toBe(3000);
  });
});
