/** One design as R, pandas, NumPy, MATLAB and Excel write it. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadDataset } from '../../../src/data/dataset';
import { readLabelled } from '../../../src/data/side-files/labelled';
import { loadLambdas } from '../../../src/data/side-files/vectors';
import { fixture } from '../../support/files';
import { columnsOf, file, refusal } from './support';

const exported = (name) => fixture(`exports/${name}`);
const NAMES = ['age', 'bmi', 'HLA-DRB1', 'IL_6', '1007_s_at'];
const NUMBERED = ['V1', 'V2', 'V3', 'V4', 'V5'];

const rows = readFileSync(exported('imitated_matlab_writematrix.csv'), 'utf8').trim().split('\n');
const clean = [0, 1, 2, 3, 4, 5].map((j) => rows.map((row) => Number(row.split(',')[j])));

function expectClean(dataset, names) {
  expect(columnsOf(dataset)).toEqual(names.map((name, j) => [name, clean[j]]));
  expect([...dataset.data.y]).toEqual(clean[5]);
}

describe('designs and responses', () => {
  it.each([
    ['imitated_excel_semicolon.csv', NAMES],
    ['imitated_excel_utf8.csv', NAMES],
    ['imitated_matlab_writematrix.csv', NUMBERED, { response: 'V6' }],
    ['py_pandas_Xy.csv', NAMES],
    ['py_pandas_Xy_noindex.csv', NAMES],
    ['py_savetxt_Xy.txt', NUMBERED, { response: 'V6' }],
    ['r_write_csv2_Xy.csv', NAMES],
    ['r_write_csv_Xy.csv', NAMES],
    ['r_write_csv_Xy_norownames.csv', NAMES],
    ['r_write_csv_cbind_blank_names.csv', NUMBERED],
    ['r_write_csv_dataframe_mangled_names.csv', ['age', 'bmi', 'HLA.DRB1', 'IL_6', 'X1007_s_at']],
    ['r_write_table_Xy.txt', NAMES],
  ])('%s', async (name, names, options = {}) => {
    expectClean(await loadDataset({ path: exported(name), ...options }), names);
  });

  describe.each(['py_pandas_y.csv', 'py_savetxt_y.txt', 'r_write_csv_y.csv'])('with %s', (y) => {
    it.each([
      ['r_write_csv_X.csv', NAMES],
      ['r_write_csv_X_unnamed.csv', NUMBERED],
      ['py_pandas_X_unnamed.csv', ['0', '1', '2', '3', '4']],
      ['r_write_csv_genes_in_rows.csv', NAMES, { transpose: true }],
      ['r_write_csv_Xy.csv', NAMES],
      ['py_savetxt_Xy.txt', NUMBERED],
    ])('%s', async (name, names, options = {}) => {
      const source = { path: exported(name), responseFile: exported(y), ...options };
      expectClean(await loadDataset(source), names);
    });
  });

  it.each(['py_pandas_Xy_NA.csv', 'r_write_csv_Xy_NA.csv'])('%s', async (name) => {
    const path = exported(name);
    const error = await refusal(loadDataset({ path }));
    expect(error.places).toEqual([{ file: path, line: 3, column: 3 }]);
    expect(error.message).toMatch(/bmi.*--missing drop-rows/);
    const { data } = await loadDataset({ path, missing: 'drop-rows' });
    expect([...data.y]).toEqual(clean[5].toSpliced(1, 1));
  });
});

describe('coefficients', () => {
  it.each([
    ['py_lars_path.csv', 5, 6, 'age', '12.932944444444445'],
    ['py_sklearn_coef_alpha0.1.csv', 5, 1, 'age', '0'],
    ['py_sklearn_coef_alpha0.1.txt', 5, 1, undefined, undefined],
    ['r_cvglmnet_coef_default.csv', 6, 1, '(Intercept)', 'lambda.1se'],
    ['r_glmnet_beta_path.csv', 5, 63, 'age', 's0'],
    ['r_glmnet_coef_console.txt', 6, 1, '(Intercept)', 's=0.5'],
    ['r_lars_coef_path.csv', 6, 5, '1', 'age'],
  ])('%s', async (name, ...expected) => {
    const table = await readLabelled(exported(name));
    const found = [table.rows, table.columns, table.rowLabels?.[0], table.columnLabels?.[0]];
    expect(found).toEqual(expected);
  });

  const printed = [
    '> coef(fit)',
    '3 x 3 sparse Matrix of class "dgCMatrix"',
    '              s0   s1',
    '(Intercept) 5.50  4.5',
    'dose 2      .    -0.5',
    'bmi         .     .  ',
    '                s2',
    '(Intercept)  3e+00',
    'dose 2      -1e+00',
    'bmi          2e-05',
  ];

  it('joins the blocks of a print-out', async () => {
    const table = await readLabelled(file(printed));
    expect(table.rowLabels).toEqual(['(Intercept)', 'dose 2', 'bmi']);
    expect(table.columnLabels).toEqual(['s0', 's1', 's2']);
    expect([...table.row(1), ...table.column(2)]).toEqual([0, -0.5, -1, 3, -1, 2e-5]);
    expect(table.place(2, 2).line).toBe(10);
  });

  it('refuses a print-out that is cut short', async () => {
    expect((await refusal(readLabelled(file(printed.slice(0, -1))))).code).toBe('cut-short');
  });

  it('reads dots as zeros without the first line too', async () => {
    const table = await readLabelled(file(['      s1', 'age  0.5', 'bmi  .', 'sex  .']));
    expect([table.rowLabels, [...table.column(0)]]).toEqual([
      ['age', 'bmi', 'sex'],
      [0.5, 0, 0],
    ]);
  });

  it('lets two fits have one name', async () => {
    const table = await readLabelled(file(['"","s0","s0"', '"a",1,2', '"b",3,4']));
    expect([table.columnLabels, [...table.row(1)]]).toEqual([
      ['s0', 's0'],
      [3, 4],
    ]);
  });

  it('refuses a missing coefficient', async () => {
    const error = await refusal(readLabelled(file([',s0', 'a,1', 'b,NA'])));
    expect(error.places[0]).toMatchObject({ line: 3, column: 2 });
  });

  it('reads λ values down a file or along a line', async () => {
    expect((await loadLambdas(exported('r_glmnet_lambda.csv'))).values).toHaveLength(63);
    expect(await loadLambdas(exported('r_cvglmnet_lambdas.csv'))).toMatchObject({
      values: [0.250281436394788, 0.301464876198576],
      names: ['lambda.min', 'lambda.1se'],
    });
    expect(await loadLambdas(file('0.5'))).toMatchObject({ values: [0.5], names: null });
    expect((await refusal(loadLambdas(file(['1', '-2'])))).code).toBe('bad-lambda');
  });
});
