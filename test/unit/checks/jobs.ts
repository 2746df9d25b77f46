import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

import { jobs } from '../../../src/jobs/checks';
import { columnOf, draw } from '../solvers/designs';

const context = { monitor: () => undefined, stage: () => undefined };
const folder = mkdtempSync(join(tmpdir(), 'lasso-lens-checks-'));
let files = 0;
afterAll(() => rmSync(folder, { recursive: true }));

export const exported = (name) => join(import.meta.dirname, '../../fixtures/exports', name);
export const hardCase = (name) => join(import.meta.dirname, '../../fixtures/cases', `${name}.csv`);

export function saved(text) {
  const path = join(folder, `${++files}.csv`);
  writeFileSync(path, text);
  return path;
}

export function savedData(data) {
  const rows = draw(data.n, (i) => [...draw(data.p, (j) => columnOf(data, j)[i]), data.y[i]]);
  return saved([[...data.names, 'y'], ...rows].join('\n'));
}

export function ask(check, path, options, dataOptions = {}) {
  return jobs[check]({ source: { path, ...dataOptions }, ...options }, context);
}
