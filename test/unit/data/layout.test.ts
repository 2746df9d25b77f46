/** Files as people save them give the clean file's numbers, or a message with cause and place. */
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadDataset, loadDesign } from '../../../src/data/dataset';
import { codesOf, columnsOf, file, load, refusal } from './support';

const HEADER = 'a,b,y';
const ROWS = ['1.5,20,3', '-0.25,35,4.5', '2,41,-1', '0.75,18,2'];
const LINES = [HEADER, ...ROWS];
const TEXT = LINES.join('\n');
const COLUMNS = [
  ['a', [1.5, -0.25, 2, 0.75]],
  ['b', [20, 35, 41, 18]],
];
const labelled = (header, label) => [header, ...ROWS.map((row, i) => `${label(i)},${row}`)];
const european = (text) => text.replaceAll(',', ';').replaceAll('.', ',');

describe('the same table', () => {
  it.each([
    ['no last newline', TEXT],
    ['CRLF', LINES.join('\r\n')],
    ['CR', LINES.join('\r')],
    ['CR CR LF', `${LINES.join('\r\r\n')}\r\r\n`],
    ['mixed line ends', `${HEADER}\r\n${ROWS.join('\n')}`],
    ['UTF-8 mark', `\uFEFF${TEXT}`],
    ['UTF-16 with tabs', Buffer.from(`\uFEFF${TEXT.replaceAll(',', '\t')}`, 'utf16le')],
    ['bars', TEXT.replaceAll(',', '|')],
    ['aligned by spaces', LINES.map((line) => `  ${line.replaceAll(',', '   ')} `)],
    ['decimal commas', european(TEXT)],
    ['decimal commas and spaces', european(TEXT).replaceAll(';', ' ')],
    ['decimal commas and tabs', european(TEXT).replaceAll(';', '\t')],
    [
      'decimal commas in quotes',
      european(TEXT)
        .replace(/[^;\n]+/g, '"$&"')
        .replaceAll(';', ','),
    ],
    ['semicolons and points', TEXT.replaceAll(',', ';')],
    ['a row of units', [HEADER, 'kg,cm,s', ...ROWS]],
    ['units for some columns', [HEADER, 'kg,,%', ...ROWS]],
    ['dashes for units', [HEADER, '-,,-', ...ROWS]],
    ['--header-rows', [HEADER, '1,2,3', '4,5,6', ...ROWS], { headerRows: 3 }],
    ['padding', TEXT.replaceAll(',', ' , ')],
    ['padded quotes', ['"a", "b", "y"', ...ROWS]],
    ['empty rows', ['', ',,', HEADER, '', ROWS[0], ',,', ...ROWS.slice(1), ' ', ',,']],
    ['a delimiter after every line', LINES.map((line) => `${line},`)],
    ['a delimiter after the rows only', [HEADER, ...ROWS.map((row) => `${row},`)]],
    ['a delimiter after the header only', [`${HEADER},`, ...ROWS]],
    ['an empty margin', [',,,', ',My study,,', ...LINES.map((line) => `,${line}`)]],
    ['a title', ['Study 7', ...LINES]],
    ['padded titles', ['Results,,', 'Exported by,Kim,', ',,', ...LINES]],
    ['a title with commas', ['Doses, ages, outcomes', '', ...LINES]],
    ['a title with a number', ['Wave,2', ...LINES]],
    ["Excel's sep line", `sep=;\n${european(TEXT)}`],
    ['a sep line with an unusual delimiter', `sep=:\r\n${TEXT.replaceAll(',', ':')}`],
    ['dashes under the header', [HEADER, '---,---,---', ...ROWS]],
    ['Markdown', [HEADER, ':--,---:,--:', ...ROWS].map((row) => `|${row.replaceAll(',', '|')}|`)],
    ['comments', ['# one, two, three', '# four', HEADER, ROWS[0], '# five', ...ROWS.slice(1)]],
    ["NumPy's header", [`# ${HEADER}`, ...ROWS]],
    ["NumPy's header and spaces", `# made today\n# ${TEXT.replaceAll(',', ' ')}`],
    ['notes', [...LINES, '', 'Source: the lab, 2020', 'Preliminary,,']],
    ['a row of totals', [...labelled(`,${HEADER}`, (i) => `s${i}`), 'Total,4,114,8.5']],
    ['means and sds', [...labelled(`,${HEADER}`, String), 'Mean,1,28.5,2.13', 'SD,1,11,2.3']],
    ['a total in a number column', [...LINES, 'Total,114,8.5']],
    ['a header one field short', labelled(HEADER, (i) => `s${i}`)],
    [
      'the same over shuffled row numbers',
      labelled(HEADER, (i) => 9 - i)
        .join('\n')
        .replaceAll(',', '\t'),
    ],
    ['Unnamed: 0', labelled(`Unnamed: 0,${HEADER}`, String)],
    ['two indexes', labelled(`,Unnamed: 0,${HEADER}`, (i) => `${i},${i}`)],
    ['an ID beside an index', labelled(`,id,${HEADER}`, (i) => `${i},${90 - i}`)],
    ["R's row numbers read back", labelled(`X,${HEADER}`, (i) => i + 1)],
    ['a numeric ID', labelled(`Patient ID,${HEADER}`, (i) => 1000 - 7 * i)],
    ['names with spaces', labelled(`name,${HEADER}`, (i) => `Sample ${i}`)],
    ['names that start with #', labelled(`name,${HEADER}`, (i) => `#${i}`)],
    ['names with line breaks', labelled(`name,${HEADER}`, (i) => `"a, ""b""\n${i}"`)],
    ['a name that looks numeric', labelled(`well,${HEADER}`, (i) => `1${'CDEF'[i]}2`)],
    ['repeated dates', labelled(`day,${HEADER}`, (i) => `0${1 + (i % 2)}/02/2024`)],
    ['dates with points', labelled(`day,${HEADER}`, (i) => `1${i}.02.2024`)],
    ['--skip', ['1,2,3', '"', ...LINES], { skip: 2 }],
    ['--skip-last', [...LINES, '9,9,9', 'end'], { skipLast: 2 }],
    ['--delimiter', TEXT.replaceAll(',', ':'), { delimiter: ':' }],
    ['--row-names', labelled(`t,${HEADER}`, (i) => i / 2), { rowNames: true }],
    ['--encoding', Buffer.from(`Étude 1\n${TEXT}`, 'latin1'), { encoding: 'latin1' }],
    ['--transpose', ['a,1.5,-0.25,2,0.75', 'b,20,35,41,18', 'y,3,4.5,-1,2'], { transpose: true }],
  ])('with %s', async (_, content, options = {}) => {
    const dataset = await load(content, options);
    expect(columnsOf(dataset)).toEqual(COLUMNS);
    expect([...dataset.data.y]).toEqual([3, 4.5, -1, 2]);
  });

  it('says what it read', async () => {
    const { report } = await load(`Title\n${european(labelled(`,${HEADER}`, String).join('\n'))}`);
    expect(report).toMatchObject({
      delimiter: ';',
      decimal: ',',
      header: true,
      rowNames: true,
      skip: 1,
    });
    expect(report.description).toMatch(/4 rows and 3 columns.*decimal commas, 1 line skipped/);
  });

  it('keeps a last row that only sounds like a summary', async () => {
    const dataset = await load([...labelled(`,${HEADER}`, String), 'Max,9,9,9']);
    expect([dataset.data.n, codesOf(dataset)]).toEqual([5, ['possible-totals']]);
    const rated = await load(labelled(`rating,${HEADER}`, (i) => (i % 2 ? 'average' : 'good')));
    expect(rated.data.n).toBe(4);
  });

  it('reads rows that span the pieces of a long file, and keeps count of lines', async () => {
    const rows = Array.from({ length: 30_000 }, (_, i) => `"é\n${i}",${i}.5,${-i}`);
    const { data } = await load(['name,a,y', ...rows]);
    expect([...data.x]).toEqual(rows.map((_, i) => i + 0.5));
    const error = await refusal(load(['name,a,y', ...rows, 'last,oops,1']));
    expect(error.places[0]).toMatchObject({ line: 60_002, column: 2 });
  });
});

