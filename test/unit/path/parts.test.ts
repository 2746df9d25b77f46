import { afterEach, describe, expect, it, vi } from 'vitest';
import { renderCsv } from '../../../src/export/formats/figure-csv';
import { render } from '../../../src/export/render';
import { coefficientFigure } from '../../../src/figures/path/coefficients';
import { tradeoffFigure } from '../../../src/figures/path/tradeoff';
import { inThreadRunner as runner } from '../../../src/jobs/in-thread';
import { pacedParts } from '../../../src/jobs/path/parts';
import { parseMethod } from '../../../src/methods/spec';
import { fitsAt } from '../../../src/reports/path/fits';
import { example } from '../../support/files';

const diabetes = { source: { path: example('diabetes.csv') } };
const simulated = {
  source: { path: example('simulated.csv') },
  truth: example('simulated-truth.csv'),
};

afterEach(() => vi.restoreAllMocks());

/** On a clock that stands still, or that runs so fast that every step is overdue. */
async function solve(data, method = 'lasso', isSlow = true) {
  let time = 1000;
  vi.spyOn(performance, 'now').mockImplementation(() => (time *= isSlow ? 1.4 : 1));
  const starts = [];
  const request = { ...data, method: parseMethod(method), store: true, inParts: true };
  const whole = await runner.run('path.solve', request, { onPart: (part) => starts.push(part) });
  return { starts, whole };
}

const figureOf = ({ stored, outline }) =>
  coefficientFigure({ path: stored, outline, standardized: true });

describe('the starts of a slow path', () => {
  it.each(['lasso', 'relaxed-lasso', 'adaptive-lasso', 'dantzig', 'mcp:points=20'])(
    'of %s are the whole path as far as they go, and leave it as it was',
    async (method) => {
      const { starts, whole } = await solve(diabetes, method);
      const quick = await solve(diabetes, method, false);
      expect(quick.starts).toEqual([]);
      expect([whole.outline, whole.stored]).toEqual([quick.whole.outline, quick.whole.stored]);

      expect(starts.length).toBeGreaterThan(3);
      for (const { outline, stored } of starts) {
        expect(outline.steps).toEqual(whole.outline.steps.slice(0, outline.steps.length));
        expect(outline.end).toEqual({ lambda: stored.positions.at(-1), reason: 'unfinished' });
        const positions = [...stored.positions].flatMap((lambda) => [1.01 * lambda, lambda]);
        expect(fitsAt({ path: stored, positions })).toEqual(
          fitsAt({ path: whole.stored, positions }),
        );
      }
    },
  );

  it('say what they are in the headline, and in every figure and its data', async () => {
    const { starts, whole } = await solve({ ...simulated, minRatio: 0.05 });
    const count = whole.outline.discoveries.signalsBeforeFirstFalse;
    expect(starts[0].outline.headline).toMatch(
      /^Only the start of the path: Lasso selects \w+ first/,
    );
    expect(starts.at(-1).outline.headline).toContain(
      `Only the start of the path: Lasso finds ${count} of`,
    );

    const { outline } = starts[4];
    expect(outline.extent).toContain('Unfinished path: the first 5 knots, down to λ =');
    for (const figure of [figureOf(starts[4]), tradeoffFigure(outline)]) {
      expect(figure.description).toContain(outline.extent);
      expect(renderCsv(figure)).toContain(outline.extent);
      const { content } = await render(figure, 'svg');
      expect(Buffer.from(content).toString()).toMatch(/<text[^>]*>Unfinished path: the first 5/);
    }
    expect(JSON.stringify([whole.outline, figureOf(whole)])).not.toMatch(/unfinished|the start/i);
  });

  it('keep their colours, and their axis until they outgrow it', async () => {
    const panels = (await solve(diabetes)).starts.map((start) => figureOf(start).panels[0]);
    const decades = panels.map(({ x }) => Math.round(1e9 * Math.log10(x.max / x.min)) / 1e9);
    expect([...new Set(decades)]).toEqual([2, 3]);

    const coloursOf = ({ series }) => series.map(({ name, colour }) => [name, colour]);
    for (const panel of panels) {
      expect(coloursOf(panel)).toEqual(coloursOf(panels.at(-1)).slice(0, panel.series.length));
    }
  });
});

describe('the pace of parts', () => {
  /** The times of the parts, with a step in each of the first `steps` hundredths of a second. */
  function timesOf(design, steps, until) {
    let time = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => time);
    const sent = [];
    const { monitor, onStep } = pacedParts(
      design,
      () => undefined,
      () => sent.push(time),
    );
    for (; time < until; time += 10) {
      if (time < 10 * steps) {
        onStep(() => ({}));
      }
      monitor();
    }
    return sent;
  }

  it('is prompt for a large design, and slows as the path grows', () => {
    const times = timesOf({ n: 3000, p: 2000 }, Infinity, 150_000);
    expect(times.slice(0, 3)).toEqual([50, 450, 850]);
    expect(times.length).toBeLessThan(25);
  });

  it('sends early steps once, though the next never comes', () => {
    expect(timesOf({ n: 100, p: 100 }, 3, 5000)).toEqual([400]);
  });
});
