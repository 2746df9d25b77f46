/** The legend of panels that each hold one method, in its own colour. */
import type { Panel, Series } from '../../model/figure/figure';
import { plainText } from '../../model/figure/label';

/** A series with the same look, but for the method's colour and dash, and with nothing to draw. */
function keyTo(series: Series): Series {
  const empty = { colour: 'ink' as const, x: [], y: [], low: [], high: [], isContext: true };
  return { ...series, ...empty, ...(series.kind === 'line' && { dash: 'solid' as const }) };
}

/** What a label names in several methods' colours, such as a setting, it names once and in ink. */
export function withKeysInInk<Own extends Panel>(panels: Own[]): Own[] {
  const all = panels.flatMap(({ series }) => series);
  const labelOf = ({ legend }: Series): string => plainText(legend ?? '');
  const colours = new Map<string, Set<Series['colour']>>();
  for (const one of all.filter(labelOf)) {
    colours.set(labelOf(one), (colours.get(labelOf(one)) ?? new Set()).add(one.colour));
  }
  const isShared = (one: Series): boolean => (colours.get(labelOf(one))?.size ?? 0) > 1;
  return panels.map((panel) => ({
    ...panel,
    series: panel.series.flatMap((one) =>
      isShared(one) ? [{ ...one, legend: undefined }, keyTo(one)] : one,
    ),
  }));
}
