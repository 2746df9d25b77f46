import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { loadDataset, loadDesign } from '../../../src/data/dataset';
import { InputError } from '../../../src/model/core/errors';
import { TABLE_EXTENSIONS } from '../../../src/model/data/file-kinds';
import { Random } from '../../../src/numerics/random';
import { ROOT, scratchFolder } from '../../support/files';
import { columnsOf, file, refusal } from '../data/support';
import { cellsOf, readGrid, sample } from './support';

const bytesOf = (name) => readFileSync(sample(name));

function named(name, content) {
  return join(scratchFolder({ [name]: content }), name);
}

/** Every cell as the table has it, with its column's name and kind. */
function contentOf({ table }) {
  const texts = (cells) => Array.from({ length: table.rows }, (_, row) => cells.text(row));
  return [
    texts(table.labels),
    ...table.columns.map(({ name, kind, cells }) => [name, kind, texts(cells)]),
  ];
}

describe('the same table', () => {
  const CODECS = ['none', 'snappy', 'gzip', 'zstd', 'brotli', 'lz4', 'groups'];
  const options = { missing: 'drop-rows' };

  it.each([
    ...['table.xlsx', 'titled.xlsx', ...CODECS.map((codec) => `table-${codec}.parquet`)].map(
      (name) => [name, sample(name)],
    ),
    ['gzip', named('table.csv.gz', gzipSync(bytesOf('table.csv')))],
    ['a workbook that is called .csv', file(bytesOf('table.xlsx'))],
  ])('comes from %s', async (_, path) => {
    const expected = await loadDataset({ path: sample('table.csv'), ...options });
    const dataset = await loadDataset({ path, ...options });
    expect(expected.data.names).toEqual([
      'dose',
      'count',
      'tissuelung',
      'tissuerénal',
      'smoker',
      'bmi',
    ]);
    expect(dataset.data).toEqual(expected.data);
    expect(contentOf(dataset)).toEqual(contentOf(expected));
  });

  it.each([
    ['X.npy', {}],
    ['X-fortran.npy', {}],
    ['X-transposed.npy', { transpose: true }],
  ])('comes from %s, packed or not', async (name, chosen) => {
    const expected = columnsOf(await loadDesign({ path: sample('X.csv') }));
    for (const path of [sample(name), named(`${name}.gz`, gzipSync(bytesOf(name)))]) {
      expect(columnsOf(await loadDesign({ path, ...chosen }))).toEqual(expected);
    }
  });

  it.each([
    ['titled.xlsx', {}, 'row 8, column 7 (bmi', 8, 7],
    ['table-snappy.parquet', {}, 'row 5, column 7 (bmi', 5, 7],
    ['gaps.npy', { response: 'V1' }, 'row 2, column 2 (V2', 2, 2],
  ])('has its missing cell named in %s', async (name, chosen, words, line, column) => {
    const { message, places } = await refusal(loadDataset({ path: sample(name), ...chosen }));
    expect(message).toContain(words);
    expect(places[0]).toMatchObject({ line, column });
  });
});

