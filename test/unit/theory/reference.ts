import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

/** The rows of a table of values that were computed with 40 digits. */
export function referenceRows(name) {
  const text = readFileSync(new URL(`../../fixtures/reference/${name}`, import.meta.url), 'utf8');
  const [header, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((cells) =>
    Object.fromEntries(
      header.map((key, index) => [key, key === 'effects' ? cells[index] : Number(cells[index])]),
    ),
  );
}

export function expectRelative(actual, expected, tolerance) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(tolerance);
}
