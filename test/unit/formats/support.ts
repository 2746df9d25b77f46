import { openFile } from '../../../src/data/formats';
import { GridSlice } from '../../../src/data/formats/grid-slice';
import { fixture } from '../../support/files';

export const sample = (name) => fixture(`formats/${name}`);

/** A file's grid, with nothing recognised: each record of the right width is a row. */
export async function readGrid(path, plan, options = {}) {
  const opened = await openFile(path, options);
  const isRow = (fields) => fields.length === plan.width;
  try {
    return await opened.read({ dataLine: 1, mark: '.', isRow, ...plan }, () => undefined);
  } finally {
    await opened.close();
  }
}

/** Row by row: numbers, and strings where the grid holds text. */
export function cellsOf(grid) {
  return Array.from({ length: grid.rows }, (_, row) => {
    const cells = GridSlice.row(grid, row);
    return [...cells.read()].map((value, k) => (Number.isNaN(value) ? cells.text(k) : value));
  });
}
