/** The figures of the trade-off diagram and of the `boundary` command. */
import type { ResolvedPin } from '../../model/protocol/diagram';
import type { BandSeries, Figure, LineSeries, Rule } from '../../model/figure/figure';
import { formatNumber } from '../../model/core/format';
import type { PriorModel, Regime, TradeoffPoint } from '../../model/theory/theory';
import type { Scenario } from '../../model/theory/scenario';
import { boundaryCurve, largestFdp } from '../../theory/boundary';
import { criticalEpsilon, maxTpp } from '../../theory/phase-transition';
import { priorCurve } from '../../theory/prior-curve';
import {
  boundarySeries,
  DELTA_AXIS,
  EPSILON_AXIS,
  FDP_AXIS,
  phaseTransitionSeries,
  priorSeries,
  Q_PRIOR,
  Q_STAR,
  targetSeries,
  TPP_AXIS,
  unreachableSeries,
} from '../../theory/series';
import {
  describePrior,
  describeScenario,
  describeShare,
  describeSize,
} from '../../reports/theory/wording';
import { describePinnedLines, describePinnedPoint, pinnedLines, pinnedPoint } from './pins';

interface DiagramExtras {
  pins?: readonly ResolvedPin[];
  targets?: readonly TradeoffPoint[];
  /** Ends the FDP axis just above the curves, not at 1. */
  fitted?: boolean;
}

/** Tops for a fitted axis. Steps keep it still while a slider moves a little. */
const AXIS_TOPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7];

export function tradeoffFigure(scenario: Scenario, extras: DiagramExtras = {}): Figure {
  const { pins = [], targets = [], fitted = false } = extras;
  const boundary = boundarySeries(scenario, {
    legend: ['Lowest FDP ', Q_STAR, ` (${describeSize(scenario)})`],
  });
  const pinned = pins.flatMap((pin) => pinnedLines(pin, scenario));
  const curves = [...pinned, boundary, ...ownPriorLines(scenario)];
  const highest = Math.max(
    ...curves.flatMap(({ y }) => Array.from(y)),
    ...targets.map(({ fdp }) => fdp),
  );
  const top = (fitted && AXIS_TOPS.find((value) => value >= highest)) || 1;
  const limit = maxTpp(scenario);
  const description =
    `The Lasso trade-off diagram for a large independent Gaussian design (${describeScenario(scenario)}). ` +
    `The lowest possible FDP rises from 0 to ${describeShare(boundary.y[boundary.y.length - 1])} ` +
    `at the largest possible TPP, ${describeShare(limit)}.`;

  return {
    id: 'trade-off',
    description,
    caption: [
      description,
      ...pins.flatMap((pin) => describePinnedLines(pin, scenario)),
      ...targets.map(
        ({ tpp, fdp }) => ` Target: TPP ${describeShare(tpp)}, FDP ${describeShare(fdp)}.`,
      ),
    ],
    panels: [
      {
        x: TPP_AXIS,
        y: { ...FDP_AXIS, max: top },
        series: [
          unreachableSeries(scenario),
          attainableSeries(scenario),
          ...curves,
          ...targetSeries(scenario, targets),
        ],
        rules: limit < 1 ? [limitRule(limit)] : [],
      },
    ],
  };
}

function ownPriorLines({ prior, model }: Scenario): LineSeries[] {
  return prior && model
    ? [priorSeries(model, { colour: 0, legend: ['Path ', Q_PRIOR, ` (${describePrior(prior)})`] })]
    : [];
}

function attainableSeries(regime: Regime): BandSeries {
  const edge = boundaryCurve(regime);
  return {
    kind: 'band',
    name: 'Attainable',
    legend: 'Attainable',
    colour: 'muted',
    x: edge.map(({ tpp }) => tpp),
    low: edge.map(({ fdp }) => fdp),
    high: edge.map(({ tpp }) => largestFdp(regime, tpp)),
  };
}

function limitRule(limit: number): Rule {
  const legend = `Donoho–Tanner limit, TPP = ${formatNumber(limit)}`;
  return { axis: 'x', value: limit, legend, colour: 'warning', dash: 'dotted' };
}

/** The Donoho–Tanner curve, with the scenario's point and those of the pins. */
export function phaseFigure(scenario: Scenario, pins: readonly ResolvedPin[] = []): Figure {
  const transition = phaseTransitionSeries();
  const scenarios = [scenario, ...pins.map((pin) => pin.scenario)];
  const widest = Math.max(1, ...scenarios.map(({ delta }) => 1.1 * delta));
  const side = scenario.epsilon > criticalEpsilon(scenario.delta) ? 'above' : 'below';
  const description =
    'The Donoho–Tanner transition, above which the Lasso cannot find every signal. ' +
    `The setting (${describeSize(scenario)}) lies ${side} it.`;

  return {
    id: 'phase-transition',
    description,
    caption: [description, ...pins.flatMap(describePinnedPoint)],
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
          ...pins.map(pinnedPoint),
          {
            kind: 'points',
            marker: 'circle',
            x: [scenario.delta],
            y: [scenario.epsilon],
            name: 'Setting',
            legend: describeSize(scenario),
            colour: 0,
            size: 'large',
          },
        ],
      },
    ],
  };
}

/** The mean squared error along the prior's path, which shows where prediction would put λ. */
export function errorFigure(scenario: Scenario, model: PriorModel): Figure {
  const curve = priorCurve(model);
  // With δ near 1 the error grows without bound as λ falls, and would flatten all the rest.
  const shown = curve.filter(({ mse }, index) => index === 0 || mse <= 2 * curve[0].mse);
  return {
    id: 'mean-squared-error',
    description: `The Lasso’s mean squared error for each coefficient against λ, by state evolution (${describeScenario(scenario)}).`,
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

/** Every figure that the scenario has. */
export function theoryFigures(scenario: Scenario, extras: DiagramExtras): Figure[] {
  return [
    tradeoffFigure(scenario, extras),
    phaseFigure(scenario, extras.pins),
    ...(scenario.model ? [errorFigure(scenario, scenario.model)] : []),
  ];
}
