import { fullRanges } from '../chart/scale';
import { areAlike } from '../model/figure/facets';
import type { Axis, Panel } from '../model/figure/figure';

/** The ends that these panels state, if they all do, and otherwise those that show all their marks. */
function commonRange(panels: Panel[], side: 'x' | 'y'): Pick<Axis, 'min' | 'max'> {
  const stated = (end: 'min' | 'max'): number | undefined => {
    const ends = panels.flatMap((panel) => panel[side][end] ?? []);
    return ends.length === panels.length ? Math[end](...ends) : undefined;
  };
  const merged = {
    ...panels[0],
    [side]: { ...panels[0][side], min: stated('min'), max: stated('max') },
    series: panels.flatMap(({ series }) => series),
    rules: panels.flatMap(({ rules = [] }) => rules),
  };
  return fullRanges(merged)[side];
}

/** Gives the same limits to all axes that are alike. */
export function withSharedAxes(panels: Panel[]): Panel[] {
  const [xs, ys] = (['x', 'y'] as const).map((side) => {
    const ranges = new Map<Panel, Pick<Axis, 'min' | 'max'>>();
    return panels.map((panel) => {
      const alike = panels.filter((other) => areAlike(other[side], panel[side]));
      const range = ranges.get(alike[0]) ?? commonRange(alike, side);
      ranges.set(alike[0], range);
      return { ...panel[side], ...range };
    });
  });
  return panels.map((panel, at) => ({ ...panel, x: xs[at], y: ys[at] }));
}
