import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { initialNoise, scalePrior } from '../../../src/theory/prior';
import { estimateAt } from '../../../src/theory/state-evolution';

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

/** What state evolution predicts for the first rounds of AMP from b = 0, each thresholding at ατ. */
export function ampIterates(model, alpha, count) {
  const prior = scalePrior(model);
  let tau = initialNoise(prior);
  return Array.from({ length: count }, () => {
    const estimate = estimateAt(prior, alpha, tau);
    const error = (Math.sqrt(estimate.mse / prior.delta) * prior.columnNorm) / prior.unit;
    tau = Math.hypot(prior.sigma, error);
    return estimate;
  });
}
