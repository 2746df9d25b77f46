/** Pinned settings on the diagram's figures. Each has its own colour, dash and marker. */
import type { Dash, LineSeries, Marker, PointSeries } from '../../model/figure/figure';
import { type LabelPart, labelParts, parseLabel, plain } from '../../model/figure/label';
import { pinName, type ResolvedPin } from '../../model/protocol/diagram';
import type { Scenario } from '../../model/theory/scenario';
import { describeDifference, describeScenario, describeSize } from '../../reports/theory/wording';
import { boundarySeries, priorSeries, Q_PRIOR, Q_STAR } from '../../theory/series';

/** The palette's first two slots are the prior's curve and too like the unreachable region. */
const LOOKS: { colour: number; dash: Dash; marker: Marker }[] = [
  { colour: 2, dash: 'long-dash', marker: 'square' },
  { colour: 3, dash: 'dash-dot', marker: 'triangle' },
  { colour: 4, dash: 'dotted', marker: 'diamond' },
  { colour: 5, dash: 'dash-dot-dot', marker: 'cross' },
  { colour: 6, dash: 'solid', marker: 'circle' },
];

function nameParts(pin: ResolvedPin): LabelPart[] {
  return labelParts(parseLabel(pinName(pin)));
}

/** Its q* is left out where it would lie under the current one. */
function hasOwnBoundary({ scenario }: ResolvedPin, current: Scenario): boolean {
  return (
    !scenario.model || scenario.delta !== current.delta || scenario.epsilon !== current.epsilon
  );
}

/** One legend entry: the user's name for it, or else how it differs from the current setting. */
export function pinnedLines(pin: ResolvedPin, current: Scenario): LineSeries[] {
  const { scenario } = pin;
  const { colour, dash } = LOOKS[pin.number - 1];
  const name = plain(pinName(pin));
  const legend = pin.name ? nameParts(pin) : `${name}: ${describeDifference(scenario, current)}`;
  const boundary = boundarySeries(scenario, {
    name: `${name}: q* at ${describeSize(scenario)}`,
    ...{ colour, dash },
    ...(scenario.model ? { legend: undefined, weight: 'thin' } : { legend, weight: 'normal' }),
  });
  const path =
    scenario.model &&
    priorSeries(scenario.model, {
      name: `${name}: path at ${describeScenario(scenario)}`,
      ...{ legend, colour, dash },
    });
  return [...(hasOwnBoundary(pin, current) ? [boundary] : []), ...(path ? [path] : [])];
}

export function pinnedPoint(pin: ResolvedPin): PointSeries {
  const { colour, marker } = LOOKS[pin.number - 1];
  return {
    kind: 'points',
    ...{ name: plain(pinName(pin)), legend: nameParts(pin), colour, marker },
    x: [pin.scenario.delta],
    y: [pin.scenario.epsilon],
  };
}

/** A sentence of the trade-off's caption. */
export function describePinnedLines(pin: ResolvedPin, current: Scenario): LabelPart[] {
  const { scenario } = pin;
  const under = hasOwnBoundary(pin, current) ? [', above its ', Q_STAR, ' (thin),'] : [];
  const curves = scenario.model ? ['the path ', Q_PRIOR, ...under] : [Q_STAR];
  return [' ', ...nameParts(pin), ': ', ...curves, ` at ${describeScenario(scenario)}.`];
}

/** A sentence of the phase plot's caption. */
export function describePinnedPoint(pin: ResolvedPin): LabelPart[] {
  return [' ', ...nameParts(pin), `: ${describeSize(pin.scenario)}.`];
}
