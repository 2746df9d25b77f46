import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTable } from '../../../src/data/table/read';
import { file } from './support';

it("a column's range is that of its numbers, after conversions and without dropped rows", async () => {
  const cell = fc.oneof(
    fc.integer({ min: -999, max: 999 }).map(String),
    fc.constantFrom('NA', '-999', '"1,234.5"', '0.25'),
  );
  const tables = fc.record({
    rows: fc.array(fc.tuple(cell, cell, fc.constantFrom('TRUE', 'FALSE')), { minLength: 4 }),
    skipLast: fc.constantFrom(0, 1),
    na: fc.constantFrom(undefined, ['-999']),
  });
  const check = async ({ rows, ...options }) => {
    const path = file(['a,b,c', ...rows.map((row) => row.join())]);
    const { columns } = await readTable(path, { header: true, rowNames: false, ...options });
    for (const { cells } of columns) {
      const numbers = cells.read().filter((value) => !Number.isNaN(value));
      expect(cells.range()).toEqual({ min: Math.min(...numbers), max: Math.max(...numbers) });
    }
  };
  await fc.assert(fc.asyncProperty(tables, check), { seed: 1, numRuns: 200 });
});
