/** The figures of the trade-off diagram and of the `boundary` command. */
import { pinColour } from '../model/diagram-protocol';
import type { BandSeries, Figure, LineSeries, Rule, Series } from '../model/figure';
import { formatNumber } from '../model/format';
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory';
import type { TheorySetting } from '../model/theory-setting';
import { boundaryCurve, boundaryFdp, isWithinLimit, largestFdp } from '../theory/boundary';
import { criticalEpsilon, maxTpp } from '../theory/phase-transition';
import { priorCurve } from '../theory/prior-curve';
import {
  boundarySeries,
  DELTA_AXIS,
  EPSILON_AXIS,
  FDP_AXIS,
  phaseTransitionSeries,
  priorSeries,
  Q_PRIOR,
  Q_STAR,
  TPP_AXIS,
  unreachableSeries,
} from './theory-series';
import { describePrior, describeSetting, describeShare, describeSize } from './theory-words';

interface DiagramExtras {
  pins?: readonly TheorySetting[];
  targets?: readonly TradeoffPoint[];
  /** Ends the FDP axis just above the curves, not at 1. */
  fitted?: boolean;
}

/** Tops for a fitted axis. Steps keep it still while a slider moves a little. */
const AXIS_TOPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7];

export function tradeoffFigure(setting: TheorySetting, extras: DiagramExtras = {}): Figure {
  const { pins = [], targets = [], fitted = false } = extras;
  const boundary = boundarySeries(setting, {
    legend: ['Lowest FDP ', Q_STAR, ` (${describeSize(setting)})`],
  });
  const curves = [...pins.flatMap(pinnedLines), boundary, ...ownPriorLines(setting)];
  const highest = Math.max(
    ...curves.flatMap(({ y }) => Array.from(y)),
    ...targets.map(({ fdp }) => fdp),
  );
  const top = (fitted && AXIS_TOPS.find((value) => value >= highest)) || 1;
  const limit = maxTpp(setting);

  return {
    id: 'trade-off',
    description:
      `The Lasso trade-off diagram for a large independent Gaussian design (${describeSetting(setting)}). ` +
      `The lowest possible FDP rises from 0 to ${describeShare(boundary.y[boundary.y.length - 1])} ` +
      `at the largest possible TPP, ${describeShare(limit)}.`,
    panels: [
      {
        x: TPP_AXIS,
        y: { ...FDP_AXIS, max: top },
        series: [
          unreachableSeries(setting, top),
          attainableSeries(setting, top),
          ...curves,
          ...targetSeries(setting, targets),
        ],
        rules: limit < 1 ? [limitRule(limit)] : [],
      },
    ],
  };
}

function ownPriorLines({ prior, model }: TheorySetting): LineSeries[] {
  return prior && model
    ? [priorSeries(model, { colour: 0, legend: ['Path ', Q_PRIOR, ` (${describePrior(prior)})`] })]
    : [];
}

function pinnedLines(pin: TheorySetting, index: number): LineSeries[] {
  const colour = pinColour(index);
  const [size, whole] = [describeSize(pin), describeSetting(pin)];
  const lines = [
    boundarySeries(pin, {
      name: `Pin ${index + 1}: q* at ${size}`,
      legend: [`Pin ${index + 1}: `, Q_STAR, ` (${size})`],
      colour,
      weight: 'normal',
    }),
  ];
  if (pin.prior && pin.model) {
    lines.push(
      priorSeries(pin.model, {
        name: `Pin ${index + 1}: path at ${whole}`,
        legend: [`Pin ${index + 1}: `, Q_PRIOR, ` (${describePrior(pin.prior)})`],
        colour,
      }),
    );
  }
  return lines;
}

function attainableSeries(regime: Regime, top: number): BandSeries {
  const edge = boundaryCurve(regime);
  return {
    kind: 'band',
    name: 'Attainable',
    legend: 'Attainable',
    colour: 'muted',
    x: edge.map(({ tpp }) => tpp),
    low: edge.map(({ fdp }) => fdp),
    high: edge.map(({ tpp }) => Math.min(top, largestFdp(regime, tpp))),
  };
}

