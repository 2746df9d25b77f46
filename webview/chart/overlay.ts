/** What follows the pointer, on a canvas of its own so that the series are not drawn again. */
import { contains } from '../../src/chart/geometry';
import { drawRule, drawSeries } from '../../src/chart/marks';
import type { Hit } from '../../src/chart/nearest';
import type { Frame } from '../../src/chart/scale';
import type { Axis, LinkSeries, Series, Values } from '../../src/model/figure/figure';
import { formatNumber, listOf } from '../../src/model/core/format';
import { axisName, plainText } from '../../src/model/figure/label';
import { h } from '../shared/dom';
import { CanvasSurface, prepareCanvas } from './canvas-surface';
import type { Scene } from './panel-chart';

export interface OverlayState {
  hit?: Hit;
  cursor?: number;
  highlighted?: string;
}

const TIP_OFFSET = 12;

export class Overlay {
  readonly canvas = h('canvas', { class: 'figure-overlay', 'aria-hidden': 'true' });
  readonly tip = h('div', { class: 'figure-tip', role: 'tooltip', hidden: true });

  draw(scene: Scene, frame: Frame, { hit, cursor, highlighted }: OverlayState): void {
    const { theme, fontFamily } = scene.style;
    const context = prepareCanvas(this.canvas, scene.width, scene.height);
    const surface = new CanvasSurface(context, fontFamily);
    for (const series of scene.panel.series) {
      const isNamed =
        highlighted !== undefined && [series.name, series.group].includes(highlighted);
      if (isNamed || (series === hit?.series && series.kind === 'line')) {
        drawSeries(surface, emphasised(series), frame, theme);
      }
    }
    if (hit) {
      linksAt(hit, scene).forEach((links) => drawSeries(surface, links, frame, theme));
    }
    if (cursor !== undefined) {
      drawRule(surface, { axis: 'x', value: cursor, colour: 'ink', dash: 'solid' }, frame, theme);
      const [x, y] = [frame.x.place(cursor), frame.box.top];
      if (contains(frame.box, x, y)) {
        surface.polygon([x - 5, y - 6, x + 5, y - 6, x, y + 2], { fill: theme.ink });
      }
    }
    this.tip.hidden = !hit;
    if (hit) {
      const [x, y] = [frame.x.place(hit.x), frame.y.place(hit.y)];
      surface.circle(x, y, 4, { stroke: theme.ink, width: 1.5 });
      this.tip.replaceChildren(
        h('strong', {}, nameOf(hit)),
        ...facts(hit, scene).map((fact) => h('div', {}, fact)),
      );
      const beside = (at: number, size: number, room: number): string =>
        `${Math.max(0, at + TIP_OFFSET + size > room ? at - TIP_OFFSET - size : at + TIP_OFFSET)}px`;
      this.tip.style.left = beside(x, this.tip.offsetWidth, scene.width);
      this.tip.style.top = beside(y, this.tip.offsetHeight, frame.box.bottom);
    }
  }
}

function emphasised(series: Series): Series {
  if (series.kind === 'line') {
    return { ...series, weight: 'bold', opacity: 1, dash: 'solid' };
  }
  return series.kind === 'points' ? { ...series, size: 'large' } : series;
}

function nameOf({ series, index = 0 }: Hit): string {
  if (series.kind === 'links') {
    return [series.from, series.to].map((ends) => series.labels[ends[index]]).join(' – ');
  }
  return (series.kind === 'points' && series.labels?.[index]) || series.name;
}

/** The link that was hit, or those that meet at the point that was, in ink. */
function linksAt(hit: Hit, { panel }: Scene): LinkSeries[] {
  const name = nameOf(hit);
  return panel.series
    .filter((series) => series.kind === 'links')
    .map((links) => {
      const { labels, from, to, value } = links;
      const isMet = (k: number): boolean =>
        hit.series.kind === 'links'
          ? hit.series === links && hit.index === k
          : labels[from[k]] === name || labels[to[k]] === name;
      const met = Array.from(from, (_, k) => k).filter(isMet);
      const pick = (values: Values): number[] => met.map((k) => values[k]);
      return { ...links, colour: 'ink', from: pick(from), to: pick(to), value: pick(value) };
    });
}

function facts(hit: Hit, scene: Scene): string[] {
  const { series, index, x, y } = hit;
  const { panel } = scene;
  if (series.kind === 'links') {
    return [`${series.valueName}: ${formatNumber(series.value[index ?? 0], 3)}`];
  }
  if (panel.hidesAxes) {
    const ends = linksAt(hit, scene).flatMap(({ labels, from, to }) =>
      [from, to].flatMap((points) => Array.from(points, (point) => labels[point])),
    );
    const others = ends.filter((label) => label !== nameOf(hit));
    return [others.length > 0 ? `Linked to ${listOf(others)}` : 'Not linked'];
  }
  const fact = (axis: Axis, value: number): string =>
    [axisName(axis), axis.categories?.[value] ?? formatNumber(value)].filter(Boolean).join(': ');
  const lines = [fact(panel.x, x), fact(panel.y, y)];
  if (index !== undefined && series.kind === 'cells') {
    lines.push(`${plainText(series.shade ?? 'Value')}: ${formatNumber(series.value[index])}`);
  }
  if (index !== undefined && series.kind === 'points' && series.low && series.high) {
    lines.push(`From ${formatNumber(series.low[index])} to ${formatNumber(series.high[index])}`);
  }
  return lines;
}
