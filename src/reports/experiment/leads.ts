/**
 * What an experiment leads with: its main panel. That is the first of those with the most replicates,
 * so a few draws that are shown for illustration never make the headline.
 */
import { measureOf } from '../../experiments/measures';
import { panelDraws, panelPicks, PLOT_KINDS } from '../../experiments/plots';
import { type MeasureKeys, RESCALINGS } from '../../experiments/plots/kinds/measure/keys';
import { SHRINKAGE_MEASURE, SHRINKAGE_TPP } from '../../experiments/plots/kinds/shrinkage-noise';
import { regimeName } from '../../experiments/plots/theory-curves';
import { type Finding, priorModelOf } from '../../experiments/results/findings';
import { meanOf } from '../../experiments/results/summary';
import { expectedSignals } from '../../experiments/run/prepared-setting';
import type { PanelKeys } from '../../experiments/spec/panel-keys';
import type { Experiment } from '../../experiments/spec/setting';
import { formatPercent } from '../../model/core/format';
import { plain } from '../../model/figure/label';
import { boundaryFdp, isWithinLimit } from '../../theory/boundary';
import { maxTpp } from '../../theory/phase-transition';
import { courseClause, multiplesClause, type Yardstick } from './courses';
import { headline } from './headline';
import { rangeClause, rangeOf, rangeOver } from './ranges';

/** Where one number has to stand for a whole trade-off curve. */
const TYPICAL_TPP = 0.5;

const THEORY_ALONE =
  'With a large independent Gaussian design, no point of the Lasso path lies below the boundary q*';

/** A panel's own sentence, from the findings that it draws. Undefined leaves the usual one. */
type Lead = (panel: PanelKeys, findings: Finding[]) => string | undefined;

function theoryHeadline({ plots, theory }: Experiment): string {
  const curves = plots
    .flatMap(({ panels }) => panels)
    .flatMap((panel) => PLOT_KINDS[panel.kind].curves?.(panel, theory) ?? []);
  const least = curves
    .filter((curve) => isWithinLimit(curve, TYPICAL_TPP))
    .map((curve) => ({ value: boundaryFdp(curve, TYPICAL_TPP), name: plain(regimeName(curve)) }));
  const range = rangeOf(least, formatPercent, curves.length);
  const [capped] = curves
    .filter((curve) => maxTpp(curve) < 1)
    .sort((a, b) => maxTpp(a) - maxTpp(b));
  const clauses = [
    range && `at a TPP of ${formatPercent(TYPICAL_TPP)} its FDP ${range}`,
    capped &&
      `at ${plain(regimeName(capped))} the TPP cannot pass ${formatPercent(maxTpp(capped))}`,
  ].filter(Boolean);
  return `${THEORY_ALONE}${clauses.length > 0 ? `: ${clauses.join(', and ')}` : ''}.`;
}

/** How near the Lasso's mean paths come to a boundary that they share. */
const boundaryLead: Lead = (_, findings) => {
  const boundaries = findings.map((finding) => {
    const model = finding.method.name === 'lasso' ? priorModelOf(finding) : undefined;
    return model && isWithinLimit(model, TYPICAL_TPP) ? boundaryFdp(model, TYPICAL_TPP) : NaN;
  });
  const leastFdp = ({ run }: Finding): number | undefined => {
    const { count, mean } = run.fdpByLambda;
    const reached = mean.filter(
      (_fdp, at) => count[at] === run.replicates && run.tppByLambda.mean[at] >= TYPICAL_TPP,
    );
    return reached.length > 0 ? Math.min(...reached) : undefined;
  };
  const isShared = findings.length > 1 && boundaries.every((fdp) => fdp === boundaries[0]);
  const range = isShared ? rangeOver(findings, leastFdp, formatPercent) : undefined;
  return (
    range &&
    `With a mean TPP of at least ${formatPercent(TYPICAL_TPP)}, the least mean FDP ${range}, ` +
      `against ${formatPercent(boundaries[0])} on the boundary q*, which holds as p → ∞.`
  );
};

