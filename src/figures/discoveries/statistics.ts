/** The variables with the largest statistics, on either side of the threshold. */
import { countOf, formatCount, formatNumber } from '../../model/core/format';
import type { DiscoveryList, JudgedVariable } from '../../model/discoveries/list';
import {
  PROCEDURES,
  procedurePhrase,
  type ProcedureSpec,
  statisticName,
} from '../../model/discoveries/procedures';
import type { Axis, Figure, Panel, PointSeries, Rule } from '../../model/figure/figure';

/** With more variables than this, ranks take the place of names. */
const MOST_NAMED = 36;

/** The selected ones, and the next largest in size, among them any that their knockoffs beat. */
function shownVariables({ variables, selected }: DiscoveryList): JudgedVariable[] {
  const bySize = variables.toSorted((a, b) => Math.abs(b.statistic) - Math.abs(a.statistic));
  const last = bySize.findLastIndex((variable) => variable.selected) + 1;
  const count = last + 6 <= MOST_NAMED ? Math.max(last + 6, 15) : last + selected.length;
  const nonzero = bySize.filter(({ statistic }) => statistic !== 0);
  return (nonzero.length > 0 ? nonzero : bySize).slice(0, count);
}

function thresholdRules(spec: ProcedureSpec, list: DiscoveryList, axis: 'x' | 'y'): Rule[] {
  const value = spec.cutoff ?? list.threshold;
  const isSigned = PROCEDURES[spec.name].filter !== 'stability' && !spec.derandomize;
  const zero: Rule[] = isSigned ? [{ axis, value: 0, colour: 'muted', dash: 'solid' }] : [];
  if (value === null) {
    return zero;
  }
  const rule: Rule = { axis, value, colour: 'ink', dash: 'dashed' };
  const mirrored = isSigned ? [{ ...rule, value: -value }] : [];
  return [...zero, { ...rule, legend: 'Threshold' }, ...mirrored];
}

function panelOf(spec: ProcedureSpec, list: DiscoveryList, shown: JudgedVariable[]): Panel {
  const isNamed = shown.length <= MOST_NAMED;
  const points = (selected: boolean): PointSeries => {
    const ranks = [...shown.keys()].filter((k) => shown[k].selected === selected);
    const values = ranks.map((k) => shown[k].statistic);
    const name = selected ? 'Selected' : 'Not selected';
    return {
      kind: 'points',
      name,
      legend: name,
      colour: selected ? 0 : 'muted',
      marker: selected ? 'circle' : 'square',
      size: isNamed ? 'normal' : 'small',
      ...(isNamed ? { x: values, y: ranks } : { x: ranks.map((k) => k + 1), y: values }),
    };
  };
  const isShare = PROCEDURES[spec.name].filter === 'stability';
  const values: Axis = { label: statisticName(spec), ...(isShare && { min: 0, max: 1.02 }) };
  const names: Axis = {
    label: '',
    name: 'Variable',
    categories: shown.map(({ name }) => name),
    reversed: true,
    min: -0.7,
    max: shown.length - 0.3,
  };
  return {
    ...(isNamed ? { x: values, y: names } : { x: { label: 'Rank', integer: true }, y: values }),
    series: [points(true), points(false)].filter(({ x }) => x.length > 0),
    rules: thresholdRules(spec, list, isNamed ? 'x' : 'y'),
  };
}

export function statisticsFigure(spec: ProcedureSpec, list: DiscoveryList): Figure {
  const shown = shownVariables(list);
  const { variables, selected, fdr } = list;
  const level =
    spec.cutoff === undefined
      ? `a false discovery rate of ${formatNumber(fdr)}`
      : `a cutoff of ${formatNumber(spec.cutoff)}`;
  const which =
    shown.length < variables.length
      ? `The ${formatCount(shown.length)} largest statistics of ${countOf(variables.length, 'variable')}`
      : 'The statistic of each variable';
  const isContrast = PROCEDURES[spec.name].filter === 'knockoff' && !spec.derandomize;
  const height = shown.length <= MOST_NAMED ? Math.max(50, 24 + 3.6 * shown.length) : 65;
  return {
    id: 'statistics',
    description:
      `${which}. At ${level}, ${procedurePhrase(spec)} selects ${selected.length || 'none'}.` +
      (isContrast ? ' A negative statistic means that the knockoff beat its variable.' : ''),
    panels: [panelOf(spec, list, shown)],
    size: { height: `${Math.round(height)}mm` },
  };
}
