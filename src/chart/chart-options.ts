/** A panel's axes as Chart.js options. Chart.js lays them out; our marks fill the area between. */
import type { ChartOptions, ScaleOptions } from 'chart.js';
import type { Panel } from '../model/figure/figure';
import { plainText } from '../model/figure/label';
import type { Ranges } from './scale';
import type { Box } from './surface';
import type { Theme } from './theme';
import { ticksOf } from './ticks';

export interface ScreenStyle {
  theme: Theme;
  fontFamily: string;
  /** CSS colours. */
  grid: string;
  axis: string;
}

const LONGEST_CATEGORY = 24;

/** An axis whose place is given, and not left to Chart.js. */
export interface FixedAxis {
  length: number;
  /** The room for its ticks and their numbers. */
  depth: number;
}

export function chartOptions(
  panel: Panel,
  ranges: Ranges,
  padding: Box,
  style: ScreenStyle,
  fixed?: Record<'x' | 'y', FixedAxis>,
): ChartOptions<'scatter'> {
  return {
    responsive: false,
    maintainAspectRatio: false,
    animation: false,
    events: [],
    layout: { padding, autoPadding: false },
    scales: {
      x: scaleOptions(panel, ranges, 'x', style, fixed?.x),
      y: scaleOptions(panel, ranges, 'y', style, fixed?.y),
    },
  };
}

function scaleOptions(
  panel: Panel,
  ranges: Ranges,
  side: 'x' | 'y',
  { theme, fontFamily, grid, axis: axisColour }: ScreenStyle,
  fixed?: FixedAxis,
): ScaleOptions<'linear' | 'logarithmic'> {
  const axis = panel[side];
  let labels = new Map<number, string>();
  return {
    display: !panel.hidesAxes,
    type: axis.scale === 'log' ? 'logarithmic' : 'linear',
    ...ranges[side],
    bounds: 'data',
    reverse: axis.reversed ?? false,
    afterBuildTicks(scale) {
      const length =
        fixed?.length ?? (side === 'x' ? scale.maxWidth - 4 * theme.textSize : scale.maxHeight);
      const roominess = axis.categories ? 1.1 : 1.4;
      const ticks = ticksOf(axis, ranges[side], side, length / (roominess * theme.textSize));
      labels = new Map(ticks.map(({ value, label }) => [value, abridged(plainText(label))]));
      scale.ticks = (axis.reversed ? ticks.reverse() : ticks).map(({ value }) => ({ value }));
    },
    afterFit(scale) {
      if (fixed) {
        scale[side === 'x' ? 'height' : 'width'] = fixed.depth;
        scale.paddingLeft = scale.paddingRight = scale.paddingTop = scale.paddingBottom = 0;
      }
    },
    ticks: {
      callback: (value) => labels.get(Number(value)),
      autoSkip: false,
      maxRotation: axis.categories ? 90 : 0,
      color: theme.ink,
      font: { family: fontFamily, size: theme.textSize },
    },
    grid: { color: grid, tickColor: axisColour, tickLength: 5, drawOnChartArea: !axis.categories },
    border: { color: axisColour },
  };
}

function abridged(text: string): string {
  const characters = [...text];
  const half = LONGEST_CATEGORY / 2;
  return characters.length > LONGEST_CATEGORY
    ? [...characters.slice(0, half), '…', ...characters.slice(1 - half)].join('')
    : text;
}