function axisKeyOf(panel: PanelKeys, [{ setting }]: Finding[]): string {
  return PLOT_KINDS[panel.kind].axisKey?.(panel, Object.keys(setting.swept)) ?? 'signal.k';
}

const firstFalseLead: Lead = (panel, findings) => {
  const course = courseClause(findings, 'signalsBeforeFirstFalse', axisKeyOf(panel, findings));
  return course && `The mean number of signals found before any false discovery ${course}.`;
};

/** "the mean prediction error at A = 4", but "the mean FDP at TPP 0.8". */
function phraseOf(name: string): string {
  const { phrase, label } = measureOf(name);
  return (
    phrase ?? `the mean ${plain(label).replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}`
  );
}

/** An error is set against the notes' rate where that is its axis, and any measure against its guides. */
function yardsticksOf(panel: MeasureKeys, measure: string): Yardstick[] {
  const { label, of } = RESCALINGS['k-log-p-over-n'];
  const rate: Yardstick = {
    name: plain(label),
    of: ({ run, setting }) => of({ ...run, k: expectedSignals(setting.signal, run.p) }),
  };
  const hasRate = panel.rescale === 'k-log-p-over-n' && measureOf(measure).unit === 'amount';
  const guides = (panel.guides ?? []).map((guide): Yardstick => ({
    name: phraseOf(guide),
    of: ({ run }) => meanOf(run, guide),
  }));
  return hasRate ? [rate, ...guides] : guides;
}

const measureLead: Lead = (panel, findings) => {
  const [measure] = PLOT_KINDS[panel.kind].measures?.(panel) ?? [];
  // One multiple cannot speak for several methods.
  const isOneMethod = findings.every(({ label }) => label === findings[0].label);
  const clause =
    multiplesClause(findings, measure, isOneMethod ? yardsticksOf(panel, measure) : []) ??
    courseClause(findings, measure, axisKeyOf(panel, findings)) ??
    rangeClause(findings, measure, measureOf(measure).unit);
  const subject = phraseOf(measure);
  return clause && `${subject[0].toUpperCase()}${subject.slice(1)} ${clause}.`;
};

const shrinkageLead: Lead = (_, findings) => {
  const range = rangeClause(findings, SHRINKAGE_MEASURE, 'count');
  return (
    range &&
    `When the Lasso on the signals alone has ${formatPercent(SHRINKAGE_TPP)} of them, the mean ` +
      `number of nulls whose gradient is past ±λ ${range}.`
  );
};

/** By kind of plot. The others show what the usual headline already says. */
const LEADS: Partial<Record<string, Lead>> = {
  'mean-by-lambda': boundaryLead,
  'first-false-rank': firstFalseLead,
  measure: measureLead,
  'shrinkage-noise': shrinkageLead,
};

function mostReplicates(findings: Finding[]): number {
  return findings.reduce((most, { setting }) => Math.max(most, setting.replicates), 0);
}

/** From the findings that have a result so far. */
export function mainHeadline(experiment: Experiment, findings: Finding[]): string {
  if (findings.length === 0) {
    return theoryHeadline(experiment);
  }
  const panels = experiment.plots
    .flatMap((plot) => plot.panels)
    .filter(({ kind }) => PLOT_KINDS[kind].curves === undefined)
    .map((panel) => ({ panel, drawn: findings.filter((finding) => panelDraws(panel, finding)) }))
    .filter(({ drawn }) => drawn.length > 0);
  const most = mostReplicates(panels.flatMap(({ drawn }) => drawn));
  const main = panels.filter(({ drawn }) => mostReplicates(drawn) === most);
  const counted = findings.filter(
    (finding) =>
      finding.setting.replicates >= most || main.some(({ panel }) => panelPicks(panel, finding)),
  );
  // Plots that the file did not choose say nothing of what it is for.
  const first = experiment.ownPlots ? main.at(0) : undefined;
  return (first && LEADS[first.panel.kind]?.(first.panel, first.drawn)) ?? headline(counted);
}
