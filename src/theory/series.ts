/** The theory's curves, ready to draw over any plot of FDP against TPP. */
import type { Axis, BandSeries, LineSeries, PointSeries, Series } from '../model/figure/figure';
import { labelParts } from '../model/figure/label';
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory/theory';
import { boundaryCurve, boundaryFdp, isWithinLimit } from './boundary';
import { marginalCurve } from './marginal';
import { criticalEpsilon } from './phase-transition';
import { priorCurve } from './prior-curve';

export const TPP_AXIS: Axis = {
  label: 'True positive proportion (TPP)',
  name: 'TPP',
  min: 0,
  max: 1,
};
export const FDP_AXIS: Axis = { label: 'False discovery proportion (FDP)', name: 'FDP', min: 0 };
export const DELTA_AXIS: Axis = { label: [{ math: '\\delta = n/p' }], min: 0, max: 1 };
export const EPSILON_AXIS: Axis = { label: [{ math: '\\epsilon = k/p' }], min: 0, max: 1 };

/** The same axis where groups of variables are counted. */
export function byGroup(axis: Axis, proviso = ''): Axis {
  return { ...axis, label: [...labelParts(axis.label), `, by group${proviso}`] };
}

export const Q_STAR = { math: 'q^\\star' };
export const Q_PRIOR = { math: 'q^\\Pi' };

const TRANSITION_POINTS = 200;

export type LineStyle = Partial<
  Pick<LineSeries, 'name' | 'legend' | 'endLabel' | 'colour' | 'dash' | 'weight'>
>;

function tradeoffLine(points: readonly TradeoffPoint[]): Pick<LineSeries, 'kind' | 'x' | 'y'> {
  return { kind: 'line', x: points.map(({ tpp }) => tpp), y: points.map(({ fdp }) => fdp) };
}

/** q*, cut at the Donoho–Tanner limit. */
export function boundarySeries(regime: Regime, style: LineStyle = {}): LineSeries {
  return {
    ...tradeoffLine(boundaryCurve(regime)),
    name: 'q*',
    legend: ['Boundary ', Q_STAR],
    colour: 'ink',
    weight: 'bold',
    ...style,
  };
}

/** q* over a design that it does not bind, with a legend that says what it assumes. */
export function referenceBoundarySeries(regime: Regime): LineSeries {
  return boundarySeries(regime, {
    legend: [Q_STAR, ' if the design were independent Gaussian'],
    dash: 'dashed',
    weight: 'normal',
  });
}

/** All that lies under q*, or past the Donoho–Tanner limit. */
export function unreachableSeries(regime: Regime): BandSeries {
  const edge = boundaryCurve(regime);
  const limit = edge[edge.length - 1].tpp;
  if (limit < 1) {
    edge.push({ tpp: limit, fdp: 1 }, { tpp: 1, fdp: 1 });
  }
  return {
    kind: 'band',
    name: 'Unreachable',
    legend: 'Unreachable',
    colour: 'warning',
    x: edge.map(({ tpp }) => tpp),
    low: edge.map(() => 0),
    high: edge.map(({ fdp }) => fdp),
  };
}

/** q^Π, the path that state evolution predicts for one prior. */
export function priorSeries(model: PriorModel, style: LineStyle = {}): LineSeries {
  return {
    ...tradeoffLine(priorCurve(model)),
    name: 'Predicted path',
    legend: ['Predicted path ', Q_PRIOR],
    colour: 'ink',
    dash: 'dashed',
    ...style,
  };
}

/** The targets, and on q* what each one's TPP costs at the least. */
export function targetSeries(regime: Regime, targets: readonly TradeoffPoint[]): Series[] {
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
    targetMarks(targets),
  ];
}

export function targetMarks(targets: readonly TradeoffPoint[]): PointSeries {
  return {
    kind: 'points',
    name: 'Target',
    legend: 'Target',
    colour: 0,
    marker: 'diamond',
    size: 'large',
    x: targets.map(({ tpp }) => tpp),
    y: targets.map(({ fdp }) => fdp),
  };
}

export function marginalSeries(model: PriorModel, style: LineStyle = {}): LineSeries {
  return {
    ...tradeoffLine(marginalCurve(model)),
    name: 'Marginal regression, predicted',
    legend: 'Marginal regression, predicted',
    colour: 'ink',
    dash: 'dotted',
    ...style,
  };
}

/** The Donoho–Tanner curve ε*(δ). Its points crowd towards δ = 1, where it turns vertical. */
export function phaseTransitionSeries(style: LineStyle = {}): LineSeries {
  const x = Array.from({ length: TRANSITION_POINTS + 1 }, (_, index) =>
    Math.sin((Math.PI / 2) * (index / TRANSITION_POINTS)),
  );
  return {
    kind: 'line',
    name: 'Donoho–Tanner transition',
    legend: 'Donoho–Tanner transition',
    colour: 'ink',
    x,
    y: x.map((delta) => (delta === 0 ? 0 : criticalEpsilon(delta))),
    ...style,
  };
}
