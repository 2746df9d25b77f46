/** What the plots of FDP against TPP share. */
import type { Panel, PointSeries, Series } from '../../model/figure/figure';
import {
  CROSS_VALIDATION_RULES,
  RULE_NAMES,
  RULES,
  type RuleName,
  type SelectionRule,
} from '../../model/path/rules';
import { TPP_AXIS } from '../../theory/series';
import type { Finding } from '../results/findings';
import { isSelectionAlone } from '../results/summary';
import { fdpAxisFor, highest } from './axes';
import { identityOf, type Drawing, type Identity } from './plot-kind';
import { targetOf, theoryFor } from './theory-curves';

/** The selections of a method's own rules. `read` gives a rule's TPP and FDP to draw. */
export function selectionPoints(
  { run, method }: Finding,
  { name, legend: ofMethod, colour, marker: ofSetting }: Identity,
  read: (rule: RuleName) => { x: number[]; y: number[] },
): PointSeries[] {
  // Cross-validation has a plot of its own.
  const rules = RULE_NAMES.filter((rule) => !CROSS_VALIDATION_RULES.includes(rule));
  return rules.flatMap((rule): PointSeries[] => {
    const { x, y } = read(rule);
    const { label, marker, legend = label }: SelectionRule = RULES[rule];
    // An external method's list aims at no level that is known here, and may be all that it has.
    const words =
      method.name === 'external'
        ? { name: `${name}: selection`, legend: isSelectionAlone(run) ? ofMethod : 'its selection' }
        : { name: `${name}: ${label}`, legend };
    const look = { ...words, colour, marker };
    // A method's one list can take the marker of its setting, and stand out by its size.
    const own =
      rule === 'selected' && ofSetting ? ({ marker: ofSetting, size: 'large' } as const) : {};
    return x.length > 0 ? [{ kind: 'points', ...look, ...own, x, y }] : [];
  });
}

export function seriesOfEach(
  drawing: Drawing,
  draw: (finding: Finding, identity: Identity) => Series[],
): Series[] {
  return drawing.findings.flatMap((one, at) => draw(one, identityOf(drawing, drawing.names[at])));
}

/** The panel's `own` series with their theory. The axis of FDP is tall enough for `scaled`. */
export function tradeoffPanel(
  drawing: Drawing,
  own: Series[],
  { endsAtFullPower = false, scaled = own } = {},
): Panel {
  const theory = theoryFor(drawing, endsAtFullPower);
  const target = targetOf(drawing);
  const boundary = theory.filter(({ name }) => name.startsWith('q*'));
  // q* sets the scale only where the paths themselves have next to no false discoveries.
  const top = Math.max(highest([...scaled, ...target]), Math.min(0.2, highest(boundary)));
  const isBand = ({ kind }: Series): boolean => kind === 'band';
  const all = [...own, ...theory, ...target];
  const series = [...all.filter(isBand), ...all.filter((one) => !isBand(one))];
  const y = fdpAxisFor(top);
  // A path without false discoveries would hide behind the frame.
  const hugsAxis = own.some(
    (one) => one.kind === 'line' && one.x.length > 2 && highest([one]) === 0,
  );
  return { x: TPP_AXIS, y: hugsAxis ? { ...y, min: -0.03 * (y.max ?? 1) } : y, series };
}
