/** What the plots against a swept key share. */
import { levelsOf, sweptName } from '../results/dimensions';
import type { Finding } from '../results/findings';
import { expectedCount } from '../run/prepared-setting';
import { CASE, type PanelKeys } from '../spec/panel-keys';
import { identityOf, type Drawing, type Identity } from './plot-kind';

/** In line widths: between neighbouring series' bars, and across them all. */
const NUDGE = 2.5;
const WIDEST_NUDGE = 7;

/** The runs that differ by the key alone, in its order. */
export interface Course {
  identity: Identity;
  points: { x: number; finding: Finding }[];
}

/** The first swept key that no facet has taken, or else k. */
export function firstFreeKey({ facet = [] }: PanelKeys, sweptKeys: string[]): string {
  return sweptKeys.find((key) => !facet.includes(key)) ?? 'signal.k';
}

export function sweptLabel(key: string, { findings }: Drawing): string {
  const sweptKeys = Object.keys(findings[0].setting.swept);
  return key === 'signal.k' ? 'Number of signals $k$' : sweptName(key, sweptKeys);
}

/** Cases stand at 0, 1, 2, …. A method that the key does not concern has the same result at each of its values. */
export function coursesOf(drawing: Drawing, key: string): Course[] {
  const { findings, names } = drawing;
  const values = [...new Set(findings.flatMap(({ swept }) => swept[key] ?? []))];
  const cases = levelsOf(drawing.whole.findings, CASE);
  const placesOf = ({ run, setting, swept }: Finding): number[] => {
    if (key === CASE) {
      return [cases.indexOf(setting.case ?? '')];
    }
    return key in swept || values.length === 0
      ? [setting.swept[key] ?? expectedCount(setting.signal, run.p)]
      : values;
  };
  return [...new Set(names)].map((name) => ({
    identity: identityOf(drawing, name),
    points: findings
      .filter((_, at) => names[at] === name)
      .flatMap((finding) => placesOf(finding).map((x) => ({ x, finding })))
      .sort((a, b) => a.x - b.x),
  }));
}

/** Sets the series at `position` a little apart from the others of `count`. */
export function nudgeOf(position: number, count: number): number {
  return (position - (count - 1) / 2) * Math.min(NUDGE, WIDEST_NUDGE / Math.max(count - 1, 1));
}