describe('a workbook', () => {
  const path = sample('sheets.xlsx');

  it('gives the response from the sheet that is named', async () => {
    const source = { path, sheet: 'Cleaned', responseFile: path, missing: 'drop-rows' };
    await expect(loadDataset(source)).rejects.toMatchObject({
      remedies: ['Raw', 'Cleaned'].map((value) => ({ option: 'responseSheet', value })),
    });
    const { data } = await loadDataset({ ...source, responseSheet: 'Cleaned' });
    const alone = await loadDataset({ path, sheet: 'Cleaned', missing: 'drop-rows' });
    expect(data.y).toEqual(alone.data.y);
    await expect(loadDataset({ path, sheet: 'Raw', responseSheet: 'Raw' })).rejects.toThrow(
      'goes with',
    );
  });

  it('is read from its only table, and says which sheet that is', async () => {
    const { report } = await loadDataset({ path: sample('titled.xlsx'), missing: 'drop-rows' });
    expect(report).toMatchObject({ format: 'xlsx', sheet: 'Trial', sheets: ['Notes', 'Trial'] });
    expect(report.description).toContain('sheet "Trial", 2 rows skipped, names on row 3');
  });

  it('with two tables needs to be told which', async () => {
    const { code, remedies } = await refusal(loadDataset({ path }));
    expect([code, ...remedies.map(({ value }) => value)]).toEqual([
      'which-sheet',
      'Raw',
      'Cleaned',
    ]);
    expect((await loadDataset({ path, sheet: 'Raw' })).data.n).toBe(24);
    expect((await loadDataset({ path, sheet: 'cleaned' })).data.n).toBe(20);
    expect((await refusal(loadDataset({ path, sheet: 'Final' }))).message).toMatch(
      /no sheet called "Final".*"Raw" and "Cleaned"/,
    );
  });
});

describe('types', () => {
  it('of Parquet become what a CSV would hold', async () => {
    const moment = '2024-02-29 12:30:00';
    expect(cellsOf(await readGrid(sample('types.parquet'), {}))).toEqual([
      [-1, 1, 0.5, 0.3, '2024-02-29', moment, '09:05:00', '007', ''],
      ['', 2, 'NaN', -12.05, '', moment, '00:00:00', 'a', ''],
      [3, '18446744073709551615', '-Inf', '', '1969-12-31', moment, '', '', ''],
    ]);
  });

  it("include pandas' range of labels, if it does not count from 0", async () => {
    const { table } = await loadDesign({ path: sample('X-range.parquet') });
    expect([table.labels.text(0), table.labels.text(1), table.columns.length]).toEqual([
      '3',
      '5',
      4,
    ]);
  });

  it.each(['int8', 'uint16', 'int64', 'float16', 'float32', 'bool'])('include %s', async (type) => {
    const { data } = await loadDesign({ path: sample(`${type}.npy`) });
    expect([...data.x]).toEqual(type === 'bool' ? [0, 1, 1, 1, 1, 1] : [0, 2, 3, 1, 100, 1]);
  });
});

describe('a refusal', () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');

  it.each([
    ['table.rds', /readRDS/],
    ['table.RData', /load\(file\)/],
    ['table.dta', /export delimited/],
    ['table.feather', /read_feather/],
    ['arrays.npz', /numpy\.load/],
    ['big-endian.npy', /astype\(float\)/],
    ['complex.npy', /astype\(float\)/],
    ['objects.npy', /astype\(float\)/],
    ['cube.npy', /3 dimensions \(2 × 3 × 4\)/],
    ['nested.parquet', /"doses" holds lists/],
  ])('says what to do with %s', async (name, advice) => {
    expect((await refusal(loadDesign({ path: sample(name) }))).message).toMatch(advice);
  });

  it.each([
    ['a.xls', latin1('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0'), /save it as \.xlsx/],
    ['a.mat', latin1('MATLAB 5.0 MAT-file, Platform: GLNXA64\0\x01IM'), /writematrix/],
    ['a.sav', latin1('$FL2@(#) IBM SPSS STATISTICS\x02\0\0\0'), /SPSS/],
    ['a.sas7bdat', latin1(`${'\0'.repeat(12)}\xc2\xea\x81\x60`), /PROC EXPORT/],
    ['a.zip', zipSync({ 'a.csv': bytesOf('X.csv') }), /zip archive.*Unpack it/],
    ['a.ods', zipSync({ 'content.xml': new Uint8Array(1) }), /Save it as \.xlsx/],
    ['a.parquet.gz', gzipSync(bytesOf('y.parquet')), /Unpack it with gunzip/],
    ['a.bin', latin1('\xfe\x01\x02\0\x03'), /binary data.*Export the table/],
  ])('and with %s', async (name, bytes, advice) => {
    const { code, message } = await refusal(loadDesign({ path: named(name, bytes) }));
    expect([code, message]).toEqual(['binary-file', expect.stringMatching(advice)]);
  });

  it('spares text under such a name', async () => {
    expect((await loadDesign({ path: named('X.mat', bytesOf('X.csv')) })).data.p).toBe(4);
  });

  it.each([
    ['X.csv', { sheet: 'Raw' }, '--sheet'],
    ['table.xlsx', { delimiter: ';' }, '--delimiter'],
    ['X.npy', { skip: 2 }, '--skip'],
    ['X.npy', { header: true }, '--header'],
    ['y.parquet', { header: false }, '--no-header'],
  ])('names an option that means nothing for %s', async (name, options, flag) => {
    const { message } = await refusal(loadDesign({ path: sample(name), ...options }));
    expect(message).toContain(`${flag} does not apply`);
  });

  it.each([
    ['table.xlsx', bytesOf('table.xlsx')],
    ['table.parquet', bytesOf('table-snappy.parquet')],
    ['X.npy', bytesOf('X.npy')],
    ['X.csv.gz', gzipSync(bytesOf('X.csv'))],
  ])('is all that comes of damage to %s', async (name, bytes) => {
    const cut = named(name, bytes.subarray(0, bytes.length - 30));
    expect((await refusal(loadDesign({ path: cut }))).code).toBe('damaged-file');

    const random = new Random(1, 'noise');
    for (let run = 0; run < 40; run++) {
      const changed = Buffer.from(bytes);
      changed[random.integer(bytes.length)] ^= 1 + random.integer(255);
      await loadDesign({ path: file(changed), missing: 'drop-rows' }).catch((error) =>
        expect(error).toBeInstanceOf(InputError),
      );
    }
  });
});

