import { describe, expect, it } from 'vitest';
import { parseExperiment } from '../../../src/experiments/spec/parse';
import { diagram, plan, reading } from '../../../src/jobs/theory';
import { fromDiagram } from '../../../src/jobs/experiment/from-diagram';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { formatPercent } from '../../../src/model/core/format';
import { boundaryFdp } from '../../../src/theory/boundary';
import { simulate } from '../experiments/support';
import { plainText } from '../../../src/model/figure/label';

const context = { monitor: UNMONITORED, stage: () => undefined };

const experiment = async (request) => (await fromDiagram(request, context)).file;

function ask(scenario, { pins = [], ...rest } = {}) {
  const numbered = pins.map(({ name, ...own }, at) => ({ number: at + 1, name, scenario: own }));
  return { scenario, pins: numbered, target: { tpp: 0.9, fdp: 0.1 }, fitted: false, ...rest };
}

function seriesOf(answer, name) {
  return answer.figures[0].panels[0].series.find((series) => series.name === name);
}

describe('the diagram', () => {
  it('leads with q* at the target, and judges the target by it', () => {
    const scenario = { delta: 1, epsilon: 0.2 };
    expect(diagram(ask(scenario))).toMatchObject({
      headline: expect.stringMatching(/90% of the signals .* at least 12\.8%/),
      possible: false,
    });
    expect(diagram(ask(scenario, { target: { tpp: 0.9, fdp: 0.129 } })).possible).toBe(true);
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
    // The axis changes the view, and none of the numbers that a CSV gives.
    const whole = diagram({ ...question, fitted: false });
    expect(diagram(question).figures[0].panels[0].series).toEqual(
      whole.figures[0].panels[0].series,
    );
  });

  it('gives each pin its own dash, one legend entry, and a place in both captions', () => {
    const pins = [0.2, 0.3, 0.4, 0.6, 0.7].map((delta) => ({
      delta,
      epsilon: 0.1,
      sigma: 1,
      effects: '5',
    }));
    pins[0].name = 'Pilot';
    const { figures } = diagram(ask({ delta: 1, epsilon: 0.1, effects: '5', sigma: 1 }, { pins }));
    const [lines, points] = figures.map(({ panels: [{ series }] }) =>
      series.filter(({ name, legend }) => legend && /^Pi/.test(name)),
    );
    expect(new Set(lines.map(({ dash }) => dash)).size).toBe(5);
    expect([lines.length, points.length]).toEqual([5, 5]);
    expect(lines.slice(0, 2).map(({ legend }) => plainText(legend))).toEqual([
      'Pilot',
      'Pin 2: δ = 0.3, ε = 0.1',
    ]);
    for (const { caption } of figures.slice(0, 2)) {
      expect(plainText(caption)).toMatch(/Pilot: .*δ = 0\.2.*Pin 5: .*δ = 0\.7/);
    }
  });

  it('reads every curve at one TPP', () => {
    const scenario = { delta: 1, epsilon: 0.2, effects: '50', sigma: 0 };
    const question = ask(scenario, { pins: [{ delta: 0.1, epsilon: 0.05 }] });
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
          expect(text.match(/null|NaN|Infinity/), JSON.stringify(question.scenario)).toBeNull();
        }
      }
    }
  });
});

describe('the diagram’s experiments', () => {
  const parse = (file) => parseExperiment({ text: JSON.stringify(file) });

  it('holds the curves alone when there are no effects', async () => {
    const pins = [{ n: 100, p: 400, k: 8, effects: '0.5', sigma: 2, variance: 1 }];
    const question = ask({ delta: 1, epsilon: 0.2 }, { pins });
    const { theory, settings } = parse(await experiment({ question, kind: 'current' }));
    expect(settings).toEqual([]);
    expect(theory).toMatchObject([
      { delta: 0.25, epsilon: 0.02, sigma: 2, effects: [{ value: 5 }] },
      { delta: 1, epsilon: 0.2 },
    ]);
  });

  it('keeps the pins’ names and order, and the target', async () => {
    const size = { delta: 1, epsilon: 0.2, sigma: 1 };
    const pins = [
      { ...size, effects: '2', name: 'Weak' },
      { ...size, effects: '4' },
    ];
    const question = ask({ ...size, effects: '8' }, { pins });
    const { theory, plots } = await experiment({ question, kind: 'current' });
    expect(theory.map(({ label }) => label)).toEqual([
      'Weak',
      'Pin 2: effects of 4, σ = 1',
      'δ = 1, ε = 0.2; effects of 8, σ = 1',
    ]);
    expect(plots[0].target).toEqual({ tpp: 0.9, fdp: 0.1 });
  });

  it('simulates a design too large for memory at a smaller size, with effects as strong', async () => {
    const scenario = { n: 5000, p: 500_000, k: 400, effects: '0.05', sigma: 1, variance: 1 };
    const { file, note } = await fromDiagram({ question: ask(scenario), kind: 'current' }, context);
    const { n, p, variance } = file.design;
    expect(p).toBeLessThan(500_000);
    expect(n / p).toBeCloseTo(0.01, 4);
    expect([variance, file.signal.effects[0].value.toFixed(6)]).toEqual([undefined, '3.535534']);
    expect(file.theory).toMatchObject([{ delta: 0.01, epsilon: 0.0008 }]);
    expect(note).toContain(`p = ${p.toLocaleString('en')}`);
  });

  it('simulates the effects in the user’s own units', async () => {
    const question = ask({ n: 100, p: 400, k: 8, effects: '0.5', sigma: 2, variance: 1 });
    const file = await experiment({ question, kind: 'current' });
    expect(parse(file).settings).toHaveLength(1);
    expect(file).toMatchObject({
      design: { n: 100, p: 400, variance: 1 },
      signal: { k: 8, effects: [{ value: 0.5 }] },
      sigma: 2,
    });
  });

  it('marks the best case’s target, and says how near the simulation came', async () => {
    const question = ask({ n: 100, p: 100, k: 20 }, { target: { tpp: 0.88, fdp: 0.1 } });
    const { figures, headline } = await (
      await simulate(await experiment({ question, kind: 'attaining' }))
    ).report();
    const [mean, target] = ['Lasso', 'Target'].map((name) => seriesOf({ figures }, name));
    expect([target.x, target.y[0].toFixed(3)]).toEqual([
      [0.88],
      boundaryFdp({ delta: 1, epsilon: 0.2 }, 0.88).toFixed(3),
    ]);
    // 88% of 20 signals are found with the eighteenth.
    const [reached, aim] = [mean.y[17], target.y[0]].map((share) => formatPercent(share));
    expect(headline).toMatch(
      new RegExp(`mean FDP of ${reached} .* 90% of the signals, against a target of ${aim}`),
    );
  });

  it('attains q* at the largest TPP when the target is past it', async () => {
    const file = await experiment({
      question: ask({ delta: 0.3, epsilon: 0.15 }),
      kind: 'attaining',
    });
    expect(parse(file).settings).toHaveLength(1);
    expect(file).toMatchObject({ design: { n: 300, p: 1000 }, signal: { k: 150 }, sigma: 0 });
    // The strong signals are as many as basis pursuit can recover: ε*(0.3) = 0.0872.
    expect(0.15 * file.signal.effects[0].weight).toBeCloseTo(0.0872, 4);
  });
});
