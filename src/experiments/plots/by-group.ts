/** Says on a panel's axes that it counts groups. */
import type { Axis, Panel } from '../../model/figure/figure';
import { plainText } from '../../model/figure/label';
import { byGroup } from '../../theory/series';
import type { Finding } from '../results/findings';
import { countsGroups } from '../spec/setting';

/** The words of every axis that counts what is selected or true, as opposed to λ or an error. */
const COUNTED = /TPP|FDP|discover|signals|recovery|model size/i;

/** In a panel that mixes the two ways of counting, the caption says which case has which. */
export function withGroupAxes(panel: Panel, findings: readonly Finding[]): Panel {
  if (!findings.some(({ setting }) => countsGroups(setting.signal))) {
    return panel;
  }
  const isMixed = findings.some(({ setting }) => setting.signal.groupSize === undefined);
  const worded = (axis: Axis): Axis =>
    COUNTED.test(plainText(axis.label)) ? byGroup(axis, isMixed ? ' if any' : '') : axis;
  return { ...panel, x: worded(panel.x), y: worded(panel.y) };
}
