/** Theory curves for experiments: over simulated paths, or alone. */
import { priorModelOf, regimeOf, type Finding } from '../results/findings';
import type { TheoryCurve } from '../spec/panel-keys';
import { hasIndependentColumns } from '../spec/setting';
import type { Label, LineSeries, Series } from '../../model/figure/figure';
import { formatNumber } from '../../model/core/format';
import { parseLabel, plain } from '../../model/figure/label';
import type { MethodName } from '../methods';
import type { PriorModel, Regime } from '../../model/theory/theory';
import {
  boundarySeries,
  type LineStyle,
  marginalSeries,
  priorSeries,
  Q_PRIOR,
  Q_STAR,
  referenceBoundarySeries,
  targetMarks,
  unreachableSeries,
} from '../../theory/series';
import { cutAtFullPower } from './axes';
import { identityOf, type Drawing } from './plot-kind';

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

function predictedPathFor(findings: Finding[], stops: boolean): (model: PriorModel) => LineSeries {
  const whose = findings.every(isLasso) ? 'Predicted path ' : 'Lasso’s predicted ';
  // The limit is the same for any noise of that variance, but heavy tails near it slowly.
  const noise = findings.some(({ setting }) => setting.noise) ? [' for Gaussian noise'] : [];
  const legend = findings.every(priorModelOf)
    ? [whose, Q_PRIOR, ...noise]
    : [Q_PRIOR, ' of the independent case', ...noise];
  return (model) => {
    const line = priorSeries(model, { legend });
    return stops ? cutAtFullPower(line) : line;
  };
}

/** q*, and for independent columns each method's predicted path. */
export function predictions(drawing: Drawing, endsAtFullPower = false): Series[] {
  const { findings } = drawing;
  const priorsFor = (...methods: MethodName[]): Owned<PriorModel>[] =>
    distinct(findings.map((f) => (methods.includes(f.method.name) ? priorModelOf(f) : undefined)));
  const regimes = distinct(findings.map(regimeOf));
  const shaded = regimes.length === 1 && findings.every((one) => isLasso(one) && priorModelOf(one));
  // Another facet may have a dotted q* under the same legend.
  const marginalPath = (model: PriorModel): LineSeries =>
    marginalSeries(model, drawing.keys.facet && { dash: 'dash-dot' });
  return [
    ...(shaded ? [limitRegion(regimes[0].model)] : []),
    ...overlay(regimes, drawing, boundaryFor(findings), 'dotted'),
    ...overlay(
      priorsFor('lasso', 'amp'),
      drawing,
      predictedPathFor(findings, endsAtFullPower),
      'dashed',
    ),
    ...overlay(priorsFor('marginal'), drawing, marginalPath, 'dash-dot'),
  ];
}

export function regimeName({ delta, epsilon }: Regime, keys = ['delta', 'epsilon']): string {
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

export function sharedKeys(curves: TheoryCurve[]): string[] {
  return (['delta', 'epsilon'] as const).filter((key) =>
    curves.every((curve) => curve[key] === curves[0][key]),
  );
}

/** Each is named at its end where several panels would crowd one legend. */
export function listedCurves(curves: TheoryCurve[], naming: 'legend' | 'end' = 'legend'): Series[] {
  if (curves.length === 1) {
    return loneCurve(curves[0]);
  }
  const shared = sharedKeys(curves);
  const varying = ['delta', 'epsilon'].filter((key) => !shared.includes(key));
  return curves.flatMap((curve, colour) => {
    const name = curve.label ?? (regimeName(curve, varying) || `Curve ${colour + 1}`);
    const label = parseLabel(name);
    const named = (text: Label): LineStyle =>
      naming === 'end' ? { legend: undefined, endLabel: text } : { legend: text };
    const style = { name: `q*: ${plain(name)}`, colour, weight: 'normal' } as const;
    const model = modelOf(curve);
    if (!model) {
      return [boundarySeries(curve, { ...style, ...named(label) })];
    }
    const legend = parseLabel(`$q^\\Pi$, ${name}`);
    const path = priorSeries(model, { name: `q^Π: ${plain(name)}`, colour, legend });

    // Paths of one δ and ε have one q* between them, which is drawn in ink and named once.
    const alike = curves.filter(
      (other) => other.effects && sharedKeys([curve, other]).length === 2,
    );
    const common = parseLabel(
      ['$q^\\star$', regimeName(curve, varying)].filter(Boolean).join(', '),
    );
    const once = curve === alike[0] ? named(common) : { legend: undefined };
    const look: LineStyle =
      alike.length > 1 ? { colour: 'ink', dash: 'solid', ...once } : named(label);
    return [boundarySeries(curve, { ...style, ...look }), path];
  });
}

export function targetOf({ keys: { target } }: Drawing): Series[] {
  return target ? [{ ...targetMarks([target]), colour: 'ink' }] : [];
}

/** The theory that goes with a panel's own series. */
export function theoryFor(drawing: Drawing, endsAtFullPower: boolean): Series[] {
  const panel = drawing.keys;
  if (Array.isArray(panel.theory)) {
    return listedCurves(panel.theory);
  }
  return panel.theory === false ? [] : predictions(drawing, endsAtFullPower);
}
