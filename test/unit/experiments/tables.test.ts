import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { checkExperiment } from '../../../src/experiments/spec/parse';
import { renderTable } from '../../../src/export/formats/measure-table';
import { flatTable, headingsOf } from '../../../src/model/experiment/table';
import { columnCells, keyTexts } from '../../../src/reports/experiment/table-cells';
import { scratchFolder } from '../../support/files';
import { hasPdflatex, hasPoppler, latexComplaints, poppler } from '../export/programs';
import { simulate, SMALL } from './support';

async function tabulate(keys, table) {
  const { report, runs } = await simulate({ ...SMALL, ...keys, tables: [table] });
  return { table: (await report()).tables[0], runs };
}

const csvRows = (table) =>
  Papa.parse(renderTable(table, 'csv'), { header: true, dynamicTyping: true, skipEmptyLines: true })
    .data;

describe('a column’s digits', () => {
  it.each([
    [
      'share',
      [
        [0.21345, 0.0123],
        [0.5, 0.02],
      ],
      ['0.213 (0.012)', '0.500 (0.020)'],
    ],
    [
      'share',
      [
        [-0.21345, 0.05],
        [-0.001, 0.06],
      ],
      ['−0.21 (0.05)', '0.00 (0.06)'],
    ],
    [
      'share',
      [
        [0.8, 5e-17],
        [1, null],
      ],
      ['0.80 (0.00)', '1.00'],
    ],
    [
      'count',
      [
        [123.456, 4.2],
        [3.21, 0.04],
        [50, 5],
      ],
      ['123.46 (4.20)', '3.21 (0.04)', '50.00 (5.00)'],
    ],
    ['amount', [[12345.6, 321]], ['12346 (321)']],
    ['amount', [[1.234e-9, 5.67e-11]], ['$1.23\\times10^{-9}$ ($5.7\\times10^{-11}$)']],
  ])('follow its standard errors (%#)', (unit, pairs, expected) => {
    const cells = columnCells(
      pairs.map(([mean, se]) => ({ mean, se, count: 9 })),
      unit,
    );
    expect(cells.map(({ value, remark }) => `${value} ${remark}`.trim())).toEqual(expected);
  });
});

it('lines up swept values without rounding them', () => {
  expect(keyTexts([0, -0.25, 10])).toEqual(['0.00', '−0.25', '10.00']);
  expect(keyTexts([1e-9, 0.5])).toEqual(['1e-9', '0.5']);
});

it('heads neighbours by the place that they share', async () => {
  const measures = ['perfectRecovery', 'fdpAtTpp:0.5', 'tppAtFdp:0', 'trueAtFdp:0'];
  const { upper, lower } = headingsOf((await tabulate({ replicates: 1 }, { measures })).table);
  expect(upper.map(({ text, span }) => [text, span])).toEqual([
    ['', 1],
    ['FDP', 1],
    ['At FDP 0', 2],
  ]);
  expect(lower).toEqual(['Perfect recovery', 'at TPP 0.5', 'TPP', 'True discoveries']);
});

it('has a row for each case, swept value and method, with a swept option’s rows together', async () => {
  const { table } = await tabulate(
    {
      methods: ['lasso', { name: 'elastic-net', label: 'Net' }, 'marginal'],
      cases: [{ label: 'one' }, { label: 'two', sigma: 2 }],
      sweep: { 'methods.1.ridge': [1, 2], 'signal.k': [2, 4] },
      replicates: 2,
    },
    { measures: ['fdpAtTpp:0.5'], cases: ['two'], methods: ['Net', 'marginal'] },
  );
  const methods = ['Net (ridge = 1)', 'Net (ridge = 2)', 'Marginal regression'];
  expect(table.rows.map(({ keys }) => keys)).toEqual(
    [2, 4].flatMap((k) => methods.map((method) => ['two', k, method])),
  );
  expect(table.rows.map(({ sharedKeys }) => sharedKeys)).toEqual([0, 2, 2, 1, 2, 2]);
});

it('pairs each row with the reference in its own setting, listed or not', async () => {
  const name = 'tppAtFdp:0.2';
  const { table, runs } = await tabulate(
    { methods: ['lasso', 'marginal'], sweep: { 'signal.k': [4, 9] } },
    { measures: [name], reference: 'lasso', methods: ['marginal'] },
  );
  expect(table.rows).toHaveLength(2);
  csvRows(table).forEach((row, at) => {
    const [lasso, marginal] = [runs[2 * at].records[name], runs[2 * at + 1].records[name]];
    const gaps = marginal.map((value, replicate) => value - lasso[replicate]);
    const mean = gaps.reduce((sum, gap) => sum + gap) / 12;
    const variance = gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / 11;
    expect(row[`${name}_difference_mean`]).toBeCloseTo(mean, 12);
    expect(row[`${name}_difference_se`]).toBeCloseTo(Math.sqrt(variance / 12), 12);
  });
});

const AWKWARD = '[a] 50% & \\input{x} _b_ | <i> $\\beta$';
const MISHAPS = {
  design: { n: 15, p: 40 },
  methods: [
    { name: 'lasso', label: AWKWARD },
    { name: 'mcp', minRatio: 0.5, label: '=MCP' },
    'marginal',
  ],
};
const mishaps = () =>
  tabulate(MISHAPS, { measures: ['fdpAtTpp:0.8', 'perfectRecovery'], reference: 'marginal' });

