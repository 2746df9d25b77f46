import { describe, expect, it } from 'vitest';

import { jobs } from '../../../src/jobs/data';
import { gaussianColumns } from '../data/support';
import { designOf } from './designs';
import { ask, savedData } from './jobs';

const context = { monitor: () => undefined, stage: () => undefined };
const [a, c, d, e, f] = gaussianColumns(50, 5, 1);
const moved = (column, step, by) => column.map((value, i) => value + step * by[i]);

async function acceptsSupport(path, support) {
  const answer = ask('irrepresentable', path, { support });
  return answer.then(Boolean, (error) => error.code !== 'rank-deficient-support');
}

describe('the rank of a support', () => {
  it.each([1e-3, 1e-6, 1e-9, 1e-11, 0])('is that of inspect, with twins %d apart', async (step) => {
    const data = designOf([a, moved(a, step, d), c, moved(c, 1e-8, e), f]);
    const path = savedData(data);
    const { rank } = await jobs.rankDataset({ source: { path } }, context);
    expect(rank).toBe(step > 1e-10 ? 5 : 4);
    expect(await acceptsSupport(path, data.names.slice(0, 4))).toBe(rank === 5);
  });

  it.each([1e-3, 1e-6, 1e-8])('leaves θ accurate, with twins %d apart', async (step) => {
    // The third column is 2a + d = (2 − 1/step)·x1 + (1/step)·x2.
    const data = designOf([a, moved(a, step, d), moved(d, 2, a)]);
    const theta = async (signs) => {
      const options = { support: data.names.slice(0, 2), signs };
      const raw = { standardize: false };
      return (await ask('irrepresentable', savedData(data), options, raw)).result.thetaMax;
    };
    expect(await theta(['+', '+'])).toBeCloseTo(2, 5);
    expect((await theta(['+', '-'])) / (2 / step - 2)).toBeCloseTo(1, 5);
  });
});
