/** The files and lists that go with a dataset: truth, penalty factors and folds. */
import { describe, expect, it } from 'vitest';
import { NameIndex } from '../../../src/data/names';
import { readFits } from '../../../src/data/side-files/fit-file';
import { loadTruth } from '../../../src/data/side-files/truth';
import { readFolds } from '../../../src/data/side-files/vectors';
import { fixture } from '../../support/files';
import { file, load, refusal } from './support';

const LINES = [
  'age,HLA-DRB1,tissue,y',
  '30,1.5,brain,1',
  '41,0.5,liver,4',
  '35,2.5,skin,2',
  '52,1,liver,9',
];
const truthOf = async (options, lines = LINES) => loadTruth(options, await load(lines));

describe('the truth', () => {
  it.each([
    ['in order', ['0', '2.5', '-1', '0']],
    ['along a row', ['0,2.5,-1,0']],
    ["under R's row numbers", ['"","x"', '"1",0', '"2",2.5', '"3",-1', '"4",0']],
    ['by name', ['tissueliver,-1', 'HLA-DRB1,2.5']],
    [
      'with a header and an intercept',
      ['term,beta', '(Intercept),7', 'HLA-DRB1,2.5', 'tissueliver,-1'],
    ],
    ["by R's and pandas' names", [',0', 'HLA.DRB1,2.5', 'tissue_liver,-1']],
    ['named beside an index', [',name,beta', '0,`HLA-DRB1`,2.5', '1,tissue[T.liver],-1']],
    ["under pandas' 0, beside an empty column", ['0,', '0,', '2.5,', '-1,', '0,']],
    ["under pandas' 0, after an empty column", [',0', ',0', ',2.5', ',-1', ',0']],
    ['beside remarks that nobody made', ['term,beta,note', 'HLA-DRB1,2.5,', 'tissueliver,-1,']],
    ['beside a column of NA', ['beta,se', '0,NA', '2.5,NA', '-1,NA', '0,NA']],
    ['named along a row', ['HLA-DRB1,tissueliver', '2.5,-1']],
  ])('may be given %s', async (_, lines) => {
    const { coefficients, support, signs } = await truthOf({ truth: file(lines) });
    expect([[...coefficients], [...support], [...signs]]).toEqual([
      [0, 2.5, -1, 0],
      [1, 2],
      [1, -1],
    ]);
  });

  it.each([[['age,3']], [['age', '3']], [['name,beta', 'age,3']], [[',age,3']], [['age,,3']]])(
    'may be one value: %j',
    async (lines) => {
      expect([...(await truthOf({ truth: file(lines) })).coefficients]).toEqual([3, 0, 0, 0]);
    },
  );

  it.each([
    [['1748,0.5', '1377,2']],
    [['probe,beta', '1748,0.5', '1377,2']],
    [['X1748,0.5', 'X1377,2']],
  ])('may have numeric names: %j', async (lines) => {
    const data = ['"1377","1748","2487",y', '1,2,3,4', '5,7,6,9'];
    expect([...(await truthOf({ truth: file(lines) }, data)).coefficients]).toEqual([2, 0.5, 0]);
  });

  it.each([
    [['1', '2', '3'], /3 values for 4 predictors/],
    [['age,1', 'HLA-DRB2,2'], /line 2.*Did you mean "HLA-DRB1"/],
    [['age,O.5', 'HLA-DRB1,2'], /line 1.*no number is beside it/],
    [[',beta', 'age,O.5', 'HLA-DRB1,2'], /line 2.*not a number/],
    [['0.0,', '1,', '2,', '3,', '4,'], /5 values for 4 predictors, from line 1, column 1 on/],
    [['name,beta', ',1', ',2'], /the column "name" is empty, so nothing says which variables/],
    [['n,beta', '1,', '2,', '3,', '4,'], /one column should hold/],
    [['age,1', 'age,2'], /line 2.*twice/],
    [['age,1', 'HLA-DRB1,NA'], /line 2.*missing/],
    [['age,1', 'HLA-DRB1,'], /line 2.*missing/],
  ])('%j is refused', async (lines, message) => {
    expect((await refusal(truthOf({ truth: file(lines) }))).message).toMatch(message);
  });

  it('may be a support, whose signs follow their names', async () => {
    const { support, signs } = await truthOf({ support: ['tissueskin', 'age'], signs: ['-', '+'] });
    expect([[...support], [...signs]]).toEqual([
      [0, 3],
      [1, -1],
    ]);
    expect(await truthOf({})).toBeUndefined();
  });

  it.each([
    [{ support: ['age'], signs: ['+', '-'] }, /one sign for each/],
    [{ support: ['age', 'age'] }, /twice/],
    [{ support: ['tissue'] }, /"tissueliver" or "tissueskin"/],
    [{ support: ['1'] }, /no variable called "1"/],
    [{ support: ['age'], truth: 'a.csv' }, /not both/],
    [{ signs: ['+'] }, /goes with --support/],
  ])('%j is refused', async (options, message) => {
    expect((await refusal(truthOf(options))).message).toMatch(message);
  });
});

