import { expect, it } from 'vitest';
import { PRESETS } from '../../../src/experiments/spec/presets';
import { renderSvg } from '../../../src/export/formats/svg';
import { planExperiment, runExperiment } from '../../../src/jobs/experiment/run';
import { inThreadRunner as runner } from '../../../src/jobs/in-thread';
import { layoutFaults } from '../chart/layout-faults';

const LIMITS = { replicates: 2, n: 1010, p: 1000 };

/** With two replicates and no very large design, since it is the picture that is under test. */
function abridged(text: string): string {
  return JSON.stringify(JSON.parse(text), (key, value) =>
    key in LIMITS ? Math.min(value, LIMITS[key]) : value,
  );
}

it.each(PRESETS)('draws $name cleanly, and as before', async ({ name, text }) => {
  const plan = await planExperiment(runner, { text: abridged(text) });
  const result = await runExperiment(runner, plan, {});
  const request = { experiment: plan.experiment, result };
  const { figures } = await runner.run('experiment.reportExperiment', request);
  expect(figures.length).toBeGreaterThan(0);
  for (const figure of figures) {
    expect(layoutFaults(figure)).toEqual([]);
    const svg = Buffer.from(renderSvg(figure).content).toString();
    await expect(svg).toMatchFileSnapshot(
      `snapshots/${figure.id === name ? name : `${name}-${figure.id}`}.svg`,
    );
  }
});