describe('the first row', () => {
  const fractions = ['0.5,1.25,2.5', '0.1,1.5,2.25', '0.7,1.1,2.1', '0.2,1.9,2.6', '0.9,1.3,2.2'];
  const counts = ['0,2,1', '1,0,0', '2,2,1', '0,1,1', '1,1,2'];

  it.each([
    ['0,1,2', fractions],
    ['1377,1748,2487', fractions],
    ['"7","5","6"', counts],
    ['2019,2020,2021', counts],
    ['1377,1748,trim32', fractions],
  ])('%s is names', async (first, rows) => {
    const { data } = await loadDesign({ path: file([first, ...rows]) });
    expect([data.n, data.names.join()]).toEqual([5, first.replaceAll('"', '')]);
  });

  it.each([
    ['0,0,0', fractions],
    ['1,2,3', counts],
    ['0.3,1,2', fractions],
    ['2,0,1', counts],
  ])('%s is data', async (first, rows) => {
    const { data } = await loadDesign({ path: file([first, ...rows]) });
    expect([data.n, data.names.join()]).toEqual([6, 'V1,V2,V3']);
  });

  it.each([
    ['0,1,2', counts],
    ['0.4,oops,2.3', fractions],
  ])('%s is for the user to settle', async (first, rows) => {
    const path = file([first, ...rows]);
    expect((await refusal(loadDesign({ path }))).code).toBe('ambiguous-header');
    expect((await loadDesign({ path, header: true })).data.n).toBe(5);
  });

  it('is data with decimal commas and no header', async () => {
    const dataset = await load(european(ROWS.join('\n')), { response: 'V3' });
    expect(columnsOf(dataset)).toEqual(COLUMNS.map(([, values], j) => [`V${j + 1}`, values]));
  });

  it('does not lose a variable under one of many blank names', async () => {
    const dataset = await load(['"","","y"', ...ROWS]);
    expect(columnsOf(dataset).map(([, values]) => values)).toEqual(COLUMNS.map(([, v]) => v));
  });
});

