import { expect, it } from 'vitest';
import { render } from '../../../src/export/render';
import { planExperiment, runExperiment } from '../../../src/jobs/experiment/run';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { plainText } from '../../../src/model/figure/label';
import { replicatesCsv } from '../../../src/reports/experiment/csv';
import { experimentReport } from '../../../src/reports/experiment/report';

const text = JSON.stringify({
  design: { n: 30, p: 40 },
  signal: { k: 3, effects: [{ value: 8 }] },
  replicates: 12,
  plots: [
    { id: 'ours', kind: 'mean-fdp' },
    { id: 'theirs', kind: 'paths', caption: 'My words.' },
  ],
});

/** Every text in which a reader could meet the result. */
async function textsOf(results) {
  const { figures, settings } = experimentReport(results);
  const file = async (format) => Buffer.from((await render(figures[0], format)).content).toString();
  return [
    settings[0],
    ...figures.map(({ caption }) => plainText(caption)),
    ...(await Promise.all(['svg', 'tex', 'csv'].map(file))),
    replicatesCsv(results),
  ];
}

it('says how much there is of a partial result, in its captions and its files', async () => {
  const plan = await planExperiment(inThreadRunner, { name: 'test', text });
  const { experiment } = plan;
  const partials = [];
  const onPartial = (partial) => partials.push(partial);
  const result = await runExperiment(inThreadRunner, plan, { onPartial });

  for (const each of await textsOf({ experiment, result: partials[0] })) {
    expect(each).toContain('1 of 12 replicates');
  }
  for (const each of await textsOf({ experiment, result })) {
    expect(each).not.toContain('of 12 replicates');
  }
});
