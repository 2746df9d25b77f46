import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadDataset, loadDesign } from '../../../src/data/dataset';
import { codesOf, columnsOf, file, load, refusal } from './support';

/** A table whose column v holds the given cells. */
function table(cells, delimiter = '\t') {
  return [['k', 'v', 'y'], ...cells.map((cell, i) => [i % 2, cell, 7 * i * i])].map((row) =>
    row.join(delimiter),
  );
}

const coded = async (cells, options) => columnsOf(await load(table(cells), options)).slice(1);

describe('a column', () => {
  it.each([
    [
      ['TRUE', 'false', 'True'],
      [1, 0, 1],
    ],
    [
      ['T', 'F', 'F'],
      [1, 0, 0],
    ],
    [
      ['1,234.5', '1,200', '17.25'],
      [1234.5, 1200, 17.25],
    ],
    [
      ['1.234,5', '1.200', '17,25'],
      [1234.5, 1200, 17.25],
    ],
    [
      ['1,200,000', '1,200', '17'],
      [1_200_000, 1200, 17],
    ],
    [
      ['1.234', '5.678', '2.500'],
      [1.234, 5.678, 2.5],
    ],
    [
      ['12%', '0.5%', '100%'],
      [0.12, 0.005, 1],
    ],
    [
      ['$12', '($3.50)', '0'],
      [12, -3.5, 0],
    ],
  ])('%j is numbers', async (cells, values) => {
    expect(await coded(cells)).toEqual([['v', values]]);
  });

  it.each([
    [['1', '2', 'two', '4'], 'stray-text', 4],
    [['ND', 'ND', 'ND', '0.4'], 'stray-text', 2],
    [['<0.1', '<0.1', '<0.1', '0.4'], 'censored-values', 2],
    [['1.5 kg', '2.5 kg', '3.1 kg'], 'stray-text', 2],
    [[...'1234567891234'].map((digit) => `${digit}0 kg`), 'stray-text', 2],
    [['0.5', '1.25', '1,5'], 'stray-text', 4],
    [['0.5', '12%', '0.25'], 'stray-text', 3],
    [['$5', '€6', '$7'], 'stray-text', 3],
    [['0x1F', '2', '3'], 'stray-text', 2],
    [['1,234', '5,678', '2,500'], 'ambiguous-decimal', 2],
    [['987', '1.234', '2.050'], 'ambiguous-decimal', 3],
    [['0.5', '1,234', '0.25'], 'ambiguous-decimal', 3],
    [['liver', 'skin', 'liver', 'Liver'], 'respelled-level', 5],
    [['1', 'Inf', '3'], 'missing-values', 3],
    [['1', '2', '1e999'], 'missing-values', 4],
    [['a', 'NA', 'a', 'b'], 'missing-values', 3],
  ])('%j is refused at its cell', async (cells, code, line) => {
    const error = await refusal(load(table(cells)));
    expect([error.code, error.places[0].line, error.places[0].column]).toEqual([code, line, 2]);
    expect(await coded(cells, { exclude: ['v'] })).toEqual([]);
  });

  it('follows --decimal where its cells are ambiguous', async () => {
    const cells = ['1,234', '5,678', '2,500'];
    expect(await coded(cells, { decimal: ',' })).toEqual([['v', [1.234, 5.678, 2.5]]]);
    expect(await coded(cells, { decimal: '.' })).toEqual([['v', [1234, 5678, 2500]]]);
  });

  it('is coded against its first level in code-point order', async () => {
    const dataset = await load(table(['b', 'Z', '😀', 'b', 'ﬁ', 'Z']));
    expect(columnsOf(dataset).slice(1)).toEqual([
      ['vb', [1, 0, 0, 1, 0, 0]],
      ['vﬁ', [0, 0, 0, 0, 1, 0]],
      ['v😀', [0, 0, 1, 0, 0, 0]],
    ]);
    expect(dataset.notices[0].message).toMatch(/the baseline is "Z"/);
  });

  it('keeps genotypes apart, and joins two encodings of one accent', async () => {
    expect((await coded(['AA', 'Aa', 'aa', 'Aa'])).map(([name]) => name)).toEqual(['vAa', 'vaa']);
    expect(await coded(['a', '\u00e9', 'e\u0301', 'a'])).toEqual([['v\u00e9', [0, 1, 1, 0]]]);
  });

  it('of numbers is a factor on request, in numeric order', async () => {
    expect(await coded(['10', '2', '2', '9'], { factor: ['v'] })).toEqual([
      ['v9', [0, 0, 0, 1]],
      ['v10', [1, 0, 0, 0]],
    ]);
  });

  it('of distinct names is left out, with a notice', async () => {
    const dataset = await load(table(['Ann', 'Bo', 'Cy']));
    expect([dataset.data.names, codesOf(dataset)]).toEqual([['k'], ['label-columns']]);
  });

  it('loses the levels that only dropped rows had', async () => {
    const lines = ['g,y', 'a,NA', 'b,1', 'c,2', 'b,3'];
    expect(columnsOf(await load(lines, { missing: 'drop-rows' }))).toEqual([['gc', [0, 1, 0]]]);
  });

  it('takes codes for missing values from --na', async () => {
    const options = { na: ['-999', '?'], missing: 'drop-rows' };
    expect(await coded(['1', '-999.0', '?', 'NA', '5'], options)).toEqual([['v', [1, 5]]]);
    expect(await coded(['EU', 'NA', 'AS', '?', 'EU'], options)).toEqual([['vEU', [1, 0, 1]]]);
  });

  it('may not share its name with an indicator', async () => {
    const error = await refusal(load(['g,gb,y', 'a,1,2', 'b,5,3', 'a,2,9']));
    expect(error.message).toMatch(/duplicate name, "gb"/);
  });

  it('keeps any name as text', async () => {
    const names = ['__proto__', 'constructor', '<img onerror=x>', '=1+1'];
    const { data, variables } = await load([`${names},y`, '1,2,3,4,5', '6,5,9,8,7']);
    expect(data.names).toEqual(names);
    expect([variables.find('__proto__'), variables.find('toString')]).toEqual([0, undefined]);
  });
});

