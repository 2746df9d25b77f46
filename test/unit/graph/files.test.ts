import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { drawGraph } from '../../../bench/graph-shapes.mts';
import { fitGraph } from '../../../src/jobs/graph/fit';
import type { DataOptions } from '../../../src/model/data/data-options';
import type { GraphRequest } from '../../../src/model/graph/graph';
import { edgesCsv } from '../../../src/reports/graph/csv';
import { graphHeadline } from '../../../src/reports/graph/report';
import { scratchFolder } from '../../support/files';

type Columns = Record<string, ArrayLike<string | number>>;

const N = 40;
const [a, b, c, d] = drawGraph({ kind: 'chain', n: N, p: 4, rho: 0.6 }).columns;
const BASE = { a, b, c, d };
const each = <T>(value: (row: number) => T) => Array.from({ length: N }, (_, row) => value(row));
const saved = (text: string) => join(scratchFolder({ 'file.csv': text }), 'file.csv');

function fit(columns: Columns, options: DataOptions = {}, request: Partial<GraphRequest> = {}) {
  const all = Object.values(columns);
  const rows = Array.from(all[0], (_, row) => all.map((values) => values[row]));
  const source = { path: saved([Object.keys(columns), ...rows].join('\n')), ...options };
  return fitGraph({ source, lambdas: [0.1], ...request }, { stage() {}, monitor() {} });
}

describe('a table’s columns', () => {
  test.each<Columns>([
    { a, y: b, c, d },
    { X: a, Y: b, c, d },
    { a, y: b, Y: c, d },
  ])('are all variables, though one is called like a response', async (columns) => {
    const { names, fits, notices } = await fit(columns);
    expect([names, notices]).toEqual([Object.keys(columns), []]);
    expect(fits).toEqual((await fit(BASE)).fits);
  });

  test('that are left out are named, and change nothing', async () => {
    const site = each((row) => ['north', 'south', 'east', ''][row % 4]);
    const result = await fit({ ...BASE, site, one: each(() => 1), twin: a.map((x) => 3 - 2 * x) });
    expect(result.fits).toEqual((await fit(BASE)).fits);
    expect(result.notices.map(({ message }) => message.split(': ')[1])).toEqual([
      '"site".',
      '"one".',
      '"twin" (of "a").',
    ]);
  });

  test('with two values stay, with a notice', async () => {
    const { names, notices } = await fit({ ...BASE, sex: each((row) => (row % 3 ? 'F' : 'M')) });
    expect(names.at(-1)).toBe('sexM');
    expect(notices.map(({ code }) => code)).toContain('binary-columns');
  });

  test('with gaps stop the fit until their rows are dropped', async () => {
    const gappy = { ...BASE, d: each((row) => (row === 3 ? 'NA' : d[row])) };
    await expect(fit(gappy)).rejects.toMatchObject({ code: 'missing-values' });
    expect((await fit(gappy, { missing: 'drop-rows' })).n).toBe(N - 1);
  });

  test('with whole-number weights give the fit of repeated rows', async () => {
    const w = each((row) => (row % 2 ? 3 : 1));
    const repeated = Object.entries(BASE).map(([name, values]) => [
      name,
      w.flatMap((count, row) => Array(count).fill(values[row])),
    ]);
    const [expected] = (await fit(Object.fromEntries(repeated))).fits;
    const { fits, effectiveN } = await fit({ ...BASE, w }, { weights: 'w' });
    expect([...fits[0].precision]).toEqual(
      [...expected.precision].map((x) => expect.closeTo(x, 7)),
    );
    expect(effectiveN).toBeCloseTo(80 ** 2 / 200);
  });

  test('are refused past the limit, with a way on', async () => {
    const { columns } = drawGraph({ kind: 'chain', n: 5, p: 2001, rho: 0 });
    const wide = Object.fromEntries(columns.map((values, j) => [`g${j}`, values]));
    wide.g7 = wide.g7.map((x) => 100 * x);
    await expect(fit(wide)).rejects.toMatchObject({ remedies: [{ option: 'top' }] });
    expect((await fit(wide, {}, { top: 3 })).names).toContain('g7');
  });

  test('are refused if only one varies', async () => {
    await expect(fit({ a, one: each(() => 1) })).rejects.toThrow(/two columns/);
  });
});

test('the headline says how many edges may be false, or that no graph can be chosen', async () => {
  const { columns } = drawGraph({ kind: 'chain', n: 8, p: 30, rho: 0 });
  const few = Object.fromEntries(columns.map((x, j) => [`g${j}`, x]));
  const given = await fit(few, {}, { lambdas: [0.7] });
  expect(graphHeadline(given, given.fits[0])).toMatch(/of which about \d+ may be false/);
  const path = await fit(few, {}, { lambdas: undefined });
  expect(graphHeadline(path, path.fits[path.choice?.index ?? -1])).toMatch(/^No graph .* 8 rows/);
  expect(path.notices).toMatchObject([{ remedies: [{ option: 'maxFdp', value: 1 }] }]);
  const chain = await fit(BASE, {}, { lambdas: [0.45] });
  expect(graphHeadline(chain, chain.fits[0])).toMatch(/4 edges .* about 1 may be false/);
});

