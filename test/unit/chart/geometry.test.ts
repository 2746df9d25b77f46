import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spread } from '../../../src/chart/end-labels';
import { clipLine, clipPolygon, thin } from '../../../src/chart/geometry';
import { frameOf, fullRanges } from '../../../src/chart/scale';
import { ticksOf } from '../../../src/chart/ticks';
import { zoomed } from '../../../src/chart/zoom';
import { plainText } from '../../../src/model/figure/label';
import { figureOf, grid, line } from '../export/samples';

const BOX = { left: 0, top: 0, right: 10, bottom: 10 };
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2));

/** By trying many points along each segment. */
function distanceToLine(x: number, y: number, points: number[]) {
  let least = Infinity;
  for (let i = 2; i < points.length; i += 2) {
    const [x0, y0, x1, y1] = points.slice(i - 2, i + 2);
    for (const t of grid(2 + Math.ceil(20 * Math.hypot(x1 - x0, y1 - y0)))) {
      least = Math.min(least, Math.hypot(x0 + t * (x1 - x0) - x, y0 + t * (y1 - y0) - y));
    }
  }
  return least;
}

describe('thinning', () => {
  it('moves no point of a random walk by more than the tolerance', () => {
    const steps = fc.array(fc.integer({ min: -8, max: 8 }), { minLength: 300, maxLength: 300 });
    const faithful = fc.property(steps, (moves) => {
      const points = [0, 0];
      moves.forEach((move, i) => points.push(points[i] + move / 10));
      const kept = thin(points, 0.5);
      expect(kept.length).toBeLessThan(points.length);
      expect(kept.slice(-2)).toEqual(points.slice(-2));
      for (let i = 0; i < points.length; i += 2) {
        expect(distanceToLine(points[i], points[i + 1], kept)).toBeLessThan(0.53);
      }
    });
    fc.assert(faithful, { seed: 1, numRuns: 10 });
  });

  it('drops points along a straight stretch, and keeps the turn of a path that doubles back', () => {
    expect(thin([0, 0, 0, 3, 0, 9, 0, 5], 0.1)).toEqual([0, 0, 0, 9, 0, 5]);
  });
});

describe('clipping', () => {
  it('cuts a line where it leaves and returns, and where it only passes through', () => {
    expect(clipLine([5, 15, 15, 5], [2, 2, 8, 8], BOX)).toEqual([
      near([5, 2, 10, 2]),
      near([10, 8, 5, 8]),
    ]);
    expect(clipLine([-10, 20], [-5, 10], BOX)).toEqual([near([0, 0, 10, 5])]);
    expect(clipLine([-10, 20], [-5, -1], BOX)).toEqual([]);
  });

  it('keeps a line along an axis, and breaks one at NaN', () => {
    expect(clipLine([0, 10], [10, 10], BOX)).toEqual([[0, 10, 10, 10]]);
    expect(clipLine([1, 2, NaN, 4, 5], [1, 1, 1, 1, 1], BOX)).toEqual([
      [1, 1, 2, 1],
      [4, 1, 5, 1],
    ]);
  });

  it('leaves a polygon the area that it has inside the box', () => {
    const cut = clipPolygon([0, 0, 15, 0, 0, 15], BOX);
    let area = 0;
    for (let i = 0, j = cut.length - 2; i < cut.length; j = i, i += 2) {
      area += (cut[j] * cut[i + 1] - cut[i] * cut[j + 1]) / 2;
    }
    expect(area).toBeCloseTo(100 - 12.5, 9);
  });
});

describe('ticks', () => {
  const texts = (axis, min: number, max: number) =>
    ticksOf({ label: '', ...axis }, { min, max }, 'x', 24).map(({ label }) => plainText(label));

  it('are round', () => {
    expect(texts({}, 0, 1)).toEqual(['0', '0.2', '0.4', '0.6', '0.8', '1.0']);
    expect(texts({ integer: true }, -0.2, 2.4)).toEqual(['0', '1', '2']);
    expect(texts({ scale: 'log' }, 0.004, 300)).toEqual(['0.01', '0.1', '1', '10', '100']);
  });

  it('say their own values, inside the range, in any units', () => {
    const read = ({ math }) =>
      Number(
        math
          .replace('{,}', '')
          .replace(/^10\^/, '1{\\times}10^')
          .replace(/\{\\times\}10\^\{(.*)\}/, 'e$1'),
      );
    const numbers = [
      fc.integer({ min: -999, max: 999 }),
      fc.integer({ min: 1, max: 99999 }),
      fc.integer({ min: -14, max: 12 }),
    ] as const;
    const truthful = fc.property(...numbers, fc.boolean(), (start, length, exponent, log) => {
      const min = (log ? Math.abs(start) + 1 : start) * 10 ** exponent;
      const max = min + length * 10 ** exponent;
      const ticks = ticksOf({ label: '', scale: log ? 'log' : 'linear' }, { min, max }, 'x', 24);
      expect(ticks.length).toBeGreaterThanOrEqual(2);
      for (const { value, label } of ticks) {
        expect(read(label[0])).toBe(value);
        expect(Math.abs((value - min) / (max - min) - 0.5)).toBeLessThan(0.500001);
      }
    });
    fc.assert(truthful, { seed: 1, numRuns: 1000 });
  });
});

describe('ranges', () => {
  const rangesOf = (panel) => fullRanges(figureOf(panel).panels[0]);

  it('leave out what a logarithmic axis cannot show', () => {
    const series = [line('a', [8, 2, 0], [1, 2, 3])];
    expect(rangesOf({ x: { label: '', scale: 'log' }, series }).x).toEqual({ min: 2, max: 8 });
  });

  it('have length even for no data, constant data, or data outside a stated end', () => {
    const series = [line('a', [3, 3], [0, 0])];
    for (const panel of [
      {},
      { series },
      { series, x: { label: '', min: 9 }, y: { label: '', max: -5 } },
    ]) {
      const { x, y } = rangesOf(panel);
      expect([x.min < x.max, y.min < y.max]).toEqual([true, true]);
    }
  });

  it('zoom about the pointer, stop at the data, and return to the whole', () => {
    const [panel] = figureOf({ x: { label: '', scale: 'log', reversed: true } }).panels;
    const whole = frameOf(panel, { x: { min: 1, max: 1e4 }, y: { min: 0, max: 8 } }, BOX);
    const ranges = zoomed(whole, whole, { factor: 2, about: { x: 0, y: 5 } });
    expect([ranges.x.min, ranges.x.max, ranges.y.min, ranges.y.max]).toEqual(
      near([100, 1e4, 2, 6]),
    );

    const view = frameOf(panel, ranges, BOX);
    expect(Object.values(zoomed(view, whole, { shift: { x: 0, y: 99 } }).y)).toEqual(near([4, 8]));
    expect(zoomed(view, whole, { factor: 0.4 })).toBeUndefined();
  });
});

it('spreads labels as little as keeps them apart and in bounds', () => {
  expect(spread([5, 5, 5, 20], 2, 0, 30)).toEqual([3, 5, 7, 20]);
  expect(spread([0, 0, 30, 30], 2, 0, 30)).toEqual([0, 2, 28, 30]);
});
