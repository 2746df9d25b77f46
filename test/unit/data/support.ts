import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { withFlags } from '../../../src/cli/terms';
import { loadDataset } from '../../../src/data/dataset';
import { InputError } from '../../../src/model/core/errors';
import { Random } from '../../../src/numerics/random';
import { scratchFolder } from '../../support/files';

const folder = scratchFolder({});
let written = 0;

/** A new file. Lines may be given as a list. */
export function file(content) {
  const path = join(folder, `table-${++written}.csv`);
  writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content);
  return path;
}

export function load(content, options = {}) {
  return loadDataset({ path: file(content), ...options });
}

/** The predictors by name, as a list of pairs so that any name is safe. */
export function columnsOf({ data: { n, x, names } }) {
  return names.map((name, j) => [name, [...x.subarray(j * n, (j + 1) * n)]]);
}

export function codesOf({ notices }) {
  return notices.map(({ code }) => code);
}

export async function refusal(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return { ...error, message: withFlags(error) };
}

export function gaussianColumns(n, p, seed) {
  const random = new Random(seed, 'design');
  return Array.from({ length: p }, () => Array.from({ length: n }, () => random.normal()));
}

/** A file of columns called x1, x2, … */
export function fileOfColumns(columns) {
  const rows = columns[0].map((_, i) => columns.map((column) => column[i]).join());
  return file([columns.map((_, j) => `x${j + 1}`).join(), ...rows]);
}
