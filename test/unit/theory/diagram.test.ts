import { describe, expect, it } from 'vitest';
import { parseExperiment } from '../../../src/experiments/parse';
import { diagram, plan, reading } from '../../../src/jobs/theory/diagram';
import { experiment } from '../../../src/jobs/theory/experiment';
import { UNMONITORED } from '../../../src/model/monitor';
import { changed, FIRST_STATE, settingOf } from '../../../webview/diagram/state';

const context = { monitor: UNMONITORED, stage: () => undefined };

function ask(setting, rest = {}) {
  return { setting, pins: [], target: { tpp: 0.9, fdp: 0.1 }, fitted: false, ...rest };
}

function seriesOf(answer, name) {
  return answer.figures[0].panels[0].series.find((series) => series.name === name);
}

describe('the diagram', () => {
  it('leads with q* at the target, and judges the target by it', () => {
    const setting = { delta: 1, epsilon: 0.2 };
    expect(diagram(ask(setting))).toMatchObject({
      headline: expect.stringMatching(/90% of the signals .* at least 12\.8%/),
      possible: false,
    });
    expect(diagram(ask(setting, { target: { tpp: 0.9, fdp: 0.129 } })).possible).toBe(true);
  });

  it('is cut at the Donoho–Tanner limit, past which nothing is reachable', () => {
    const answer = diagram(ask({ delta: 0.3, epsilon: 0.15 }));
    const { x, high } = seriesOf(answer, 'Unreachable');
    expect(answer.headline).toContain('stops at 67.9%');
    expect(seriesOf(answer, 'q*').x.at(-1)).toBeCloseTo(0.679104715798517, 12);
    expect([x.at(-1), ...high.slice(-2)]).toEqual([1, 1, 1]);
  });

  it('fits the FDP axis to the curves and the target', () => {
    const question = ask(
      { n: 250, p: 1000, k: 18 },
      { target: { tpp: 1, fdp: 0.01 }, fitted: true },
    );
    expect(diagram(question).figures[0].panels[0].y.max).toBe(0.02);
  });

  it('reads every curve at one TPP', () => {
    const setting = { delta: 1, epsilon: 0.2, effects: '50', sigma: 0 };
    const question = ask(setting, { pins: [{ delta: 0.1, epsilon: 0.05 }] });
    const values = reading({ question, tpp: 0.5 }).map(({ value }) => value);
    expect(values).toEqual(['50%', '2.1%', '7.8%', 'unreachable']);
  });

  it('draws finite numbers and writes whole sentences, however extreme the setting', () => {
    const priors = [{}, { effects: '1e-40,1e40', sigma: 0 }, { effects: '1e-3', sigma: 1e3 }];
    for (const delta of [1e-300, 1, 1e6, 1e300]) {
      for (const epsilon of [1e-300, 1e-12, 0.999999]) {
        const takesPrior = delta <= 1e6 && epsilon >= 1e-12;
        for (const prior of takesPrior ? priors : [{}]) {
          const question = ask({ delta, epsilon, ...prior });
          const text = JSON.stringify([diagram(question), plan(question, context)]);
          expect(text.match(/null|NaN|Infinity/), JSON.stringify(question.setting)).toBeNull();
        }
      }
    }
  });
});

describe('the diagram’s experiments', () => {
  const parse = (file) => parseExperiment({ text: JSON.stringify(file) });

  it('holds the curves alone when there are no effects', () => {
    const pins = [{ n: 100, p: 400, k: 8, effects: '0.5', sigma: 2, variance: 1 }];
    const question = ask({ delta: 1, epsilon: 0.2 }, { pins });
    const { theory, settings } = parse(experiment({ question, kind: 'current' }));
    expect(settings).toEqual([]);
    expect(theory).toMatchObject([
      { delta: 1, epsilon: 0.2 },
      { delta: 0.25, epsilon: 0.02, sigma: 2, effects: [{ value: 5 }] },
    ]);
  });

  it('simulates the effects in the user’s own units', () => {
    const question = ask({ n: 100, p: 400, k: 8, effects: '0.5', sigma: 2, variance: 1 });
    const file = experiment({ question, kind: 'current' });
    expect(parse(file).settings).toHaveLength(1);
    expect(file).toMatchObject({
      design: { n: 100, p: 400, variance: 1 },
      signal: { k: 8, effects: [{ value: 0.5 }] },
      sigma: 2,
    });
  });

  it('attains q* at the largest TPP when the target is past it', () => {
    const file = experiment({ question: ask({ delta: 0.3, epsilon: 0.15 }), kind: 'attaining' });
    expect(parse(file).settings).toHaveLength(1);
    expect(file).toMatchObject({ design: { n: 300, p: 1000 }, signal: { k: 150 }, sigma: 0 });
    // The strong signals are as many as basis pursuit can recover: ε*(0.3) = 0.0872.
    expect(0.15 * file.signal.effects[0].weight).toBeCloseTo(0.0872, 4);
  });
});

describe('the diagram’s controls', () => {
  it('carry the setting from ratios to counts and back', () => {
    const counts = changed(changed(FIRST_STATE, { delta: 0.3 }), { entry: 'counts' });
    expect(settingOf(counts)).toEqual({ n: 300, p: 1000, k: 150 });
    const ratios = changed(changed(counts, { p: 600 }), { entry: 'ratios' });
    expect(settingOf(ratios)).toEqual({ delta: 0.5, epsilon: 0.25 });
  });

  it('keep k below p', () => {
    expect(changed(FIRST_STATE, { entry: 'counts', p: 100 }).k).toBe(99);
  });
});