describe('the response', () => {
  const lines = ['a,copy,b,Y', '1,5,2,5', '2,7,4,7', '4,6,3,6'];

  it('and its copy are no predictors, unless asked for', async () => {
    expect((await load(lines)).data.names).toEqual(['a', 'b']);
    expect((await load(lines, { response: 'a' })).data.names).toEqual(['copy', 'b']);
    expect((await load(lines, { include: ['copy'] })).data.names).toEqual(['a', 'copy', 'b']);
    expect((await loadDesign({ path: file(lines) })).data.names).toEqual(['a', 'b']);
  });

  it('must be known, and numbers or two labels', async () => {
    expect((await refusal(load(['a,b', '1,2', '3,5']))).code).toBe('no-response');
    expect((await refusal(load(['a,y', '1,u', '3,v', '2,u', '5,w']))).code).toBe('bad-response');
    expect((await refusal(load(lines, { response: 'cpy' }))).message).toMatch(
      /Did you mean "copy"/,
    );
    expect((await refusal(load([',s1,s2', 'a,1,2', 'y,3,5']))).message).toMatch(/--transpose/);
  });

  const design = ['id,a', 's1,1', 's2,2', 's3,4'];
  const withResponse = (y, x = design, options = {}) =>
    load(x, { responseFile: file(y), ...options });

  it.each([
    ['matched by label', ['id,out', 's3,0.5', 's1,1.5', 's2,2.5']],
    ['labelled beside an index', [',id,out', '0,s3,0.5', '1,s1,1.5', '2,s2,2.5']],
    ['labelled along a row', ['s3,s1,s2', '0.5,1.5,2.5']],
    ['along a row', ['1.5 2.5 0.5']],
    ['with decimal commas', ['"x"', '1,5', '2,5', '0,5']],
    ["under pandas' 0", ['0', '1.5', '2.5', '0.5']],
    ['under a title', ['Final scores', 'score', '1.5', '2.5', '0.5']],
    ['under a title and beside an index', ['Scores,', ',out', '0,1.5', '1,2.5', '2,0.5']],
    ["under Excel's sep line", ['sep=,', 'out', '1.5', '2.5', '0.5']],
    ['among other columns', ['w,y', '9,1.5', '8,2.5', '7,0.5']],
  ])('may be a second file, %s', async (_, y) => {
    expect([...(await withResponse(y)).data.y]).toEqual([1.5, 2.5, 0.5]);
  });

  it('stays matched when rows are dropped', async () => {
    const dataset = await withResponse(['id,y', 's3,7', 's1,NA', 's2,8'], design, {
      missing: 'drop-rows',
    });
    expect([[...dataset.data.x], [...dataset.data.y]]).toEqual([
      [2, 4],
      [8, 7],
    ]);
  });

  it('is matched by a column that both files have', async () => {
    const dataset = await withResponse(['seqn,y', '9,7.5', '4,8.5'], ['a,seqn', '1,4', '2,9']);
    expect([...dataset.data.y]).toEqual([8.5, 7.5]);
  });

  it('is matched by numeric labels as they are spelled', async () => {
    const dataset = await withResponse([',y', '1.10,7', '1.1,8'], [',a', '1.1,1', '1.10,2']);
    expect([...dataset.data.y]).toEqual([8, 7]);
  });

  it.each([
    [['id,y', 's1,1', 's2,5', 's9,3'], 'labels-differ'],
    [['id,y', 's1,1', 's1,5', 's3,3'], 'labels-differ'],
    [['1', '2'], 'lengths-differ'],
    [['u,v', '1,2', '3,4', '5,7'], 'not-a-vector'],
    [['y', '1', 'two', '3'], 'stray-text'],
  ])('%j is refused', async (y, code) => {
    expect((await refusal(withResponse(y))).code).toBe(code);
  });
});

describe('a loaded dataset', () => {
  it('is shared between jobs and threads until its files change', async () => {
    const source = { path: file(['a', '1', '2']), responseFile: file(['3', '5']) };
    const first = await loadDataset(source);
    expect(first.data.x.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(await loadDataset({ ...source })).toBe(first);
    writeFileSync(source.responseFile, '3\n55\n');
    expect([...(await loadDataset(source)).data.y]).toEqual([3, 55]);
    writeFileSync(source.path, 'a\n1\n22\n');
    expect([...(await loadDataset(source)).data.x]).toEqual([1, 22]);
  });

  it('is refused if its file changes while it is read', async () => {
    const lines = ['a,y', ...Array(200_000).fill('1,2')];
    const path = file(lines);
    const rewrite = () => writeFileSync(path, lines.slice(0, 9).join('\n'));
    expect((await refusal(loadDataset({ path }, rewrite))).code).toBe('file-changed');
  });
});

it('records the missing codes that were named, so that a report can be reproduced', async () => {
  const lines = ['a,y', '1.5,2', '-999,3', '2.5,5', '0.5,1'];
  const { report } = await load(lines, { na: ['-999'], missing: 'drop-rows' });
  expect(report.description).toContain('"-999" read as missing');
});