describe('a refusal', () => {
  it.each([
    ['a short row', [...LINES, '1,2', ROWS[0]], 'ragged-row', 6],
    ['a short last row', [...LINES, '1,2'], 'ragged-row', 6],
    ['a short first row', [HEADER, '1,2', ...ROWS], 'ragged-row', 2],
    ['a short first row and no header', ['1,2', ...ROWS], 'ragged-row', 1],
    ['a long row', [HEADER, ROWS[0], '1,2,3,4', ...ROWS], 'ragged-row', 3],
    ['a long header', ['a,b,c,y', ...ROWS], 'ragged-row', 1],
    ['a short header over measurements', ['b,y', ...ROWS], 'ragged-row', 1],
    [
      'a last row that is only a label',
      [...labelled(`,${HEADER}`, (i) => `s${i}`), 's9'],
      'ragged-row',
      6,
    ],
    [
      'decimal commas that split a column',
      ['a,b,y', '35,1,5,7', '20,2,5,8', '41,0,5,2'],
      'ragged-row',
      1,
    ],
    ['the same after names', ['name,b,y', 'Ann,1,5,7', 'Bo,2,5,8'], 'ragged-row', 1],
    [
      'a last row of levels with no response',
      ['g,h,y', 'a b,u,1', 'c,v,2', 'a b,u,'],
      'missing-values',
      4,
    ],
    ['a gap in a row called #2', [',a,y', '#1,1,2', '#2,3,', '#3,4,5'], 'missing-values', 3],
    ['text between rows', [...LINES, 'Second batch', ...ROWS], 'ragged-row', 6],
    ['a second header', [...LINES, ...LINES], 'stray-text', 6],
    ['a first row below the limit of detection', [HEADER, 'ND,ND,ND', ...ROWS], 'stray-text', 2],
    ['a stray word in the first row', [HEADER, '1,oops,2', ...ROWS], 'stray-text', 2],
    [
      'totals that are out of date',
      [...labelled(`,${HEADER}`, String), 'Total,9,9,9'],
      'totals-row',
      6,
    ],
    ['totals without a label', [...LINES, '4,114,8.5'], 'totals-row', 6],
    ['an open quote', [HEADER, ROWS[0], '"1,2,3', ...ROWS], 'bad-quotes', 3],
    ['an empty file', '', 'empty-file', undefined],
    ['blank lines alone', '\n \n', 'empty-file', undefined],
    ['a header alone', [HEADER], 'empty-file', undefined],
    ['binary data', Buffer.from('\x03\x04\x14\0\x06\0\xff', 'latin1'), 'binary-file', 1],
    ['Latin-1 bytes', Buffer.from(`${TEXT}\nnoté par Kim`, 'latin1'), 'bad-encoding', 6],
  ])('names %s', async (_, content, code, line) => {
    const error = await refusal(load(content));
    expect([error.code, error.places[0].line]).toEqual([code, line]);
  });

  it('names a total that --skip-last has left', async () => {
    const lines = [...labelled(`,${HEADER}`, String), 'Mean,9,9,9', 'SD,1,1,1'];
    expect((await refusal(load(lines, { skipLast: 1 }))).message).toMatch(/line 6.*--skip-last 2/);
  });

  it('names a missing file, a folder and an unknown encoding', async () => {
    const path = file(TEXT);
    expect((await refusal(loadDataset({ path: `${path}x` }))).message).toMatch(/no such file/);
    expect((await refusal(loadDataset({ path: dirname(path) }))).message).toMatch(/folder/);
    expect((await refusal(loadDataset({ path, encoding: 'utf-9' }))).message).toMatch(/utf-9/);
  });
});

describe('a decimal mark below the first lines', () => {
  const whole = (delimiter) =>
    Array.from({ length: 900 }, (_, i) => `${i % 7}${delimiter}${i % 5}`);

  it.each([
    ['\t', '1,5'],
    [';', '1.5'],
  ])('is read between %j in %j', async (delimiter, cell) => {
    const { data } = await load([`a${delimiter}y`, ...whole(delimiter), `${cell}${delimiter}2`]);
    expect([data.n, data.x[899], data.x[900]]).toEqual([901, 899 % 7, 1.5]);
  });

  it('is a slip where the other mark has been used', async () => {
    const error = await refusal(load(['a\ty', ...whole('\t'), '1.234\t2', '1,5\t2']));
    expect(error.message).toMatch(/line 903.*"1,5" is not a number/);
  });
});
