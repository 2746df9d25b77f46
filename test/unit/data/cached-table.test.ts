/** Designs share their table's memory, and the table is kept from one job to the next. */
import { expect, it } from 'vitest';
import { loadDataset } from '../../../src/data/dataset';
import { jobs } from '../../../src/jobs/data';
import { Random } from '../../../src/numerics/random';
import { file, gaussianColumns } from './support';

const context = { monitor: () => undefined, stage: () => undefined };
const NUMBERS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'k', 'm'];
const NAMES = [...NUMBERS.slice(0, 2), 'arm', ...NUMBERS.slice(2)];
const N = 30;

function cells() {
  const columns = gaussianColumns(N, NUMBERS.length, 3);
  columns[3][4] = 'NA';
  columns[7][0] = 'NA';
  const arm = Array.from({ length: N }, (_, i) => ['low', 'mid', 'top'][i % 3]);
  return columns.toSpliced(2, 0, arm).map((column, j) => [NAMES[j], ...column]);
}

const numbersOf = ({ data: { x, y, names } }) => ({ x: [...x], y: [...y], names });

it.each([1, 2, 3])('no change of options alters another result, seed %d', async (seed) => {
  const columns = cells();
  const lines = columns[0].map((_, i) => columns.map((column) => column[i]).join());
  const random = new Random(seed, 'design');
  const choices = Array.from({ length: 12 }, () => {
    const response = NUMBERS[Math.floor(Math.abs(random.normal()) * 100) % NUMBERS.length];
    const exclude = NAMES.filter((name) => name !== response && random.normal() > 0.7);
    const baseline = random.normal() > 0 ? ['arm=top'] : undefined;
    return { response, exclude, baseline, missing: 'drop-rows' };
  });
  const summarise = async (source) => (await jobs.summariseDataset({ source }, context)).columns;

  const path = file(lines);
  const kept = [];
  for (const options of choices) {
    const source = { path, ...options };
    kept.push({ dataset: await loadDataset(source), summary: await summarise(source) });
  }

  expect(new Set(kept.map(({ dataset }) => dataset.table)).size).toBe(1);
  for (const [k, options] of choices.entries()) {
    const summary = await summarise({ path: file(lines), ...options });
    const dataset = await loadDataset({ path: file(lines), ...options });
    expect(numbersOf(kept[k].dataset)).toEqual(numbersOf(dataset));
    expect(kept[k].summary).toEqual(summary);
  }
});
