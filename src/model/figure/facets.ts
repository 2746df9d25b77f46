/** How a figure's facets are headed, and which of their axes speak for the others. */
import type { Axis, Facet, Figure, Label, Panel } from './figure';
import { labelParts, plainText } from './label';

export interface Arrangement {
  panels: Panel[];
  /** The axis labels that stand once for all panels, which then have none of their own. */
  xLabel?: Label;
  yLabel?: Label;
}

export function isFaceted({ panels }: Pick<Figure, 'panels'>): boolean {
  return panels[0]?.facets !== undefined;
}

/** The panels of a faceted figure have the same limits on axes that are alike. */
export function areAlike(one: Axis, other: Axis): boolean {
  return (
    one.name === other.name &&
    one.scale === other.scale &&
    plainText(one.label) === plainText(other.label)
  );
}

export function headingOf(facets: Facet[]): Label | undefined {
  const parts = facets.flatMap(({ label }) => [', ', ...labelParts(label)]);
  return parts.length > 0 ? parts.slice(1) : undefined;
}

function columnHeading({ facets = [] }: Panel): Label | undefined {
  return headingOf(facets.slice(-1));
}

function rowHeading({ facets = [] }: Panel): Label | undefined {
  return headingOf(facets.slice(0, -1));
}

/** Whether the last facet is the same down each column, and the others along each row. */
function isTable(panels: Panel[], columns: number): boolean {
  const same = (a: Label = '', b: Label = ''): boolean => plainText(a) === plainText(b);
  return (
    panels.length % columns === 0 &&
    panels.every(
      (panel, at) =>
        same(columnHeading(panel), columnHeading(panels[at % columns])) &&
        same(rowHeading(panel), rowHeading(panels[at - (at % columns)])),
    )
  );
}

/**
 * The panels as they are drawn, `columns` to a row. Where facets make a table, its columns and rows
 * are headed once; where they wrap, each panel has its whole title. An axis is left bare if the one
 * to its left, or below it, is alike. Other figures' panels stay as they are.
 */
export function arrange(panels: Panel[], columns: number): Arrangement {
  if (!isFaceted({ panels })) {
    return { panels };
  }
  const common = (side: 'x' | 'y'): Label | undefined =>
    panels.every((panel) => areAlike(panel[side], panels[0][side]))
      ? panels[0][side].label
      : undefined;
  const xLabel = columns > 1 ? common('x') : undefined;
  const yLabel = panels.length > columns ? common('y') : undefined;
  const shown = (axis: Axis, neighbour: Axis | undefined, standsOnce?: Label): Axis => {
    const isBare = neighbour !== undefined && areAlike(axis, neighbour);
    return { ...axis, isBare, label: isBare || standsOnce !== undefined ? '' : axis.label };
  };
  const headsOnce = isTable(panels, columns);

  const arranged = panels.map((panel, at): Panel => {
    const column = at % columns;
    const headings = {
      title: at < columns ? columnHeading(panel) : undefined,
      sideTitle: column === columns - 1 ? rowHeading(panel) : undefined,
    };
    return {
      ...panel,
      ...(headsOnce && headings),
      x: shown(panel.x, panels.at(at + columns)?.x, xLabel),
      y: shown(panel.y, column > 0 ? panels[at - 1].y : undefined, yLabel),
    };
  });
  return { panels: arranged, xLabel, yLabel };
}