/** The targets, and on q* what each one's TPP costs at the least. */
function targetSeries(regime: Regime, targets: readonly TradeoffPoint[]): Series[] {
  if (targets.length === 0) {
    return [];
  }
  const reached = targets.map(({ tpp }) => tpp).filter((tpp) => isWithinLimit(regime, tpp));
  return [
    {
      kind: 'points',
      name: 'q* at the target’s TPP',
      colour: 'ink',
      marker: 'circle',
      size: 'large',
      x: reached,
      y: reached.map((tpp) => boundaryFdp(regime, tpp)),
    },
    {
      kind: 'points',
      name: 'Target',
      legend: 'Target',
      colour: 0,
      marker: 'diamond',
      size: 'large',
      x: targets.map(({ tpp }) => tpp),
      y: targets.map(({ fdp }) => fdp),
    },
  ];
}

function limitRule(limit: number): Rule {
  const legend = `Donoho–Tanner limit, TPP = ${formatNumber(limit)}`;
  return { axis: 'x', value: limit, legend, colour: 'warning', dash: 'dotted' };
}

/** The Donoho–Tanner curve, with the setting's point and those of the pins. */
export function phaseFigure(setting: TheorySetting, pins: readonly TheorySetting[] = []): Figure {
  const transition = phaseTransitionSeries();
  const widest = Math.max(1, ...[setting, ...pins].map(({ delta }) => 1.1 * delta));
  const side = setting.epsilon > criticalEpsilon(setting.delta) ? 'above' : 'below';
  const point = ({ delta, epsilon }: Regime) =>
    ({ kind: 'points', marker: 'circle', x: [delta], y: [epsilon] }) as const;

  return {
    id: 'phase-transition',
    description:
      'The Donoho–Tanner transition, above which the Lasso cannot find every signal. ' +
      `The setting (${describeSize(setting)}) lies ${side} it.`,
    panels: [
      {
        x: { ...DELTA_AXIS, max: Math.ceil(2 * widest) / 2 },
        y: EPSILON_AXIS,
        series: [
          {
            kind: 'band',
            name: 'Full power is impossible',
            legend: 'Full power is impossible',
            colour: 'warning',
            x: transition.x,
            low: transition.y,
            high: Array.from(transition.x, () => 1),
          },
          transition,
          ...pins.map((pin, index) => ({
            ...point(pin),
            name: `Pin ${index + 1}`,
            colour: pinColour(index),
          })),
          {
            ...point(setting),
            name: 'Setting',
            legend: describeSize(setting),
            colour: 0,
            size: 'large',
          },
        ],
      },
    ],
  };
}

/** The mean squared error along the prior's path, which shows where prediction would put λ. */
export function errorFigure(setting: TheorySetting, model: PriorModel): Figure {
  const curve = priorCurve(model);
  // With δ near 1 the error grows without bound as λ falls, and would flatten all the rest.
  const shown = curve.filter(({ mse }, index) => index === 0 || mse <= 2 * curve[0].mse);
  return {
    id: 'mean-squared-error',
    description: `The Lasso’s mean squared error for each coefficient against λ, by state evolution (${describeSetting(setting)}).`,
    panels: [
      {
        x: { label: [{ math: '\\lambda' }, ' (sum scale)'], min: 0 },
        y: { label: 'Mean squared error', min: 0 },
        series: [
          {
            kind: 'line',
            name: 'Mean squared error',
            colour: 0,
            x: shown.map(({ lambda }) => lambda),
            y: shown.map(({ mse }) => mse),
          },
        ],
      },
    ],
  };
}

/** Every figure that the setting has. */
export function theoryFigures(setting: TheorySetting, extras: DiagramExtras): Figure[] {
  return [
    tradeoffFigure(setting, extras),
    phaseFigure(setting, extras.pins),
    ...(setting.model ? [errorFigure(setting, setting.model)] : []),
  ];
}
