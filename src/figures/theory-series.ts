/** The theory's curves, ready to draw over any plot of FDP against TPP. */
import type { Axis, BandSeries, LineSeries } from '../model/figure';
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory';
import { boundaryCurve } from '../theory/boundary';
import { marginalCurve } from '../theory/marginal';
import { criticalEpsilon } from '../theory/phase-transition';
import { priorCurve } from '../theory/prior-curve';

export const TPP_AXIS: Axis = {
  label: 'True positive proportion (TPP)',
  name: 'TPP',
  min: 0,
  max: 1,
};
export const FDP_AXIS: Axis = { label: 'False discovery proportion (FDP)', name: 'FDP', min: 0 };
export const DELTA_AXIS: Axis = { label: [{ math: '\\delta = n/p' }], min: 0, max: 1 };
export const EPSILON_AXIS: Axis = { label: [{ math: '\\epsilon = k/p' }], min: 0, max: 1 };

export const Q_STAR = { math: 'q^\\star' };
export const Q_PRIOR = { math: 'q^\\Pi' };

const TRANSITION_POINTS = 200;

type LineStyle = Partial<Pick<LineSeries, 'name' | 'legend' | 'colour' | 'dash' | 'weight'>>;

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

/** All that lies under q*, and past the Donoho–Tanner limit all up to an FDP of `top`. */
export function unreachableSeries(regime: Regime, top = 1): BandSeries {
  const edge = boundaryCurve(regime);
  const limit = edge[edge.length - 1].tpp;
  if (limit < 1) {
    edge.push({ tpp: limit, fdp: top }, { tpp: 1, fdp: top });
  }
  return {
    kind: 'band',
    name: 'Unreachable',
    legend: 'Unreachable',
    colour: 'warning',
    x: edge.map(({ tpp }) => tpp),
    low: edge.map(() => 0),
    high: edge.map(({ fdp }) => Math.min(fdp, top)),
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