describe('names', () => {
  it('are found behind the apostrophe that guards a formula', () => {
    const index = new NameIndex(['=1+1', '-log bmi', 'age']);
    expect(["'=1+1", "'-log bmi", "'age"].map((name) => index.find(name))).toEqual([
      0,
      1,
      undefined,
    ]);
  });

  it('are not matched loosely when two would fit', () => {
    const index = new NameIndex(['a-b', 'a+b', 'c-d', 'X7up']);
    expect(['a.b', 'a+b', 'c.d', 'c+d', '7up'].map((name) => index.find(name))).toEqual([
      undefined,
      1,
      2,
      undefined,
      3,
    ]);
  });
});

describe('penalty factors', () => {
  it('are 1 unless named, and 0 for every indicator of an unpenalised factor', async () => {
    const { settings } = await load(LINES, {
      penaltyFactors: file(['age,2']),
      unpenalized: ['tissue'],
      intercept: false,
    });
    expect(settings).toEqual({
      intercept: false,
      standardize: true,
      penaltyFactors: Float64Array.of(2, 1, 0, 0),
      groups: { groupOf: Int32Array.of(0, 1, 2, 2), factors: [{ first: 2, count: 2 }] },
    });
  });

  it('cannot be negative', async () => {
    const error = await refusal(load(LINES, { penaltyFactors: file(['1', '1', '-1', '1']) }));
    expect([error.code, error.places[0].line]).toEqual(['bad-penalty-factor', 3]);
  });
});

describe('folds', () => {
  const foldsOf = async (lines) =>
    (
      await readFolds(
        file(lines),
        await load([LINES[0], 'NA,1,skin,3', ...LINES.slice(1)], { missing: 'drop-rows' }),
      )
    ).folds;

  it('are numbered from 0, for the rows kept', async () => {
    expect([...(await foldsOf(['fold', '3', '10', '2', '2', '10']))]).toEqual([1, 0, 0, 1]);
    expect([...(await foldsOf(['1', '2', '2', '1']))]).toEqual([0, 1, 1, 0]);
  });

  it('follow their row labels', async () => {
    const dataset = await load([',a,y', 'u,1,2', 'v,3,5', 'w,4,4']);
    expect([...(await readFolds(file([',fold', 'w,1', 'u,2', 'v,2']), dataset)).folds]).toEqual([
      1, 1, 0,
    ]);
  });

  it.each([
    [['1', '2'], 'lengths-differ'],
    [['1', '2', '1.5', '1'], 'bad-folds'],
    [['1', '1', '1', '1'], 'bad-folds'],
  ])('%j are refused', async (lines, code) => {
    expect((await refusal(foldsOf(lines))).code).toBe(code);
  });
});

describe('a file of fits', () => {
  it('may have an empty column beside its coefficients, but not for one of them', async () => {
    const dataset = await load(LINES);
    const { fits, notices } = await readFits(
      file(['term,s0,note', 'age,3,', 'tissueskin,-1,']),
      dataset,
    );
    expect(fits.map(({ coefficients }) => [...coefficients.values])).toEqual([[3, -1]]);
    expect(notices[0].message).toMatch(/passed over: "note"/);
    const across = readFits(file(['age,tissueskin', '3,', '4,']), dataset);
    expect((await refusal(across)).message).toMatch(/tissueskin.*missing/);
  });
});

it('a workbook of several tables is refused with their names, and what to do', async () => {
  const [path, dataset] = [fixture('formats/sheets.xlsx'), await load(LINES)];
  for (const read of [readFits, readFolds, (truth) => loadTruth({ truth }, dataset)]) {
    const { message } = await refusal(read(path, dataset));
    expect(message).toMatch(/"Raw" and "Cleaned"\. Save the one that is meant as a file/);
  }
});
