import { Chart, LinearScale, LogarithmicScale, type ChartArea, type ChartOptions } from 'chart.js';
import { chartOptions, type ScreenStyle } from '../../src/chart/chart-options';
import { drawEndLabels, gutterWidth } from '../../src/chart/end-labels';
import { drawPanel } from '../../src/chart/marks';
import { drawPointLabels } from '../../src/chart/point-labels';
import { frameOf, type Frame, type Ranges } from '../../src/chart/scale';
import type { Box } from '../../src/chart/surface';
import { Type } from '../../src/chart/text';
import type { Panel } from '../../src/model/figure/figure';
import { CanvasSurface, contextOf } from './canvas-surface';

Chart.register(LinearScale, LogarithmicScale);

export interface Scene {
  panel: Panel;
  /** What is in view. */
  ranges: Ranges;
  /** The whole panel, which sets the room for end labels so that zooming does not move the frame. */
  full: Ranges;
  style: ScreenStyle;
  width: number;
  height: number;
  /** From the canvas's edges to the frame, where that must line up with others. */
  insets?: Box;
}

/**
 * One panel on a canvas. Chart.js sizes the canvas, and lays out and draws the axes. The series go
 * over them straight from their arrays, because a Chart.js dataset keeps an object for every point.
 */
export class PanelChart {
  private chart?: Chart<'scatter'>;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw({ panel, ranges, full, style, width, height, insets }: Scene): Frame {
    const { theme } = style;
    const surface = new CanvasSurface(contextOf(this.canvas), style.fontFamily);
    const type = new Type(theme.labelSize, surface.measure);
    const across = width - (insets ? insets.left + insets.right : 80);
    const down = height - (insets ? insets.top + insets.bottom : 50);
    const lines = { x: type.wrap(panel.x.label, across), y: type.wrap(panel.y.label, down) };
    const gutter = gutterWidth(panel, full, width, new Type(theme.textSize, surface.measure));
    const padding = {
      left: type.lineHeight * lines.y.length + 4,
      top: insets?.top ?? 8,
      right: insets?.right ?? Math.max(gutter, 12),
      bottom: type.lineHeight * lines.x.length + 2,
    };
    const fixed = insets && {
      x: { length: across, depth: insets.bottom - padding.bottom },
      y: { length: down, depth: insets.left - padding.left },
    };

    const { left, top, right, bottom } = this.drawAxes(
      chartOptions(panel, ranges, padding, style, fixed),
      width,
      height,
    );
    const frame = frameOf(panel, ranges, { left, top, right, bottom });

    const context = contextOf(this.canvas);
    context.save();
    drawPanel(surface, panel, frame, theme);
    drawEndLabels(surface, panel, { ...frame, gutter }, theme);
    drawPointLabels(surface, panel, frame, theme);
    const look = { size: type.size, colour: theme.ink, align: 'middle' } as const;
    lines.x.forEach((label, line) => {
      const y = height - padding.bottom + type.size + type.lineHeight * line - 2;
      surface.label({ ...look, label, x: (left + right) / 2, y });
    });
    lines.y.forEach((label, line) => {
      const x = type.size + type.lineHeight * line;
      surface.label({ ...look, label, x, y: (top + bottom) / 2, upward: true });
    });
    context.restore();
    return frame;
  }

  dispose(): void {
    this.chart?.destroy();
  }

  private drawAxes(options: ChartOptions<'scatter'>, width: number, height: number): ChartArea {
    this.chart ??= new Chart(this.canvas, { type: 'scatter', data: { datasets: [] }, options });
    const { chart } = this;
    chart.options = options;
    if (
      chart.width !== width ||
      chart.height !== height ||
      chart.currentDevicePixelRatio !== devicePixelRatio
    ) {
      chart.resize(width, height);
    }
    chart.update('none');
    return chart.chartArea;
  }
}
