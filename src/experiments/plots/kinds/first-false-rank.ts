import type { Summary } from '../../../model/experiment/result';
import type { Panel, Rule, Series } from '../../../model/figure/figure';
import { labelParts, parseLabel } from '../../../model/figure/label';
import { predictedSignalsBeforeFirstFalse } from '../../../theory/first-false';
import { priorModelOf } from '../../results/findings';
import { summaryOf } from '../../results/summary';
import { countsGroups } from '../../spec/setting';
import { coursesOf, firstFreeKey, nudgeOf, sweptLabel, type Course } from '../along-sweep';
import type { Drawing, PlotKind } from '../plot-kind';

const MOST_PREDICTIONS = 60;

/** Means are drawn apart from what only looks like them. */
const COVERAGES = [
  {
    suffix: '',
    marker: undefined,
    has: ({ bound, conditional }: Summary) => !bound && !conditional,
  },
  {
    suffix: ', at least',
    marker: 'cap',
    has: ({ bound, conditional }: Summary) => bound && !conditional,
  },
  { suffix: ', where it applies', marker: 'cross', has: ({ conditional }: Summary) => conditional },
] as const;

function ranks({ identity, points: runs }: Course, nudge: number): Series[] {
  const all = runs.flatMap(({ x, finding }) => {
    const summary = summaryOf(finding.run, 'signalsBeforeFirstFalse');
    return summary ? [{ x, ...summary }] : [];
  });
  const { name, legend, colour } = identity;
  return COVERAGES.flatMap(({ suffix, marker, has }) => {
    const points = all.filter(has);
    const series: Series = {
      kind: 'points',
      name: name + suffix,
      legend: [...labelParts(legend), suffix],
      nudge,
      colour,
      marker: marker ?? identity.marker,
      size: marker ? 'large' : identity.marker ? 'normal' : 'small',
      x: points.map(({ x }) => x),
      y: points.map(({ mean }) => mean + 1),
      low: points.map(({ min }) => min + 1),
      high: points.map(({ max }) => max + 1),
    };
    return points.length > 0 ? [series] : [];
  });
}

function predictedRanks({ identity, points: runs }: Course): Series[] {
  const points = runs.flatMap(({ x, finding }) => {
    const model = finding.method.name === 'lasso' ? priorModelOf(finding) : undefined;
    return model ? [{ x, y: predictedSignalsBeforeFirstFalse(model, finding.run.p) + 1 }] : [];
  });
  const line: Series = {
    kind: 'line',
    name: `${identity.name}, predicted`,
    legend: 'Predicted mean (heuristic)',
    colour: 'ink',
    dash: 'dashed',
    x: points.map(({ x }) => x),
    y: points.map(({ y }) => y),
  };
  return points.length > 1 ? [line] : [];
}

/** The 45° line, and the sparsity below which classical theory promises recovery. */
function sparsityGuides(points: Course['points']): { series: Series[]; rules: Rule[] } {
  const findings = points.map(({ finding }) => finding);
  const { n, p } = findings[0].run;
  const most = Math.max(...points.map(({ x }) => x));
  const limit = n / (2 * Math.log(p));
  const shows =
    limit <= most &&
    findings.every(
      ({ run, setting }) => run.n === n && run.p === p && !countsGroups(setting.signal),
    );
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
  const { keys, findings } = drawing;
  const key = firstFreeKey(keys, Object.keys(findings[0].setting.swept));
  const courses = coursesOf(drawing, key);
  const points = courses.flatMap((course) => course.points);
  const withTheory = keys.theory !== false;
  const predicts = withTheory && points.length <= MOST_PREDICTIONS;
  const guides = withTheory && key === 'signal.k' ? sparsityGuides(points) : undefined;
  return {
    x: { label: parseLabel(sweptLabel(key, drawing)) },
    y: { label: 'Rank of the first false discovery', min: 0 },
    series: [
      ...(guides?.series ?? []),
      ...courses.flatMap((course, at) => ranks(course, nudgeOf(at, courses.length))),
      ...(predicts ? courses.flatMap(predictedRanks) : []),
    ],
    rules: guides?.rules,
  };
}

export const firstFalseRank: PlotKind = {
  shows: 'Rank of the first false discovery: its mean and range',
  settingsBy: 'marker',
  readsTo: 'first-false',
  axisKey: firstFreeKey,
  isStandard: ({ sweeps }) => sweeps,
  draw,
};
