/** A measure's summaries as marks. Only plain means have a method's marker, and lie on its line. */
import { isPlainMean, type Summary } from '../../../../model/experiment/summary';
import type { Dash, LineSeries, PointSeries, Series } from '../../../../model/figure/figure';
import { parseLabel, plain } from '../../../../model/figure/label';
import { nudgeOf } from '../../along-sweep';
import type { Identity } from '../../plot-kind';
import { PLAIN_MARKERS } from '../../styles';

/** Null where no replicate has the measure. */
export interface Reading {
  x: number;
  summary: Summary | null;
}

interface Mean extends Summary {
  x: number;
}

const CONDITIONAL = 'Mean of only the replicates that get there';
const BOUNDED = 'Bounds on the mean, where paths were cut short';
const GUIDE_DASHES: Dash[] = ['dashed', 'dotted', 'dash-dot'];

/** The runs of neighbouring plain means. A line across a gap would claim a mean there. */
function stretchesOf(readings: Reading[]): { x: number[]; y: number[] }[] {
  const stretches: Mean[][] = [[]];
  for (const { x, summary } of readings) {
    if (summary && isPlainMean(summary)) {
      stretches[stretches.length - 1].push({ ...summary, x });
    } else {
      stretches.push([]);
    }
  }
  return stretches
    .filter(({ length }) => length > 0)
    .map((means) => ({ x: means.map(({ x }) => x), y: means.map(({ mean }) => mean) }));
}

function withErrors(means: Mean[]): Pick<PointSeries, 'x' | 'y' | 'low' | 'high'> {
  const ends = (sign: number): number[] => means.map(({ mean, se }) => mean + sign * (se ?? 0));
  // One replicate gives no standard error, which is not one of 0.
  const errors = means.some(({ se }) => se === null) ? {} : { low: ends(-1), high: ends(1) };
  return { x: means.map(({ x }) => x), y: means.map(({ mean }) => mean), ...errors };
}

export function courseSeries(
  { name, legend, colour, dash, marker }: Identity,
  readings: Reading[],
  { joins, position, count }: { joins: boolean; position: number; count: number },
): Series[] {
  const all = readings.flatMap(({ x, summary }) => (summary ? [{ ...summary, x }] : []));
  // Points on a line stay on it. Bounds are long, and step aside so as to hide no error bar.
  const nudge = joins ? 0 : 2 * nudgeOf(position, count);
  const aside = joins && count > 1 ? (position % 2 ? 1 : -1) * (2 + position / 2) : nudge;
  const points = { kind: 'points', colour, nudge } as const;
  const caps = { ...points, marker: 'cap', nudge: aside } as const;
  // An empty line still gives the legend its dash.
  const lines = [{ x: [], y: [] }, ...stretchesOf(readings)].map((stretch): Series => ({
    kind: 'line',
    name,
    legend,
    colour,
    dash,
    isContext: true,
    ...stretch,
  }));
  const shape = marker ?? PLAIN_MARKERS[colour % PLAIN_MARKERS.length];

  const conditional = all.filter((mean) => mean.conditional && !mean.bound);
  const bounded = all.flatMap(({ x, bound }) => (bound ? [{ x, ...bound }] : []));
  const x = bounded.map((one) => one.x);
  const [low, high] = [bounded.map((one) => one.atLeast), bounded.map((one) => one.atMost)];
  const others: Series[] = [
    // Each alone, since one of them may lack a standard error.
    ...conditional.map((mean): Series => {
      const whose = `${name}, only the ${mean.count} of ${mean.conditional?.outOf} replicates that get there`;
      return { ...points, name: whose, marker: 'cross', ...withErrors([mean]) };
    }),
    { ...caps, name: `${name}, at least`, x, y: low, low, high },
    { ...caps, name: `${name}, at most`, x, y: high },
  ];
  return [
    ...(joins ? lines : []),
    { ...points, name, legend, marker: shape, ...withErrors(all.filter(isPlainMean)) },
    ...others.filter((series) => series.x.length > 0),
  ];
}

/** The legend's entries for whatever among these is no plain mean. */
export function keysTo(series: Series[]): Series[] {
  const marks = [
    { marker: 'cross', legend: CONDITIONAL },
    { marker: 'cap', legend: BOUNDED },
  ] as const;
  return marks
    .filter(({ marker }) => series.some((one) => one.kind === 'points' && one.marker === marker))
    .map((mark) => ({ kind: 'points', name: mark.legend, colour: 'ink', ...mark, x: [], y: [] }));
}

/** One line in ink if all courses agree on it. Otherwise each has its course's colour. */
export function guideSeries(
  label: string,
  position: number,
  courses: { identity: Identity; readings: Reading[] }[],
): Series[] {
  const all = courses.map(({ identity, readings }) => ({
    identity,
    stretches: stretchesOf(readings),
  }));
  const values = all.map(({ stretches }) => JSON.stringify(stretches));
  const owned = all.filter(
    ({ stretches }, at) => stretches.length > 0 && values.indexOf(values[at]) === at,
  );
  const look = { kind: 'line', name: plain(label), dash: GUIDE_DASHES[position] } as const;
  const lines = owned.flatMap(({ identity: { name, colour }, stretches }) => {
    const own =
      owned.length > 1 ? ({ name: `${look.name}: ${name}`, colour, weight: 'thin' } as const) : {};
    return stretches.map((stretch): Series => {
      const line = { ...look, colour: 'ink', ...own, ...stretch } as const;
      // A line of one point would not show.
      return stretch.x.length > 1 ? line : { ...line, kind: 'points', marker: 'cap' };
    });
  });
  const key: LineSeries = { ...look, legend: parseLabel(label), colour: 'ink', x: [], y: [] };
  return lines.length > 0 ? [...lines, key] : [];
}
