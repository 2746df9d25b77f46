/** What follows the pointer, on a canvas of its own so that the series are not drawn again. */
import { contains } from '../../src/chart/geometry';
import { drawRule, drawSeries } from '../../src/chart/marks';
import type { Hit } from '../../src/chart/nearest';
import type { Frame } from '../../src/chart/scale';
import type { Axis, Series } from '../../src/model/figure/figure';
import { formatNumber } from '../../src/model/core/format';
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
      if (series.name === highlighted || (series === hit?.series && series.kind === 'line')) {
        drawSeries(surface, emphasised(series), frame, theme);
      }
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
        h('strong', {}, hit.series.name),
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

function facts({ series, index, x, y }: Hit, { panel }: Scene): string[] {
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
