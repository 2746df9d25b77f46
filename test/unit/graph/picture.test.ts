import { expect, test } from 'vitest';
import { drawGraph } from '../../../bench/graph-shapes.mts';
import { overlap } from '../../../src/chart/geometry';
import { nearestSeries } from '../../../src/chart/nearest';
import { layOutPage } from '../../../src/chart/page';
import { drawPointLabels } from '../../../src/chart/point-labels';
import type { Box, PlacedLabel } from '../../../src/chart/surface';
import { PRINT } from '../../../src/chart/theme';
import { renderCsv } from '../../../src/export/formats/figure-csv';
import { layOutGraph } from '../../../src/figures/graph/layout';
import { networkFigure } from '../../../src/figures/graph/network';
import type { Edges } from '../../../src/model/graph/graph';
import { neighboursOf } from '../../../src/model/graph/edges';

const KINDS = ['chain', 'hubs', 'tree'] as const;
const measure = (text: string) => 0.55 * text.length;
const edgesOf = (kind: (typeof KINDS)[number], p: number) =>
  drawGraph({ kind, n: 1, p, rho: 0.5 }).truth;

function figureOf(edges: Edges, p: number) {
  const names = Array.from({ length: p }, (_, j) => `x${j}`);
  const precision = Float64Array.from(edges.a, (_, k) => (k % 2 ? 0.5 : -1));
  const diagonal = new Float64Array(p).fill(2);
  return networkFigure(names, { ...edges, lambda: 0.1, precision, diagonal, violation: 0 });
}

test.each(KINDS)('a %s of 300 has room around each point, and isolated ones below', (kind) => {
  const neighbours = neighboursOf(edgesOf(kind, 300), 320);
  const { x, y } = layOutGraph(neighbours);
  expect(layOutGraph(neighbours)).toEqual({ x, y });
  const nearest = x.map((_, j) =>
    Math.min(...x.map((other, k) => (j === k ? 1 : Math.hypot(other - x[j], y[k] - y[j])))),
  );
  expect(Math.min(...nearest)).toBeGreaterThan(0.015);
  expect(Math.max(...y.slice(300))).toBeLessThan(Math.min(...y.slice(0, 300)));
});

test.each(KINDS)('most names in a %s of 300 are written, and none touch', (kind) => {
  const [{ panel, frame }] = layOutPage(figureOf(edgesOf(kind, 300), 300), measure).panels;
  const boxes: Box[] = [];
  const label = ({ label: text, x, y, size }: PlacedLabel) =>
    boxes.push({
      left: x,
      right: x + size * measure(String(text)),
      top: y - 0.8 * size,
      bottom: y,
    });
  drawPointLabels({ measure, label, line() {}, polygon() {}, circle() {} }, panel, frame, PRINT);
  expect(boxes.length).toBeGreaterThan(200);
  expect(boxes.filter((box, k) => boxes.slice(0, k).some((other) => overlap(box, other)))).toEqual(
    [],
  );
});

test('the pointer finds a point at its end of a link, and the link between', () => {
  const [{ panel, frame }] = layOutPage(figureOf(edgesOf('chain', 2), 2), measure).panels;
  const [links] = panel.series.filter((series) => series.kind === 'links');
  const kindAt = (share: number) => {
    const [x, y] = [links.x, links.y].map((ends) => ends[0] + share * (ends[1] - ends[0]));
    const position = { x: frame.x.place(x), y: frame.y.place(y) };
    return nearestSeries(panel, frame, position, 24)?.series.kind;
  };
  expect([0.01, 0.5].map(kindAt)).toEqual(['points', 'links']);
});

test('the picture’s CSV has each link with its sign, and each point', () => {
  const lines = renderCsv(figureOf(edgesOf('chain', 3), 4)).split('\n');
  expect(lines.slice(0, 3)).toEqual([
    'series,label,to,x,y,value',
    'Positive,x0,x1,,,0.5',
    'Negative,x1,x2,,,-0.25',
  ]);
  expect(lines.at(-2)).toMatch(/^No edge,x3,/);
});
