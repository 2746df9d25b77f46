/** The rows of a second file are matched by a key, and by position only if nothing speaks against it. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFolds } from '../../../src/data/side-files/vectors';
import { codesOf, file, load, refusal } from './support';

const N = 12;
const ROWS = Array.from({ length: N }, (_, i) => i);
const MIXED = ROWS.map((i) => (5 * i + 3) % N);
const Y = ROWS.map((i) => i + 0.5);

const design = (names, key) => [`${names},a`, ...ROWS.map((i) => `${key(i)},${(i * i) % 7}.25`)];
const responses = (names, key, rows = MIXED) => [
  `${names},y`,
  ...rows.map((i) => `${key(i)},${i + 0.5}`),
];
const join = (x, y, options = {}) => load(x, { responseFile: file(y), ...options });

const code = (i) => 700 + 3 * i;
const pair = (i) => `${10 + (i >> 2)},${i % 4}`;

describe('a key', () => {
  const KEYS = [
    ['of one name', 'person', code, 'person', code],
    ['of two names', 'person', code, 'who', code],
    ['of text', 'name', (i) => `s-${i}`, 'sample', (i) => `s.${i}`],
    ['whose zeros one file has lost', 'id', (i) => `00${i + 1}`, 'id', (i) => i + 1],
    ['of dates', 'day', (i) => `2020-01-${10 + i}`, 'date', (i) => `2020-01-${10 + i}`],
    ['of two columns', 'country,wave', pair, 'country,wave', pair],
    ['of two columns under other names', 'FID,IID', pair, 'family_id,person_id', pair],
  ];

  it.each(KEYS)(
    '%s matches rows in any order, and is no predictor',
    async (_, ours, own, theirs, other) => {
      const check = async (rows) => {
        const { data } = await join(design(ours, own), responses(theirs, other, rows));
        expect([data.names, [...data.y]]).toEqual([['a'], Y]);
      };
      const orders = fc.shuffledSubarray(ROWS, { minLength: N });
      await fc.assert(fc.asyncProperty(orders, check), { numRuns: 5, seed: 1, examples: [[ROWS]] });
    },
  );

  it('may be named, and may then repeat in the data', async () => {
    const x = design('clinic,ward', pair);
    const both = await join(x, responses('u,v', pair), { key: ['clinic=u', 'ward=v'] });
    expect([both.data.names, [...both.data.y]]).toEqual([['a'], Y]);
    const { data } = await join(x, ['clinic,y', '12,3', '10,1', '11,2'], { key: ['clinic'] });
    expect([...data.y]).toEqual(ROWS.map((i) => 1 + (i >> 2)));
  });

  it('stays a predictor on request, or if the second file is a copy of the table', async () => {
    const x = design('price', code);
    expect((await join(x, responses('price', code), { include: ['price'] })).data.p).toBe(2);
    expect(
      (
        await join(
          x,
          x.map((line, i) => `${line},${i > 0 ? Y[i - 1] : 'y'}`),
        )
      ).data.p,
    ).toBe(2);
  });

  it('passes over rows that the data lack, and asks about those that the second file lacks', async () => {
    const more = await join(design('id', code), responses('id', code, [40, ...MIXED]));
    expect([[...more.data.y], more.notices.at(-1).message]).toEqual([
      Y,
      expect.stringMatching(/1 row .* unused/),
    ]);

    const fewer = responses(
      'id',
      code,
      MIXED.filter((i) => i !== 4),
    );
    expect((await refusal(join(design('id', code), fewer))).message).toMatch(
      /no row for "712".*--missing drop-rows/,
    );
    const { data } = await join(design('id', code), fewer, { missing: 'drop-rows' });
    expect([...data.y]).toEqual(Y.toSpliced(4, 1));
  });

  it('is never taken for the response', async () => {
    const error = await refusal(join(design('id', code), ['IID', ...MIXED.map(code)]));
    expect(error.message).toMatch(/only identifiers \("IID"\)/);
  });

  it('matches a file of folds too', async () => {
    const dataset = await load(['person,a,y', ...ROWS.map((i) => `${code(i)},${i % 5},${i % 3}`)], {
      key: ['person'],
    });
    const { folds } = await readFolds(
      file(
        ['who,fold', ...MIXED.map((i) => `${code(i)},${i % 2}`)].map((line) =>
          line.replace('who', 'pid'),
        ),
      ),
      dataset,
    );
    expect([...folds]).toEqual(ROWS.map((i) => i % 2));
  });
});

describe('position', () => {
  const counted = (name) => [`${name},y`, ...ROWS.map((i) => `${i + 1},${Y[i]}`)];

  it.each([
    ['identifiers that differ', design('id', code), responses('IID', (i) => 9000 + i, ROWS)],
    ['a shared column that differs', design('sex', (i) => i % 2), responses('sex', (i) => i % 2)],
    [
      'repeated identifiers in another order',
      design('site_id', (i) => i % 2),
      responses('site_id', (i) => i % 2),
    ],
    ['shuffled row numbers beside fresh ones', design('', (i) => MIXED[i] + 1), counted('')],
    ['a rank beside row numbers', design('rank', (i) => MIXED[i] + 1), counted('id')],
  ])('is not used with %s, until the user says so', async (_, x, y) => {
    const error = await refusal(join(x, y));
    expect([error.code, error.remedies.at(-1).option]).toEqual(['labels-differ', 'byPosition']);
    const { data } = await join(x, y, { byPosition: true });
    expect([...data.y]).toEqual(y.slice(1).map((line) => Number(line.split(',')[1])));
  });

  it('gives way to row numbers if the user says that they are the key', async () => {
    const x = design('', (i) => MIXED[i] + 1);
    const [{ value: key }] = (await refusal(join(x, counted('')))).remedies;
    expect([...(await join(x, counted(''), { key })).data.y]).toEqual(MIXED.map((i) => Y[i]));
  });

  it('is used, with a notice, when one file only numbers its rows', async () => {
    const dataset = await join(
      design('name', (i) => `s${i}`),
      counted(''),
    );
    expect([[...dataset.data.y], codesOf(dataset)]).toEqual([Y, ['matched-by-position']]);
  });
});
