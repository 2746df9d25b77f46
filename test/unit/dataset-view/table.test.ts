import { describe, expect, it } from 'vitest';
import { ScrollAxis } from '../../../webview/dataset/table/axis';
import { Tiles } from '../../../webview/dataset/table/tiles';

describe('a scrolling axis', () => {
  it.each([1, 20, 21, 1_000_000, 25_000_000])('reaches both ends of %i cells', (count) => {
    const axis = new ScrollAxis(24);
    axis.resize(count, 490);
    expect(axis.travel).toBeLessThan(2 ** 24);
    axis.scrolledTo(axis.travel);
    expect(axis.shown.at(-1)).toBe(count - 1);
    axis.scrolledTo(0);
    expect(axis.shown[0]).toBe(0);
  });

  it('keeps the active cell in view when the browser rounds the offset', () => {
    const axis = new ScrollAxis(24);
    axis.resize(25_000_000, 490);
    for (const row of [12_345_678, 12_345_679, 7, 24_999_999]) {
      axis.activate(row);
      axis.scrolledTo(Math.floor(axis.offset));
      expect(axis.shown.slice(0, axis.fitting)).toContain(row);
    }
  });

  it('stays inside a table that has shrunk', () => {
    const axis = new ScrollAxis(24);
    axis.resize(1000, 490);
    axis.activate(900);
    axis.resize(3, 490);
    expect([axis.shown, axis.active]).toEqual([[0, 1, 2], 2]);
  });
});

it('fetches only where a fast scroll begins and ends', async () => {
  const asked = [];
  const tiles = new Tiles(
    async ({ row, column, rowCount, columnCount }) => {
      asked.push(row);
      const cells = Array.from({ length: rowCount }, (_, i) =>
        Array.from({ length: columnCount }, (_, j) => `${row + i}:${column + j}`),
      );
      return { row, column, cells, names: [], rowLabels: [] };
    },
    () => undefined,
    expect.unreachable,
  );
  for (let row = 0; row <= 100_000; row += 1000) {
    tiles.want({ row, rowCount: 20, column: 30, columnCount: 8 });
  }
  await expect.poll(() => tiles.cell(100_019, 37)).toBe('100019:37');
  expect(tiles.cell(100_000, 30)).toBe('100000:30');
  expect(asked).toEqual([0, 99_968, 99_968]);
});
