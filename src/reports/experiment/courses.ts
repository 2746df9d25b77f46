/** How a measure's mean goes along a sweep, in words that follow "the mean". */
import { measureOf } from '../../experiments/measures';
import { sweptName } from '../../experiments/results/dimensions';
import { namesOf, type Finding } from '../../experiments/results/findings';
import { meanOf, summaryOf } from '../../experiments/results/summary';
import { formatNumber, formatPercent, listOf } from '../../model/core/format';
import { plain } from '../../model/figure/label';
import { formatValue } from './wording';

/** A peak must stand this many standard errors above both ends, since the highest of many is high. */
const PEAK_ERRORS = 3;
const HALF = 0.5;

interface Point {
  /** "k = 80". */
  place: string;
  mean: number;
  se: number;
}

interface Course {
  name: string;
  /** By rising value of the key. */
  points: Point[];
}

/** Empty unless the key is swept and every run has a plain mean. */
function plainCourses(findings: Finding[], measure: string, key: string): Course[] {
  if (!findings.every(({ run, swept }) => key in swept && meanOf(run, measure) !== undefined)) {
    return [];
  }
  const names = namesOf(findings, [key]);
  const keyName = plain(sweptName(key, Object.keys(findings[0].setting.swept)));
  return [...new Set(names)].map((name) => ({
    name: plain(name),
    points: findings
      .filter((_, at) => names[at] === name)
      .sort((a, b) => a.swept[key] - b.swept[key])
      .map(({ run, swept }) => ({
        place: `${keyName} = ${formatNumber(swept[key], 10)}`,
        mean: meanOf(run, measure) ?? NaN,
        se: summaryOf(run, measure)?.se ?? Infinity,
      })),
  }));
}

function loneClause({ points }: Course, format: (mean: number) => string): string {
  const at = ({ mean, place }: Point): string => `${format(mean)} at ${place}`;
  const [first, last] = [points[0], points[points.length - 1]];
  const peak = points.reduce((best, point) => (point.mean > best.mean ? point : best));
  const isAbove = (end: Point): boolean =>
    peak.mean - end.mean > PEAK_ERRORS * Math.hypot(peak.se, end.se);
  return isAbove(first) && isAbove(last)
    ? `rises to ${at(peak)}, and then falls to ${at(last)}`
    : `goes from ${at(first)} to ${at(last)}`;
}

/** For shares that all start above a half and end below it: the soonest and the latest to cross. */
function crossingClause(courses: Course[]): string | undefined {
  if (!courses.every(({ points }) => points[0].mean >= HALF && (points.at(-1)?.mean ?? 1) < HALF)) {
    return undefined;
  }
  const crossings = courses
    .map(({ name, points }) => {
      const index = points.findIndex(({ mean }) => mean < HALF);
      return { name, index, place: points[index].place };
    })
    .sort((a, b) => a.index - b.index);
  const [soonest, latest] = [crossings[0], crossings[crossings.length - 1]];
  const falls = `first falls below ${formatPercent(HALF)}`;
  return soonest.place === latest.place
    ? `${falls} at ${soonest.place} throughout`
    : `${falls} at ${latest.place} for ${latest.name}, and already at ${soonest.place} for ${soonest.name}`;
}

/** Undefined where the runs have no course that one clause can tell. */
export function courseClause(
  findings: Finding[],
  measure: string,
  key: string,
): string | undefined {
  const { unit } = measureOf(measure);
  const courses = plainCourses(findings, measure, key);
  if (courses.length === 0 || courses.some(({ points }) => points.length < 2)) {
    return undefined;
  }
  if (courses.length === 1) {
    return loneClause(courses[0], (mean) => formatValue(mean, unit));
  }
  return unit === 'share' ? crossingClause(courses) : undefined;
}

/** Something that a measure's mean is set against. */
export interface Yardstick {
  name: string;
  of(finding: Finding): number | undefined;
}

/** The measure as a multiple of each. */
export function multiplesClause(
  findings: Finding[],
  measure: string,
  yardsticks: Yardstick[],
): string | undefined {
  const clauses = yardsticks.flatMap(({ name, of }) => {
    const ratios = findings
      .map((finding) => (meanOf(finding.run, measure) ?? NaN) / (of(finding) ?? NaN))
      .filter(Number.isFinite);
    const ends = [Math.min(...ratios), Math.max(...ratios)].map((end) => formatNumber(end, 2));
    const scope = ratios.length < findings.length ? ' where both are known' : '';
    return ratios.length > 0 ? [`${[...new Set(ends)].join(' to ')} times ${name}${scope}`] : [];
  });
  return clauses.length > 0 ? `is ${listOf(clauses)}` : undefined;
}
