/** What a reader should know about an experiment's findings. */
import type { PanelKeys } from '../model/experiment-plots';
import { panelDraws, type Experiment } from '../model/experiment-setting';
import { countOf, formatCount, listOf } from '../model/format';
import { METHODS } from '../model/methods';
import type { Notice } from '../model/notice';
import { namesOf, type Finding } from './findings';
import { valuesOf } from './tally';
import { plain } from './wording';

function shortfallNotice(findings: Finding[]): Notice[] {
  const names = namesOf(findings).map(plain);
  const short = findings
    .map(({ run }, at) => {
      const { perfectRecovery = [], signals } = run.records;
      const tried = perfectRecovery.filter((value, i) => value !== null && signals[i] !== 0).length;
      const missed = tried - valuesOf(run, 'fdpAtFullPower').length;
      return { tried, missed, where: findings.length > 1 ? ` (${names[at]})` : '' };
    })
    .filter(({ missed }) => missed > 0);
  const pooled = {
    tried: short.reduce((sum, { tried }) => sum + tried, 0),
    missed: short.reduce((sum, { missed }) => sum + missed, 0),
    where: ` of ${countOf(short.length, 'run')}`,
  };
  const counts = (short.length > 4 ? [pooled] : short).map(
    ({ tried, missed, where }) =>
      `${formatCount(missed)} of ${countOf(tried, 'replicate')}${where}`,
  );
  const message =
    `Full power was never reached in ${listOf(counts)}. Means are over the replicates that got ` +
    'that far, and a mean curve ends where fewer than half did.';
  return short.length > 0 ? [{ code: 'short-of-full-power', message }] : [];
}

function gridNotice(findings: Finding[]): Notice[] {
  const onGrids = findings.filter(({ method }) => METHODS[method.name].shape === 'grid');
  const labels = [...new Set(onGrids.map(({ method }) => METHODS[method.name].label))];
  const message =
    `The summaries of ${listOf(labels)} are read on a grid of λ, and miss what happens between ` +
    'its points. A method’s "points" makes the grid finer.';
  return labels.length > 0 ? [{ code: 'read-on-grid', message }] : [];
}

function ownResponseNotice(findings: Finding[]): Notice[] {
  const own = findings.find(
    ({ method, setting }) => METHODS[method.name].binary && setting.response === 'linear',
  );
  const message =
    `${own?.label} sees the same X and β with a response of 0s and 1s whose log-odds are Xβ, ` +
    'so σ plays no part in it. "response": "binary" gives that response to every method.';
  return own ? [{ code: 'own-binary-response', message }] : [];
}

/** Some kinds of plot cannot show every method that they were given. */
function omissionNotices({ plots }: Experiment, findings: Finding[]): Notice[] {
  return plots.flatMap(({ id, panels }) => {
    const drawnBy = (some: PanelKeys[], { setting, method }: Finding): boolean =>
      some.some((panel) => panelDraws(panel, setting.case, method));
    const asPaths = panels.map((panel): PanelKeys => ({ ...panel, kind: 'paths' }));
    const omitted = findings.filter((one) => drawnBy(asPaths, one) && !drawnBy(panels, one));
    const labels = listOf([...new Set(omitted.map(({ label }) => label))]);
    const message = `The plot “${id}” is of a kind that cannot show ${labels}.`;
    return omitted.length > 0 ? [{ code: 'method-not-plotted', message }] : [];
  });
}

/** One notice for each method and cause, however many settings gave it. */
function methodNotices(findings: Finding[]): Notice[] {
  const merged = new Map<string, Notice & { label: string; count: number }>();
  const totals = new Map<string, number>();
  for (const { run, method } of findings) {
    const { label } = METHODS[method.name];
    totals.set(label, (totals.get(label) ?? 0) + run.replicates);
    for (const notice of run.notices) {
      const key = `${label} ${notice.code}`;
      const known = merged.get(key) ?? { ...notice, label, count: 0 };
      merged.set(key, { ...known, count: known.count + notice.count });
    }
  }
  return [...merged.values()].map(({ code, message, label, count }) => {
    const total = totals.get(label) ?? count;
    const share =
      count < total ? `, in ${formatCount(count)} of ${formatCount(total)} replicates` : '';
    return { code, message: `${label}${share}: ${message}` };
  });
}

export function findingNotices(experiment: Experiment, findings: Finding[]): Notice[] {
  return [
    ...methodNotices(findings),
    ...shortfallNotice(findings),
    ...ownResponseNotice(findings),
    ...gridNotice(findings),
    ...omissionNotices(experiment, findings),
  ];
}
