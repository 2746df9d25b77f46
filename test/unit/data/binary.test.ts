import { describe, expect, it } from 'vitest';
import { codesOf, file, load, refusal } from './support';

const A = [0.5, 1.5, -2, 4];
const withY = (cells) => ['a,y', ...cells.map((cell, i) => `${A[i]},${cell}`)];
const design = ['a', ...A];

describe('a response of two labels', () => {
  // The second level of R's factor() in English.
  it.each([
    ['case', 'control'],
    ['no', 'Yes'],
    ['n', 'y'],
    ['F', 'M'],
    ['FALSE', 'TRUE'],
  ])('%s and %s models the second, or the one that is named', async (first, second) => {
    const cells = [second, first, first, second];
    const sources = [
      [withY(cells), {}],
      [design, { responseFile: file(cells) }],
      [design, { responseFile: file(['status', ...cells]) }],
      [design, { responseFile: file(['y', ...cells]) }],
      [design, { responseFile: file([cells.join()]) }],
      [
        design,
        { responseFile: file(['id,status', ...cells.map((cell, i) => `${i + 7},${cell}`)]) },
      ],
    ];
    for (const [lines, options] of sources) {
      const { data, notices } = await load(lines, options);
      expect([...data.y]).toEqual([1, 0, 0, 1]);
      expect(data.binary).toEqual({ modelled: 1, labels: [first, second] });
      expect(notices.at(-1).message).toBe(
        `The response is 1 for "${second}" and 0 for "${first}".`,
      );

      const other = await load(lines, { ...options, positive: first });
      expect([...other.data.y]).toEqual([0, 1, 1, 0]);
      expect(other.data.binary).toEqual({ modelled: 1, labels: [second, first] });
    }
  });

  it('may have gaps, and its copy is no predictor', async () => {
    const lines = ['a,copy,y', '1,ill,ill', '2,NA,NA', '5,well,well', '3,ill,ill'];
    expect((await refusal(load(lines))).code).toBe('missing-values');
    const { data } = await load(lines, { missing: 'drop-rows' });
    expect([data.names, [...data.y]]).toEqual([['a'], [0, 1, 0]]);
  });

  it('is refused with a level that it lacks, or one in two spellings', async () => {
    const error = await refusal(load(withY(['u', 'v', 'u']), { positive: 'w' }));
    expect(error.message).toMatch(/no level "w" \(--positive\).*"u" and "v"/);
    expect((await refusal(load(withY(['yes', 'no', 'Yes', 'no'])))).code).toBe('respelled-level');
  });
});

describe('a response of two numbers', () => {
  it('keeps them, and models the larger unless the other is named', async () => {
    const dataset = await load(withY([10, 2, 2, 10]));
    expect([[...dataset.data.y], codesOf(dataset)]).toEqual([[10, 2, 2, 10], []]);
    expect(dataset.data.binary).toEqual({ modelled: 10, labels: ['2', '10'] });
    const { data } = await load(withY([10, 2, 2, 10]), { positive: '2.0' });
    expect([[...data.y], data.binary.modelled]).toEqual([[10, 2, 2, 10], 2]);
  });

  it('has no levels once it has three', async () => {
    expect((await load(withY([1, 2, 3]))).data.binary).toBeUndefined();
    expect((await refusal(load(withY([1, 2, 3]), { positive: '1' }))).code).toBe('unknown-level');
  });
});