it('passes off neither survivors nor bounds as a mean, in any format', async () => {
  const { table } = await mishaps();
  const cells = flatTable(table).rows.map((row) => row[1]);
  expect(cells[0]).toMatch(/^0\.\d+ in \d+\/12$/);
  expect(cells[1]).toMatch(/^0\.\d+ to 0\.\d+$/);
  expect(cells[2]).toMatch(/^0\.\d+ \(0\.\d+\)$/);
  const rows = csvRows(table);
  expect(rows.map((row) => row['fdpAtTpp:0.8_mean'])).toEqual([null, null, expect.any(Number)]);
  expect(rows[0]['fdpAtTpp:0.8_reached']).toBeLessThan(12);
  expect(rows[1]['fdpAtTpp:0.8_atMost']).toBeGreaterThan(rows[1]['fdpAtTpp:0.8_atLeast']);
  for (const format of ['tex', 'md']) {
    expect(String(renderTable(table, format))).toMatch(/replicates got there[^]*cut short/);
  }
});

it('names under the table the methods that are on other terms', async () => {
  const methods = [
    'lasso',
    { name: 'mcp', minRatio: 0.9, points: 3, label: 'Short' },
    'logistic-lasso',
  ];
  const keys = { design: { n: 60, p: 8 }, methods, replicates: 1, folds: 3 };
  const { table } = await tabulate(keys, { measures: ['cvMinPredictionError'] });
  expect(table.notes).toEqual([
    expect.stringMatching(/^Logistic Lasso: fitted to a binary response/),
    expect.stringMatching(/^Short: cross-validation could not/),
    expect.stringContaining('error of the probabilities'),
  ]);
});

it('keeps a label as text in Markdown and CSV', async () => {
  const { table } = await mishaps();
  expect(String(renderTable(table, 'md'))).toContain(
    '| \\[a\\] 50% \\& \\\\input{x} \\_b\\_ \\| \\<i\\> β |',
  );
  expect(csvRows(table)[1].method).toBe("'=MCP");
});

it.runIf(hasPdflatex() && hasPoppler())('compiles with booktabs alone', async () => {
  const folder = scratchFolder({
    'paper.tex':
      '\\documentclass{article}\\usepackage{booktabs}\\textwidth=25cm\\pdfpagewidth=35cm\n' +
      '\\begin{document}\\begin{table}\\centering\\input{t}\\end{table}\\end{document}',
  });
  writeFileSync(path.join(folder, 't.tex'), renderTable((await mishaps()).table, 'tex'));
  expect(latexComplaints(folder, 'paper')).toEqual([]);
  const text = String(poppler('pdftotext', '-layout', path.join(folder, 'paper.pdf'), '-'));
  expect(text).toMatch(/\[a\] 50% & \\input\{x\}.* in \d+\/12/);
});

it.runIf(hasPdflatex())('sets a table smaller if it is too wide for the text', async () => {
  const folder = scratchFolder({
    // The text is made a tenth narrower than the table at its full size.
    'paper.tex':
      '\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\linewidth=90cm\n' +
      '\\sbox2{\\input{t}}\\hsize=0.9\\wd2 \\linewidth=\\hsize\\noindent\\input{t}\\end{document}',
  });
  writeFileSync(path.join(folder, 't.tex'), renderTable((await mishaps()).table, 'tex'));
  expect(latexComplaints(folder, 'paper')).toEqual([]);
});

it.each([
  [{ measures: ['fdpAtTp:0.8'] }, {}, 'Did you mean "fdpAtTpp"?'],
  [{ measures: ['fdpAtTpp:80'] }, {}, 'needs a TPP above 0 and at most 1'],
  [{ measures: ['tppAtFdp:'] }, {}, 'needs an FDP'],
  [{ measures: ['cvMinFdp:2'] }, {}, 'takes no number'],
  [{ measures: ['fdpAtTpp:.8', 'fdpAtTpp:0.80'] }, {}, 'is listed twice'],
  [{ measures: ['cvMinFdp'] }, { methods: ['marginal'] }, 'needs a method with a λ'],
  [{ measures: ['selectedFdp'] }, {}, 'needs a method that selects'],
  [{ measures: ['cvMinFdp'] }, { design: { n: 40, p: 9, sampling: 'gram' } }, 'needs rows'],
  [{ measures: ['sizeAtScaledLambda:2'] }, { sigma: 0 }, 'with noise'],
  [{ reference: 'laso' }, {}, 'Did you mean "lasso"?'],
  [{ reference: 'mcp' }, { methods: ['mcp', { name: 'mcp', gamma: 2 }] }, 'could be any of'],
  [{ reference: 'mcp' }, { methods: ['mcp'], sweep: { 'methods.0.gamma': [2, 3] } }, 'is swept'],
  [{ methods: ['mcp'] }, {}, 'is not among'],
  [{ outputs: ['t.pdf'] }, {}, 'must end in .tex, .md or .csv'],
  [{ outputs: ['T.tex'] }, { plots: [{ kind: 'paths', outputs: ['t.tex'] }] }, 'written twice'],
])('refuses %j', (table, keys, message) => {
  const tables = [{ measures: ['perfectRecovery'], ...table }];
  const { problems } = checkExperiment({ text: JSON.stringify({ ...SMALL, ...keys, tables }) });
  expect(problems).toMatchObject([
    { message: expect.stringContaining(message), beyondSchema: true },
  ]);
  expect(problems[0].message).not.toContain('?.');
});
