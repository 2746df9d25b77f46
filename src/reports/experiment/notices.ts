/** What a reader should know about an experiment's findings. */
import { panelDraws, panelPicks } from '../../experiments/plots';
import type { Experiment } from '../../experiments/spec/setting';
import { countOf, formatCount, listOf } from '../../model/core/format';
import { METHODS } from '../../experiments/methods';
import type { Run } from '../../model/experiment/result';
import type { EndReason } from '../../model/path/path';
import { leastReaching, type Notice } from '../../model/core/notice';
import { namesOf, type Finding } from '../../experiments/results/findings';
import { withKeys } from '../../experiments/spec/remedies';
import { cutCounts, fullPowerCounts } from '../../experiments/results/summary';
import { plain } from '../../model/figure/label';
import { crowdingNotices } from './crowding';

/** How many runs a notice names. */
const MOST_NAMED = 4;

interface Share {
  count: number;
  total: number;
}

/** "3 of 20 replicates (MCP) and 5 of 20 replicates (SCAD)", or nothing if all counts are 0. */
function sharesPhrase(findings: Finding[], shareOf: (run: Run) => Share): string {
  const names = namesOf(findings).map(plain);
  const some = findings
    .map(({ run }, at) => ({
      ...shareOf(run),
      where: findings.length > 1 ? ` (${names[at]})` : '',
    }))
    .filter(({ count }) => count > 0);
  const pooled = {
    count: some.reduce((sum, { count }) => sum + count, 0),
    total: some.reduce((sum, { total }) => sum + total, 0),
    where: ` of ${countOf(some.length, 'run')}`,
  };
  return listOf(
    (some.length > MOST_NAMED ? [pooled] : some).map(
      ({ count, total, where }) =>
        `${formatCount(count)} of ${countOf(total, 'replicate')}${where}`,
    ),
  );
}

function shortfallNotice(findings: Finding[]): Notice[] {
  const shares = sharesPhrase(findings, (run) => {
    const { reached, never, cutShort } = fullPowerCounts(run);
    return { count: never, total: reached + never + cutShort };
  });
  const message =
    `The whole path never holds every signal in ${shares}. Those have no FDP at full power, and ` +
    'a mean over the others compares with no other run’s.';
  return shares ? [{ code: 'short-of-full-power', message }] : [];
}

/** Where a path was cut, and what would let it go on. */
const CUTS: Partial<Record<EndReason, [where: string, remedy: string]>> = {
  'min-lambda': ['at the method’s "minRatio"', ' Remove "minRatio" to finish them.'],
  'max-size': ['at the largest size searched', ' A larger "maxSize" takes them further.'],
  budget: ['where its budget ran out', ' A larger "budget" takes them further.'],
  uncertified: ['where the columns became too nearly dependent', ''],
  'not-converged': ['where the method no longer converged', ''],
};

function cutNotices(findings: Finding[]): Notice[] {
  const reasons = new Set(
    findings.flatMap(({ run }) => cutCounts(run).map(({ reason }) => reason)),
  );
  return [...reasons].map((reason) => {
    const [where, remedy] = CUTS[reason] ?? ['before its end', ''];
    const shares = sharesPhrase(findings, (run) => ({
      count: run.cuts.filter((cut) => cut.reason === reason).length,
      total: run.replicates,
    }));
    const message =
      `The path was cut short ${where} in ${shares}. What they left open is given as a bound, ` +
      `and their curves end there.${remedy}`;
    return { code: 'cut-short', message };
  });
}

/** A method's name, whatever its options. */
function shortLabel({ method }: Finding): string {
  return plain(method.label ?? METHODS[method.name].label);
}

function gridNotice(findings: Finding[]): Notice[] {
  const onGrids = findings.filter(({ method }) => METHODS[method.name].shape === 'grid');
  const labels = [...new Set(onGrids.map(shortLabel))];
  const message =
    `The summaries of ${listOf(labels)} are read on a grid of λ, and miss what happens between ` +
    'its points. A method’s "points" makes the grid finer.';
  return labels.length > 0 ? [{ code: 'read-on-grid', message }] : [];
}

function ownResponseNotice(findings: Finding[]): Notice[] {
  const own = findings.find(
    ({ method, setting }) =>
      METHODS[method.name].family === 'binomial' && setting.response === 'linear',
  );
  const message =
    `${own?.label} sees the same X and β with a response of 0s and 1s whose log-odds are Xβ, ` +
    'so σ plays no part in it. "response": "binary" gives that response to every method.';
  return own ? [{ code: 'own-binary-response', message }] : [];
}

/** Some kinds of plot cannot show every method that they were given. */
function omissionNotices({ plots }: Experiment, findings: Finding[]): Notice[] {
  return plots.flatMap(({ id, panels }) => {
    const omitted = findings
      .filter((finding) => panels.some((panel) => panelPicks(panel, finding)))
      .filter((finding) => !panels.some((panel) => panelDraws(panel, finding)));
    const labels = listOf([...new Set(omitted.map(({ label }) => label))]);
    const message = `The plot “${id}” is of a kind that cannot show ${labels}.`;
    return omitted.length > 0 ? [{ code: 'method-not-plotted', message }] : [];
  });
}

/** One notice for each method and cause, however many settings gave it. */
function methodNotices(findings: Finding[]): Notice[] {
  const merged = new Map<string, Notice & { label: string; count: number }>();
  const totals = new Map<string, number>();
  for (const finding of findings) {
    const { run } = finding;
    const label = shortLabel(finding);
    totals.set(label, (totals.get(label) ?? 0) + run.replicates);
    for (const notice of run.notices) {
      const key = `${label} ${notice.code}`;
      const worded = { ...withKeys(notice), reach: notice.reach };
      const known = merged.get(key) ?? { ...worded, label, count: 0 };
      const shown = leastReaching(known, worded);
      merged.set(key, { ...known, ...shown, count: known.count + notice.count });
    }
  }
  return [...merged.values()].map(({ code, message, label, count }) => {
    const total = totals.get(label) ?? count;
    const share =
      count < total ? `, in ${formatCount(count)} of ${formatCount(total)} replicates` : '';
    return { code, message: `${label}${share}: ${message}` };
  });
}

function keptNotices({ settings }: Experiment): Notice[] {
  const messages = settings.flatMap(({ case: label, kept = [] }) =>
    kept.map((key) => `The case “${label}” keeps its own value, and is not swept over "${key}".`),
  );
  return [...new Set(messages)].map((message) => ({ code: 'case-not-swept', message }));
}

export function findingNotices(experiment: Experiment, findings: Finding[]): Notice[] {
  return [
    ...keptNotices(experiment),
    ...methodNotices(findings),
    ...cutNotices(findings),
    ...shortfallNotice(findings),
    ...ownResponseNotice(findings),
    ...gridNotice(findings),
    ...omissionNotices(experiment, findings),
    ...crowdingNotices(experiment, findings),
  ];
}