describe('the limit', () => {
  const rows = `${'1,'.repeat(499)}2\n`.repeat(1000);

  it('is judged from the start of a text', async () => {
    const path = file(rows.repeat(45));
    truncateSync(path, 1e9);
    expect((await refusal(loadDesign({ path }))).message).toMatch(
      /about 1,000,000 rows.*200 million/,
    );
  });

  it('applies to gzip unpacked', async () => {
    const path = file(Buffer.concat(Array(4000).fill(gzipSync(rows))));
    expect((await refusal(loadDesign({ path }))).message).toMatch(/about .* rows.*200 million/);
  });

  it("is judged from an array's header", async () => {
    const header = bytesOf('X.npy')
      .toString('latin1', 0, 128)
      .replace('(24, 4), }       ', '(30000, 10000), }');
    const { message } = await refusal(loadDesign({ path: file(Buffer.from(header, 'latin1')) }));
    expect(message).toMatch(/30,000 rows of 10,000 columns.*200 million/);
  });

  it("is judged from a workbook's directory", async () => {
    const parts = { 'xl/workbook.xml': new Uint8Array(1e6) };
    const bytes = Buffer.from(zipSync(parts, { level: 0 }));
    // An entry of the directory has its unpacked size 22 bytes before its name.
    bytes.writeUInt32LE(900e6, bytes.lastIndexOf('xl/workbook.xml') - 22);
    const path = file(bytes);
    expect((await refusal(loadDesign({ path }))).message).toMatch(/900 MB unpacked.*400 MB/);
  });
});

it('is offered in the editor for each extension', () => {
  const { contributes } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const patterns = contributes.customEditors.flatMap(({ selector }) =>
    selector.flatMap(({ filenamePattern }) => /\{(.*)\}/.exec(filenamePattern)[1].split(',')),
  );
  expect(patterns.toSorted()).toEqual(TABLE_EXTENSIONS.toSorted());

  const [, source] = /=~ \/(.*)\/i/.exec(contributes.menus['explorer/context'][0].when);
  const unoffered = TABLE_EXTENSIONS.filter((end) => !new RegExp(source).test(`a.${end}`));
  // Files of these kinds are seldom tables, and have Open With.
  expect(unoffered).toEqual(['tab', 'dat', 'txt']);
});
