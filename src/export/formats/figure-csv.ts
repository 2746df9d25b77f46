import type { Axis, Figure, Panel, Series } from '../../model/figure/figure';
import { axisName, plainText } from '../../model/figure/label';
import { toCsv, type Cell } from '../csv';

const FIELDS = [
  'panel',
  'series',
  'label',
  'to',
  'xAxis',
  'x',
  'yAxis',
  'y',
  'low',
  'high',
  'value',
  'note',
] as const;
type Row = Partial<Record<(typeof FIELDS)[number], Cell>>;

/** Every plotted number, unthinned and whatever the ranges, one point to a row. Facets come first. */
export function renderCsv(figure: Figure): string {
  const panels = figure.panels.filter(({ isContext }) => !isContext);
  const names = commonAxisNames(panels);
  const titles = distinct(
    panels.map((panel, i) => plainText(panel.letter ?? panel.title ?? String(i + 1))),
  );
  const rowsByPanel = panels.map((panel, i) =>
    panelRows(panel, {
      panel: panels.length > 1 ? titles[i] : undefined,
      xAxis: names ? undefined : axisName(panel.x),
      yAxis: names ? undefined : axisName(panel.y),
    }).map((row) => (figure.partial ? { ...row, note: figure.partial } : row)),
  );
  const rows = rowsByPanel.flat();
  const fields = FIELDS.filter(
    (field) => ['series', 'x', 'y'].includes(field) || rows.some((row) => row[field] !== undefined),
  );
  const headings: Row = { xAxis: 'x axis', yAxis: 'y axis', ...names };
  const facets = [
    ...new Set(panels.flatMap((panel) => panel.facets ?? []).map(({ name }) => name)),
  ];
  return toCsv(
    [...facets, ...fields.map((field) => String(headings[field] ?? field))],
    panels.flatMap((panel, i) => {
      const values = facets.map((name) => panel.facets?.find((one) => one.name === name)?.value);
      return rowsByPanel[i].map((row) => [...values, ...fields.map((field) => row[field])]);
    }),
  );
}

/** The axes' names, where all panels agree on them and they can head columns. */
function commonAxisNames(panels: Panel[]): { x: string; y: string } | undefined {
  const [x, y] = [panels[0].x, panels[0].y].map(axisName);
  const agreed = panels.every((panel) => axisName(panel.x) === x && axisName(panel.y) === y);
  const taken = ['', 'panel', 'series', 'label', 'to', 'low', 'high', 'value'];
  return agreed && x !== y && !taken.includes(x) && !taken.includes(y) ? { x, y } : undefined;
}

/** Numbers the repeats, so that grouping by name does not join two curves. */
function distinct(names: string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  });
}

function panelRows(panel: Panel, common: Row): Row[] {
  const rules = panel.rules ?? [];
  const own = panel.series.filter(({ isContext }) => !isContext);
  const names = distinct([
    ...own.map((series) => series.name),
    ...rules.map((rule) => plainText(rule.legend ?? 'rule')),
  ]);
  return [
    ...own.flatMap((series, i) => seriesRows(series, panel, { ...common, series: names[i] })),
    ...rules.map((rule, i) => ({
      ...common,
      series: names[own.length + i],
      [rule.axis]: rule.value,
    })),
  ];
}

function seriesRows(
  series: Series,
  axes: Panel,
  { panel, series: name, xAxis, yAxis }: Row,
): Row[] {
  const on = (axis: Axis, value: number): Cell => axis.categories?.[value] ?? value;
  if (series.kind === 'links') {
    const { labels, from, to, value } = series;
    return Array.from(from, (start, k) => ({
      panel,
      series: name,
      label: labels[start],
      to: labels[to[k]],
      value: value[k],
    }));
  }
  return Array.from(series.x, (x, i) => ({
    panel,
    series: name,
    label: 'labels' in series ? series.labels?.[i] : undefined,
    xAxis,
    x: on(axes.x, x),
    yAxis,
    y: 'y' in series ? on(axes.y, series.y[i]) : undefined,
    low: 'low' in series ? series.low?.[i] : undefined,
    high: 'high' in series ? series.high?.[i] : undefined,
    value: 'value' in series ? series.value[i] : undefined,
  }));
}
