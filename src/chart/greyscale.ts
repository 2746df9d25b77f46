import type { Colour, Dash, Figure, LineSeries, Panel, Series } from '../model/figure/figure';
import { DASHES } from './theme';

function namedLines(panel: Panel): LineSeries[] {
  return panel.series.filter((series) => series.kind === 'line').filter((line) => line.legend);
}

/**
 * Gives the legend's coloured lines dashes, so that they can be told apart without colour. Each
 * colour takes the first dash that no line beside it has. A dash that the figure states is kept.
 */
export function withDistinctDashes(figure: Figure): Figure {
  const groups = figure.panels.map(namedLines);
  const all = Object.keys(DASHES) as Dash[];
  const chosen = new Map<Colour, Dash>();
  for (const { colour, dash } of groups.flat()) {
    if (typeof colour === 'number' && !dash && !chosen.has(colour)) {
      const beside = groups.filter((lines) => lines.some((line) => line.colour === colour)).flat();
      // Solid black is distinct enough from a solid colour.
      const rivals = beside.filter((line) => line.colour !== 'ink' || line.dash !== 'solid');
      const taken = new Set(rivals.map((line) => line.dash ?? chosen.get(line.colour)));
      chosen.set(colour, all.find((free) => !taken.has(free)) ?? all[chosen.size % all.length]);
    }
  }
  const dashed = (series: Series): Series =>
    series.kind === 'line' ? { ...series, dash: series.dash ?? chosen.get(series.colour) } : series;
  return {
    ...figure,
    panels: figure.panels.map((panel) => ({ ...panel, series: panel.series.map(dashed) })),
  };
}
