/** The plots with one point for each swept setting. */
import { namesOf, priorModelOf, regimeOf, sweptName } from '../../experiments/findings';
import type { Finding } from '../../experiments/findings';
import { summaryOf } from '../../experiments/tally';
import { expectedSignals } from '../../experiments/task';
import { plain } from '../../experiments/wording';
import type { Panel, Rule, Series } from '../../model/figure';
import { parseLabel } from '../../model/label';
import { predictedSignalsBeforeFirstFalse } from '../../theory/first-false';
import { DELTA_AXIS, EPSILON_AXIS, phaseTransitionSeries } from '../theory-series';
import { identityOf, type Drawing, type Identity } from './drawing';

const MOST_PREDICTIONS = 60;

function positionOf({ run, setting }: Finding, key: string): number {
  return setting.swept[key] ?? expectedSignals(setting.signal, run.p);
}

function ranks(findings: Finding[], key: string, identity: Identity): Series {
  const points = findings.flatMap((finding) => {
    const summary = summaryOf(finding.run, 'signalsBeforeFirstFalse');
    return summary ? [{ x: positionOf(finding, key), ...summary }] : [];
  });
  return {
    kind: 'points',
    ...identity,
    size: 'small',
    x: points.map(({ x }) => x),
    y: points.map(({ mean }) => mean + 1),
    low: points.map(({ min }) => min + 1),
    high: points.map(({ max }) => max + 1),
  };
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
export function firstFalseRankPanel(drawing: Drawing): Panel {
  const { findings, keys } = drawing;
  const [key = 'signal.k'] = Object.keys(findings[0].setting.swept);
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
  const label = key === 'signal.k' ? 'Number of signals $k$' : sweptName(key);
  return {
    x: { label: parseLabel(label) },
    y: { label: 'Rank of the first false discovery', min: 0 },
    series: [
      ...(guides?.series ?? []),
      ...groups.map(({ name, own }) => ranks(own, key, identityOf(drawing, name))),
      ...groups.flatMap(({ name, own }) => (predicts ? predictedRanks(own, key, name) : [])),
    ],
    rules: guides?.rules,
  };
}

/** The least distance between different values, which is how wide a cell can be. */
function spacing(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, at) => value - sorted[at]);
  const least = Math.min(...gaps.filter((gap) => gap > 1e-9));
  return Number.isFinite(least) ? least : 0.1;
}

export function phaseTransitionPanel({ findings, keys }: Drawing): Panel {
  const all = findings.map((finding) => ({
    delta: finding.run.n / finding.run.p,
    epsilon: regimeOf(finding)?.epsilon ?? 1,
    summary: summaryOf(finding.run, 'basisPursuit'),
  }));
  // Settings that share a cell, such as two seeds, are pooled.
  const cells = new Map<string, { delta: number; epsilon: number; won: number; tried: number }>();
  for (const { delta, epsilon, summary } of all) {
    if (summary) {
      const cell = cells.get(`${delta} ${epsilon}`) ?? { delta, epsilon, won: 0, tried: 0 };
      cell.won += summary.mean * summary.count;
      cell.tried += summary.count;
      cells.set(`${delta} ${epsilon}`, cell);
    }
  }
  const shown = [...cells.values()];
  const deltas = all.map(({ delta }) => delta);
  const width = spacing(deltas);
  const rates: Series = {
    kind: 'cells',
    name: 'Success rate of basis pursuit',
    shade: 'Success rate',
    colour: 0,
    x: shown.map(({ delta }) => delta),
    y: shown.map(({ epsilon }) => epsilon),
    value: shown.map(({ won, tried }) => won / tried),
    width,
    height: spacing(all.map(({ epsilon }) => epsilon)),
  };
  return {
    x: { ...DELTA_AXIS, max: Math.max(1, Math.max(...deltas) + width / 2) },
    y: EPSILON_AXIS,
    series: keys.theory === false ? [rates] : [rates, phaseTransitionSeries({ weight: 'bold' })],
  };
}
