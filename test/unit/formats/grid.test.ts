import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadDataset } from '../../../src/data/dataset';
import { Grid } from '../../../src/data/formats/grid';
import { GridSlice } from '../../../src/data/formats/grid-slice';
import { columnsOf, fileOfColumns, file, gaussianColumns } from '../data/support';
import { cellsOf } from './support';

/** It starts too small and grows. Every seventh cell holds text. */
function filledGrid(rows, width, expectedRows, transposed) {
  const grid = new Grid('table.csv', width, expectedRows, transposed);
  const cells = [];
  for (let row = 0; row < rows; row++) {
    grid.addRows(1, row + 1);
    cells.push(
      Array.from({ length: width }, (_, k) => row * width + k).map((k) => (k % 7 ? k : `t${k}`)),
    );
    cells[row].forEach((content, field) => grid.set(grid.indexOf(row, field), content));
  }
  return { grid, cells };
}

const mostly = fc.array(
  fc.nat(9).map((digit) => digit > 0),
  { minLength: 12, maxLength: 12 },
);
const choice = fc.record({
  keptVariables: mostly,
  keptRows: fc.option(mostly),
  indicators: fc.array(fc.constantFrom(0, 0, 0, 0, 1, 3), { minLength: 12, maxLength: 12 }),
});
const scenario = fc.record({
  rows: fc.integer({ min: 2, max: 12 }),
  width: fc.integer({ min: 2, max: 12 }),
  spareRows: fc.constantFrom(0, 0, 1, -1),
  transposed: fc.boolean(),
  labelled: fc.boolean(),
  choices: fc.array(choice, { minLength: 1, maxLength: 3 }),
});

it('lends any choice of its cells as a matrix, and changes neither itself nor an earlier one', () => {
  let lent = 0;
  const check = ({ rows, width, spareRows, transposed, labelled, choices }) => {
    const { grid, cells } = filledGrid(rows, width, rows + spareRows, transposed);
    const variables = Array.from({ length: transposed ? rows : width }, (_, k) =>
      transposed ? GridSlice.row(grid, k, Number(labelled)) : GridSlice.column(grid, k),
    );
    const values = variables.map((series) => [...series.read()]);
    const matrices = [];
    for (const { keptVariables, keptRows, indicators } of choices) {
      const all = new Int32Array(variables[0].length).map((_, i) => i);
      const kept = keptRows ? all.filter((i) => keptRows[i]) : undefined;
      const chosen = variables.filter((_, k) => keptVariables[k]);
      const n = (kept ?? all).length;
      let p = 0;
      const columns = chosen.map((_, k) => (p += 1 + indicators[k]) - 1);
      const expected = new Float64Array(n * p).fill(-1);
      chosen.forEach((series, k) => expected.set(series.read(kept), columns[k] * n));

      const matrix = grid.lend({
        starts: chosen.map(({ start }) => start),
        columns,
        rows: kept,
        n,
        p,
      });
      if (matrix) {
        lent++;
        for (let j = 0; j < p; j++) {
          matrix.fill(-1, j * n, columns.includes(j) ? 0 : (j + 1) * n);
        }
        matrices.push([matrix, expected]);
      }
      expect(cellsOf(grid)).toEqual(cells);
      expect(variables.map((series) => [...series.view()])).toEqual(values);
    }
    variables.forEach((series) => series.set(0, 0.5));
    matrices.forEach(([matrix, expected]) => expect([...matrix]).toEqual([...expected]));
  };
  fc.assert(fc.property(scenario, check), { numRuns: 1500, seed: 1 });
  expect(lent).toBeGreaterThan(1000);
});

it.each([
  ['the response first', { response: 'x1' }],
  ['the response in the middle', { response: 'x4' }],
  ['a column left out', { response: 'x8', exclude: ['x2'] }],
])('holds a design once, with %s', async (_, options) => {
  const columns = gaussianColumns(30, 8, 1);
  const dataset = await loadDataset({ path: fileOfColumns(columns), ...options });
  const valuesOf = (name) => columns[Number(name.slice(1)) - 1];
  expect(columnsOf(dataset)).toEqual(dataset.data.names.map((name) => [name, valuesOf(name)]));
  expect([...dataset.data.y]).toEqual(valuesOf(options.response));

  // Writing to the design shows through in the table only if they are one.
  dataset.data.x[dataset.data.names.indexOf('x3') * 30] = 1234;
  expect(dataset.table.columns[2].cells.value(0)).toBe(1234);
});

it('keeps a design with factors and dropped rows right while another is made', async () => {
  const path = file([
    'g,a,y,b,c,d,e',
    'u,1.5,2.5,3.5,4.5,5.5,0.1',
    'v,6.5,7.5,NA,8.5,9.5,0.2',
    'w,0.5,1.25,2.25,3.25,4.25,0.7',
    'u,5.25,6.25,7.25,8.25,9.25,0.4',
    'v,0.25,1.75,2.75,3.75,4.75,0.3',
    'w,5.75,6.75,7.75,8.75,0.75,0.9',
  ]);
  const first = await loadDataset({ path, missing: 'drop-rows' });
  const second = await loadDataset({ path, response: 'a', exclude: ['b', 'y'] });
  expect(columnsOf(first).slice(0, 4)).toEqual([
    ['gv', [0, 0, 0, 1, 0]],
    ['gw', [0, 1, 0, 0, 1]],
    ['a', [1.5, 0.5, 5.25, 0.25, 5.75]],
    ['b', [3.5, 2.25, 7.25, 2.75, 7.75]],
  ]);
  expect([...first.data.y]).toEqual([2.5, 1.25, 6.25, 1.75, 6.75]);
  expect(columnsOf(second)[2]).toEqual(['c', [4.5, 8.5, 3.25, 8.25, 3.75, 8.75]]);
  expect([...second.data.y]).toEqual([1.5, 6.5, 0.5, 5.25, 0.25, 5.75]);
});

it('counts and converts the texts of one variable', () => {
  const grid = new Grid('table.csv', 2, 4);
  grid.addRows(4, 1);
  ['b', 1, 'a', 'b'].forEach((content, row) => grid.set(grid.indexOf(row, 0), content));
  [1, 2, 'b', 4].forEach((content, row) => grid.set(grid.indexOf(row, 1), content));
  const cells = GridSlice.column(grid, 0);
  expect([...cells.textCounts()]).toEqual([
    ['b', 2],
    ['a', 1],
  ]);
  cells.convert((text) => (text === 'b' ? 9 : NaN));
  expect(cellsOf(grid)).toEqual([
    [9, 1],
    [1, 2],
    ['a', 'b'],
    [9, 4],
  ]);
});
