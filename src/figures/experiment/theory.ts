/** Theory curves for experiments: over simulated paths, or alone. */
import { priorModelOf, regimeOf, type Finding } from '../../experiments/findings';
import { plain } from '../../experiments/wording';
import type { TheoryCurve } from '../../model/experiment-plots';
import { hasIndependentColumns } from '../../model/experiment-setting';
import type { LineSeries, Panel, Series } from '../../model/figure';
import { formatNumber } from '../../model/format';
import { parseLabel } from '../../model/label';
import type { MethodName } from '../../model/methods';
import type { PriorModel, Regime } from '../../model/theory';
import {
  boundarySeries,
  FDP_AXIS,
  marginalSeries,
  priorSeries,
  Q_PRIOR,
  Q_STAR,
  referenceBoundarySeries,
  TPP_AXIS,
  unreachableSeries,
} from '../theory-series';
import { cutAtFullPower, fdpAxisFor, highest } from './axes';
import { identityOf, type Drawing } from './drawing';

/** More theory curves of one kind would hide the data. */
const MOST_CURVES = 8;

/** Simulated paths do stray into it, so its legend says when it holds. */
function limitRegion(regime: Regime): Series {
  return { ...unreachableSeries(regime), legend: ['Unreachable as ', { math: 'p \\to \\infty' }] };
}

interface Owned<Model> {
  model: Model;
  /** The first finding that it describes. */
  owner: number;
}

function distinct<Model>(models: (Model | undefined)[]): Owned<Model>[] {
  const byKey = new Map<string, Owned<Model>>();
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? value.toPrecision(10) : value;
  models.forEach((model, owner) => {
    const key = JSON.stringify(model, rounded);
    if (model && !byKey.has(key)) {
      byKey.set(key, { model, owner });
    }
  });
  return byKey.size <= MOST_CURVES ? [...byKey.values()] : [];
}

/** One curve stays in ink. Several take their findings' colours, under one legend entry in ink. */
function overlay<Model>(
  owned: Owned<Model>[],
  drawing: Drawing,
  draw: (model: Model) => LineSeries,
  dash: 'dashed' | 'dotted' | 'dash-dot',
): Series[] {
  const lines = owned.map(({ model }) => draw(model));
  if (lines.length < 2) {
    return lines;
  }
  const style = { dash, weight: 'thin' } as const;
  const coloured = lines.map((line, at) => {
    const { name, colour } = identityOf(drawing, drawing.names[owned[at].owner]);
    return { ...line, ...style, name: `${line.name}: ${name}`, colour, legend: undefined };
  });
  return [...coloured, { ...lines[0], ...style, x: [], y: [] }];
}

function isLasso({ method }: Finding): boolean {
  return method.name === 'lasso';
}

/** Each curve's legend says what it assumes, wherever a run that is drawn departs from that. */
function boundaryFor(findings: Finding[]): (regime: Regime) => LineSeries {
  const all = (holds: (finding: Finding) => boolean): boolean => findings.every(holds);
  if (!all(({ setting }) => hasIndependentColumns(setting))) {
    return (regime) => ({ ...referenceBoundarySeries(regime), dash: 'dotted' });
  }
  if (!all(({ setting }) => setting.response === 'linear')) {
    const legend = [Q_STAR, ' if the response were linear'];
    return (regime) => boundarySeries(regime, { legend, dash: 'dotted', weight: 'normal' });
  }
  const style = all(isLasso) ? {} : { legend: ['Lasso’s boundary ', Q_STAR] };
  return (regime) => boundarySeries(regime, style);
}

function predictedPathFor({ keys, findings }: Drawing): (model: PriorModel) => LineSeries {
  const whose = findings.every(isLasso) ? 'Predicted path ' : 'Lasso’s predicted ';
  const legend = findings.every(priorModelOf)
    ? [whose, Q_PRIOR]
    : [Q_PRIOR, ' of the independent case'];
  const stops = keys.kind === 'mean-fdp' || (keys.kind === 'paths' && keys.until !== 'end');
  return (model) => {
    const line = priorSeries(model, { legend });
    return stops ? cutAtFullPower(line) : line;
  };
}

