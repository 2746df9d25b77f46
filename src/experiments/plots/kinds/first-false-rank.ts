import type { Summary } from '../../../model/experiment/result';
import type { Panel, Rule, Series } from '../../../model/figure/figure';
import { parseLabel, plain } from '../../../model/figure/label';
import { predictedSignalsBeforeFirstFalse } from '../../../theory/first-false';
import { namesOf, priorModelOf, sweptName, type Finding } from '../../results/findings';
import { summaryOf } from '../../results/summary';
import { expectedSignals } from '../../run/prepared-setting';
import type { Drawing, PlotKind } from '../plot-kind';

const MOST_PREDICTIONS = 60;

function positionOf({ run, setting }: Finding, key: string): number {
  return setting.swept[key] ?? expectedSignals(setting.signal, run.p);
}

/** A method that the swept key does not concern has the same result at each of its values. */
function acrossSweep(findings: Finding[], key: string): Finding[] {
  const values = new Set(findings.flatMap(({ swept }) => swept[key] ?? []));
  return findings.flatMap((finding) => {
    const { setting, swept } = finding;
    return key in swept || values.size === 0
      ? [finding]
      : [...values].map((value) => ({
          ...finding,
          setting: { ...setting, swept: { [key]: value } },
        }));
  });
}

/** Means are drawn apart from what only looks like them. */
const COVERAGES = [
  {
    suffix: '',
    marker: undefined,
    has: ({ bound, conditional }: Summary) => !bound && !conditional,
  },
  {
    suffix: ', at least',
    marker: 'triangle',
    has: ({ bound, conditional }: Summary) => bound && !conditional,
  },
  { suffix: ', where it applies', marker: 'cross', has: ({ conditional }: Summary) => conditional },
] as const;

function ranks(drawing: Drawing, findings: Finding[], key: string, name: string): Series[] {
  const all = findings.flatMap((finding) => {
    const summary = summaryOf(finding.run, 'signalsBeforeFirstFalse');
    return summary ? [{ x: positionOf(finding, key), ...summary }] : [];
  });
  const colour = drawing.colourOf(name);
  return COVERAGES.flatMap(({ suffix, marker, has }) => {
    const points = all.filter(has);
    const series: Series = {
      kind: 'points',
      name: plain(name + suffix),
      legend: parseLabel(name + suffix),
      colour,
      marker,
      size: marker ? 'large' : 'small',
      x: points.map(({ x }) => x),
      y: points.map(({ mean }) => mean + 1),
      low: points.map(({ min }) => min + 1),
      high: points.map(({ max }) => max + 1),
    };
    return points.length > 0 ? [series] : [];
  });
}

function predictedRanks(findings: Finding[], key: string, name: string): Series[] {
  const points = findings.flatMap((finding) => {
    const model = finding.method.name === 'lasso' ? priorModelOf(finding) : undefined;
    const x = positionOf(finding, key);
    return model ? [{ x, y: predictedSignalsBeforeFirstFalse(model, finding.run.p) + 1 }] : [];
  });
  const line: Series = {
    kind: 'line',
    name: `${plain(name)}, predicted`,
    legend: 'Predicted mean (heuristic)',
    colour: 'ink',
    dash: 'dashed',
    x: points.map(({ x }) => x),
    y: points.map(({ y }) => y),
  };
  return points.length > 1 ? [line] : [];
}

/** The 45° line, and the sparsity below which classical theory promises recovery. */
function sparsityGuides(findings: Finding[]): { series: Series[]; rules: Rule[] } {
  const { n, p } = findings[0].run;
  const most = Math.max(...findings.map((finding) => positionOf(finding, 'signal.k')));
  const limit = n / (2 * Math.log(p));
  const shows = limit <= most && findings.every(({ run }) => run.n === n && run.p === p);
  const ends = [0, most];
  const look = { colour: 'muted', weight: 'thin', dash: 'solid' } as const;
  const legend = [{ math: 'k = n/(2\\log p)' }];
  return {
    series: [
      {
        kind: 'line',
        name: '45° line',
        legend: ['Rank ', { math: 'k' }],
        ...look,
        x: ends,
        y: ends,
      },
    ],
    rules: shows ? [{ axis: 'x', value: limit, legend, colour: 'muted', dash: 'dotted' }] : [],
  };
}

/** Against the first swept key, or else k. Any other makes separate series. */
function draw(drawing: Drawing): Panel {
  const { keys } = drawing;
  const sweptKeys = Object.keys(drawing.findings[0].setting.swept);
  const [key = 'signal.k'] = sweptKeys;
  const findings = acrossSweep(drawing.findings, key);
  const names = namesOf(findings, key);
  const groups = [...new Set(names)].map((name) => ({
    name,
    own: findings
      .filter((_, at) => names[at] === name)
      .sort((a, b) => positionOf(a, key) - positionOf(b, key)),
  }));
  const withTheory = keys.theory !== false;
  const predicts = withTheory && findings.length <= MOST_PREDICTIONS;
  const guides = withTheory && key === 'signal.k' ? sparsityGuides(findings) : undefined;
  const label = key === 'signal.k' ? 'Number of signals $k$' : sweptName(key, sweptKeys);
  return {
    x: { label: parseLabel(label) },
    y: { label: 'Rank of the first false discovery', min: 0 },
    series: [
      ...(guides?.series ?? []),
      ...groups.flatMap(({ name, own }) => ranks(drawing, own, key, name)),
      ...groups.flatMap(({ name, own }) => (predicts ? predictedRanks(own, key, name) : [])),
    ],
    rules: guides?.rules,
  };
}

export const firstFalseRank: PlotKind = {
  shows: 'Rank of the first false discovery: its mean and range',
  readsTo: 'first-false',
  isStandard: ({ sweeps }) => sweeps,
  draw,
};
