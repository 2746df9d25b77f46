/** Experiment files that the product writes for its user. */
import type { DesignKeys, ExperimentFile } from './schema';

const LINE_WIDTH = 100;

/** Its output is named after the file, so that two new experiments do not share one. */
export const newExperiment = (stem: string): string => `{
  // Hover over a key for help, and press Ctrl+Space for the choices.
  "version": 1,

  // Entries have variance 1/n, so columns have about unit norm. "gram" is the fast sampler for
  // the Lasso on Gaussian designs; other methods and designs need "matrix".
  "design": { "kind": "gaussian", "n": 250, "p": 500, "sampling": "gram" },
  "signal": { "k": 30, "effects": [{ "value": 10, "weight": 1 }] },
  "sigma": 1,
  "methods": ["lasso"],
  "replicates": 100,
  "seed": 1,

  // "cases": [{ "label": "noisy" }, { "label": "noiseless", "sigma": 0 }],
  // "sweep": { "signal.k": [10, 30, 60] },

  // A plot's "outputs" are written when you save this file with its preview open.
  "plots": [
    { "id": "tradeoff", "kind": "mean-fdp", "outputs": ["figures/${stem}-tradeoff.pdf"] },
    { "id": "paths", "kind": "paths" },
    { "id": "errors", "panels": [{ "kind": "first-false" }, { "kind": "full-power" }] }
  ]
}
`;

/** Each object or list on one line where it fits after `used` characters. */
function layOut(value: unknown, indent: string, used: number): string {
  if (typeof value !== 'object' || value === null) {
    return JSON.stringify(value);
  }
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const parts = entries.map(([key, item]) => {
    const head = isList ? '' : `${JSON.stringify(key)}: `;
    return head + layOut(item, inner, inner.length + head.length);
  });
  const line = isList ? `[${parts.join(', ')}]` : `{ ${parts.join(', ')} }`;
  const onlyNumbers = isList && entries.every(([, item]) => typeof item === 'number');
  if (indent !== '' && (onlyNumbers || (used + line.length < LINE_WIDTH && !line.includes('\n')))) {
    return line;
  }
  const [open, close] = isList ? '[]' : '{}';
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

export function experimentText(file: ExperimentFile): string {
  return `${layOut(file, '', 0)}\n`;
}

/**
 * A first question to ask of a user's design: half as many signals as an independent design of its
 * size could recover, each twice the largest chance correlation.
 */
export function plantedExperiment(
  design: DesignKeys,
  { n, p }: { n: number; p: number },
): ExperimentFile {
  const chance = 2 * Math.log(Math.max(p, 2));
  const k = Math.max(1, Math.round(Math.min(n / (2 * chance), p / 4)));
  const value = Math.ceil(2 * Math.sqrt(chance));
  return {
    version: 1,
    design: { kind: 'file', ...design },
    signal: { k, effects: [{ value, weight: 1 }], signs: 'random' },
    sigma: 1,
    replicates: 100,
    seed: 1,
  };
}