/** q*, and for independent columns each method's predicted path. */
function predictions(drawing: Drawing): Series[] {
  const { findings } = drawing;
  const priorsFor = (...methods: MethodName[]): Owned<PriorModel>[] =>
    distinct(findings.map((f) => (methods.includes(f.method.name) ? priorModelOf(f) : undefined)));
  const regimes = distinct(findings.map(regimeOf));
  const shaded = regimes.length === 1 && findings.every((one) => isLasso(one) && priorModelOf(one));
  return [
    ...(shaded ? [limitRegion(regimes[0].model)] : []),
    ...overlay(regimes, drawing, boundaryFor(findings), 'dotted'),
    ...overlay(priorsFor('lasso', 'amp'), drawing, predictedPathFor(drawing), 'dashed'),
    ...overlay(priorsFor('marginal'), drawing, marginalSeries, 'dash-dot'),
  ];
}

function regimeName({ delta, epsilon }: Regime, keys = ['delta', 'epsilon']): string {
  return Object.entries({ delta, epsilon })
    .filter(([key]) => keys.includes(key))
    .map(([key, value]) => `$\\${key}$ = ${formatNumber(value)}`)
    .join(', ');
}

function modelOf({ effects, sigma = 1, delta, epsilon }: TheoryCurve): PriorModel | undefined {
  return effects && { delta, epsilon, effects, sigma };
}

function loneCurve(curve: TheoryCurve): Series[] {
  const model = modelOf(curve);
  const style = curve.label === undefined ? {} : { legend: parseLabel(curve.label) };
  return [limitRegion(curve), boundarySeries(curve, style), ...(model ? [priorSeries(model)] : [])];
}

function sharedKeys(curves: TheoryCurve[]): string[] {
  return (['delta', 'epsilon'] as const).filter((key) =>
    curves.every((curve) => curve[key] === curves[0][key]),
  );
}

/** Each is named at its end where several panels would crowd one legend. */
function listedCurves(curves: TheoryCurve[], naming: 'legend' | 'end' = 'legend'): Series[] {
  if (curves.length === 1) {
    return loneCurve(curves[0]);
  }
  const shared = sharedKeys(curves);
  const varying = ['delta', 'epsilon'].filter((key) => !shared.includes(key));
  return curves.flatMap((curve, colour) => {
    const name = curve.label ?? (regimeName(curve, varying) || `Curve ${colour + 1}`);
    const label = parseLabel(name);
    const named = naming === 'end' ? { legend: undefined, endLabel: label } : { legend: label };
    const style = { name: `q*: ${plain(name)}`, colour, weight: 'normal' } as const;
    const model = modelOf(curve);
    const legend = parseLabel(`$q^\\Pi$, ${name}`);
    return [
      { ...boundarySeries(curve, style), ...named },
      ...(model ? [priorSeries(model, { name: `q^Π: ${plain(name)}`, colour, legend })] : []),
    ];
  });
}

/** The theory that goes with a panel's own series. */
export function theoryFor(drawing: Drawing): Series[] {
  const panel = drawing.keys;
  if (Array.isArray(panel.theory)) {
    return listedCurves(panel.theory);
  }
  return panel.theory === false ? [] : predictions(drawing);
}

export function curvesPanel(curves: TheoryCurve[], amongPanels: boolean): Panel {
  const series = listedCurves(curves, amongPanels ? 'end' : 'legend');
  const title = regimeName(curves[0], sharedKeys(curves));
  return {
    title: title === '' ? undefined : parseLabel(title),
    x: TPP_AXIS,
    y: fdpAxisFor(highest(series.filter(({ kind }) => kind === 'line'))),
    series,
  };
}

export function predictionsPanel(drawing: Drawing): Panel {
  return { x: TPP_AXIS, y: { ...FDP_AXIS, max: 1 }, series: predictions(drawing) };
}

export function describeCurves(curves: TheoryCurve[]): string {
  return curves.map((curve) => regimeName(curve)).join('; ');
}