describe('the true edges', () => {
  const pairsIn = async (text: string, options?: DataOptions) => {
    const { truth, names } = await fit(BASE, options, { truth: saved(text) });
    return Array.from(truth?.a ?? [], (j, k) => names[j] + names[truth?.b[k] ?? 0]).sort();
  };

  test.each(
    Object.entries({
      'bare pairs': 'a,b\nb,d\n',
      'a header, repeats and a loop': 'from,to\nb,a\na,b\nd,b\nc,c\n',
      'R’s row names': '"","from","to"\n"1","a","b"\n"2","b","d"\n',
      'spaces and weights': 'a b 0.5\nb d -0.2\na c 0\n',
      'named weights': 'source;target;weight\na;b;0,5\nb;d;1\na;c;0\n',
      'positions from 1': 'i,j\n1,2\n2,4\n',
      'positions from 0': '0,1\n1,3\n',
      'a bare matrix': '0,1,0,0\n1,0,0,1\n0,0,0,0\n0,1,0,0\n',
      'one triangle under R’s names': 'V1,V2,V3,V4\n0,1,0,0\n0,0,0,1\n0,0,0,0\n0,0,0,0\n',
      'pandas’ positions': ',0,1,2,3\n0,0,1,0,0\n1,1,0,0,1\n2,0,0,0,0\n3,0,1,0,0\n',
      'a precision matrix in another order':
        ',d,b,a\nd,2,-0.3,1e-17\nb,-0.3,2,0.4\na,1e-17,0.4,2\n',
      'pairs beside an empty column': ',a,b\n,b,d\n',
      'pairs around an empty column': 'a,,b\nb,,d\n',
      'pairs after an identifier': 'id,from,to\ne1,a,b\ne2,b,d\n',
      'pairs around their kind': 'from,kind,to\na,binds,b\nb,binds,d\n',
      'a matrix with remarks': ',a,b,d,note\na,0,1,0,x\nb,1,0,1,\nd,0,1,0,z\n',
      'a matrix with remarks and no labels': 'a,b,d,note\n0,1,0,x\n1,0,1,y\n0,1,0,z\n',
      'a matrix around an empty column': 'a,b,,d\n0,1,,0\n1,0,,1\n0,1,,0\n',
      'logical values': 'a,b,d\nFALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n',
    }),
  )('are read from %s', async (_, text) => {
    expect(await pairsIn(text)).toEqual(['ab', 'bd']);
  });

  test.each([
    ['a,b\n', ['ab']],
    ['from,to\nc,d\n', ['cd']],
    ['from,to\n', []],
  ])('may be one, or none', async (text, expected) => {
    expect(await pairsIn(text)).toEqual(expected);
  });

  test('may be the edges that were saved', async () => {
    const result = await fit(BASE);
    expect(await pairsIn(edgesCsv(result))).toHaveLength(result.fits[0].a.length);
  });

  test('of a column that is left out do not count', async () => {
    expect(await pairsIn('a,b\nb,d\n', { exclude: ['a'] })).toEqual(['bd']);
  });

  test.each([
    ['from,to\na,b\nb,e\n', /no variable called "e" \(line 3/],
    ['a,e\nb,c\n', /no variable called "e" \(line 1/],
    ['i,j\n1,2\n2,3\n', /from 0 or from 1/],
    ['i,j\n1,2\n2,9\n', /not positions/],
    ['a,b,c,d\n0,1,0,0\n1,0,0,1\n0,0,0,0\n0,1,0,0\n0,0,0,0\n', /not a square matrix/],
    ['a\nb\nc\n', /one column/],
    ['a,b,c\n0,1,0\n1,0,NA\n0,1,0\n', /line 3: column 3/],
    ['0,1,0,0,0\n'.repeat(5), /5 rows/],
  ])('are refused in %j', async (text, message) => {
    await expect(pairsIn(text)).rejects.toThrow(message);
  });

  test('lengthen the path, but leave the choice alone', async () => {
    const plain = await fit(BASE, {}, { lambdas: undefined });
    const known = await fit(BASE, {}, { lambdas: undefined, truth: saved('a,b\na,d\na,c\nb,d\n') });
    expect(known.fits.length).toBeGreaterThan(plain.fits.length);
    expect(known.fits.slice(0, plain.fits.length)).toEqual(plain.fits);
    expect(known.choice).toEqual(plain.choice);
  });
});
