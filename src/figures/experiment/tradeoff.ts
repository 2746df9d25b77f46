/** The plots of FDP against TPP. */
import type { Finding } from '../../experiments/findings';
import { summaryOf, valuesOf } from '../../experiments/tally';
import { DEFAULT_PATH_COUNT, tppPoints } from '../../experiments/task';
import { plain } from '../../experiments/wording';
import type { PanelKeys } from '../../model/experiment-plots';
import { CHOICES, type TradeoffPath } from '../../model/experiment-result';
import type { Marker, Panel, PointSeries, Series } from '../../model/figure';
import { parseLabel } from '../../model/label';
import { TPP_AXIS } from '../theory-series';
import { cutAtFullPower, fdpAxisFor, highest } from './axes';
import { identityOf, type Drawing, type Identity } from './drawing';
import { theoryFor } from './theory';

const MOST_POINTS = 500;
const MARKERS: Record<keyof typeof CHOICES, Marker> = {
  cvMin: 'circle',
  cv1se: 'triangle',
  aic: 'square',
  bic: 'diamond',
  ric: 'cross',
};

type Draw = (finding: Finding, identity: Identity, keys: PanelKeys) => Series[];

function untilFullPower({ tpp, fdp }: TradeoffPath): TradeoffPath {
  const count = tpp.indexOf(1) + 1 || tpp.length;
  return { tpp: tpp.slice(0, count), fdp: fdp.slice(0, count) };
}

/** Where a method's own rules stop. `read` gives the values of a measure to draw. */
function criteria({ name, colour }: Identity, read: (measure: string) => number[]): PointSeries[] {
  return (['aic', 'bic', 'ric'] as const).flatMap((rule) => {
    const [x, y] = [read(`${rule}Tpp`), read(`${rule}Fdp`)];
    const legend = CHOICES[rule];
    const look = { name: `${name}: ${legend}`, legend, colour, marker: MARKERS[rule] };
    return x.length > 0 ? [{ kind: 'points', ...look, x, y }] : [];
  });
}

const paths: Draw = (finding, identity, { count = DEFAULT_PATH_COUNT, until }) => {
  const shown = finding.run.paths.slice(0, count);
  const many = Math.min(count, finding.setting.replicates) > 1;
  const lines = shown.map((whole, at): Series => {
    const { tpp, fdp } = until === 'end' ? whole : untilFullPower(whole);
    const name = many ? `${identity.name}, replicate ${at + 1}` : identity.name;
    const look = many ? ({ weight: 'thin', opacity: 0.7, dash: 'solid' } as const) : {};
    return { kind: 'line', ...identity, ...look, name, x: tpp, y: fdp };
  });
  const marks = criteria(identity, (measure) => valuesOf(finding.run, measure).slice(0, count));
  return [...lines, ...marks];
};

const meanFdp: Draw = (finding, identity, { band = 'confidence' }) => {
  const { run, setting } = finding;
  const { count, mean, squares } = run.fdpByTpp;
  const reached = count.filter((replicates) => 2 * replicates >= run.replicates);
  const x = reached.map((_, at) => (at + 1) / tppPoints(setting.signal));
  const y = mean.slice(0, reached.length);
  const margins = reached.map((replicates, at) => {
    const sd = Math.sqrt(squares[at] / Math.max(replicates - 1, 1));
    return band === 'spread' ? sd : (1.96 * sd) / Math.sqrt(replicates);
  });
  const around: Series = {
    kind: 'band',
    name: `${identity.name}, ${band === 'spread' ? '± 1 SD' : '95% confidence'}`,
    colour: identity.colour,
    x,
    low: y.map((value, at) => Math.max(0, value - margins[at])),
    high: y.map((value, at) => Math.min(1, value + margins[at])),
  };
  const centre: Series = { kind: x.length === 1 ? 'points' : 'line', ...identity, x, y };
  const marks = criteria(identity, (measure) => [summaryOf(run, measure)?.mean ?? []].flat());
  return [...(band === 'none' ? [] : [around]), centre, ...marks];
};

const meanByLambda: Draw = ({ run }, identity) => {
  const { tppByLambda: tpp, fdpByLambda: fdp } = run;
  const end = tpp.count.filter((replicates) => replicates === tpp.count[0]).length;
  const start = Math.max(0, tpp.mean.findIndex((mean, at) => mean + fdp.mean[at] > 0) - 1);
  const [x, y] = [tpp.mean.slice(start, end), fdp.mean.slice(start, end)];
  return end > 0 ? [{ kind: 'line', ...identity, x, y }] : [];
};

function crossValidation({ findings, names, colourOf }: Drawing): Series[] {
  return findings.flatMap(({ run }, at) =>
    (['cvMin', 'cv1se'] as const).map((rule): Series => {
      const own = findings.length > 1 ? `${names[at]}, ` : '';
      const name = `${own}$\\lambda$ of ${CHOICES[rule]}`;
      const [x, y] = ['Tpp', 'Fdp'].map((axis) => valuesOf(run, rule + axis).slice(0, MOST_POINTS));
      const colour = colourOf(findings.length > 1 ? names[at] : name);
      const legend = parseLabel(name);
      return { kind: 'points', name: plain(name), legend, colour, marker: MARKERS[rule], x, y };
    }),
  );
}

function tradeoffPanel(drawing: Drawing, own: Series[]): Panel {
  const theory = theoryFor(drawing);
  const boundary = theory.filter(({ name }) => name.startsWith('q*'));
  // q* sets the scale only where the paths themselves have next to no false discoveries.
  const hasTails = drawing.keys.kind === 'mean-by-lambda';
  const scaled = own.map((one) => (hasTails && one.kind === 'line' ? cutAtFullPower(one) : one));
  const top = Math.max(highest(scaled), Math.min(0.2, highest(boundary)));
  const isBand = ({ kind }: Series): boolean => kind === 'band';
  const all = [...own, ...theory];
  const series = [...all.filter(isBand), ...all.filter((one) => !isBand(one))];
  const y = fdpAxisFor(top);
  // A path without false discoveries would hide behind the frame.
  const hugsAxis = own.some(
    (one) => one.kind === 'line' && one.x.length > 2 && highest([one]) === 0,
  );
  return { x: TPP_AXIS, y: hugsAxis ? { ...y, min: -0.03 * (y.max ?? 1) } : y, series };
}

function each(draw: Draw): (drawing: Drawing) => Panel {
  return (drawing) => {
    const { findings, names, keys } = drawing;
    const own = findings.flatMap((one, at) => draw(one, identityOf(drawing, names[at]), keys));
    return tradeoffPanel(drawing, own);
  };
}

export const pathsPanel = each(paths);

export function meanFdpPanel(drawing: Drawing): Panel {
  const { x, y, series } = each(meanFdp)(drawing);
  return { x, y: { ...y, label: 'Mean FDP' }, series };
}

export function meanByLambdaPanel(drawing: Drawing): Panel {
  const { x, y, series } = each(meanByLambda)(drawing);
  return { x: { ...x, label: 'Mean TPP' }, y: { ...y, label: 'Mean FDP' }, series };
}

export function crossValidationPanel(drawing: Drawing): Panel {
  return tradeoffPanel(drawing, crossValidation(drawing));
}
