import type { Colour, Dash, Figure, Series } from '../model/figure';
import { DASHES } from './theme';

/**
 * Gives each colour among the legend's lines a dash of its own, so that they can be told apart
 * without colour. A dash that the figure states is kept, and is not handed out again.
 */
export function withDistinctDashes(figure: Figure): Figure {
  const named = figure.panels
    .flatMap((panel) => panel.series)
    .filter((series) => series.kind === 'line')
    .filter((line) => line.legend !== undefined);
  const stated = new Set(named.map((line) => line.dash));
  const free = (Object.keys(DASHES) as Dash[]).filter(
    (dash) => dash === 'solid' || !stated.has(dash),
  );
  const slots = named.filter((line) => !line.dash && typeof line.colour === 'number');
  const colours: Colour[] = [...new Set(slots.map((line) => line.colour))];
  const dashed = (series: Series): Series =>
    series.kind === 'line' && !series.dash && colours.includes(series.colour)
      ? { ...series, dash: free[colours.indexOf(series.colour) % free.length] }
      : series;
  return {
    ...figure,
    panels: figure.panels.map((panel) => ({ ...panel, series: panel.series.map(dashed) })),
  };
}
