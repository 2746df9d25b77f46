/** How each kind of mark is inked, for panels and legends in every medium. */
import type {
  BandSeries,
  BarSeries,
  CellSeries,
  LineSeries,
  LinkSeries,
  Marker,
  PointSeries,
  Rule,
} from '../model/figure/figure';
import type { Paint } from './surface';
import { colourOf, DASHES, mix, type Theme } from './theme';

const WEIGHTS = { thin: 0.5, normal: 1, bold: 1.6 };
const RADII = { small: 1.3, normal: 2, large: 3 };
const MARKERS: Marker[] = ['circle', 'triangle', 'square', 'diamond', 'cross'];

type LineLook = Pick<LineSeries, 'colour' | 'dash' | 'weight' | 'opacity'>;

export function linePaint(line: LineLook, theme: Theme): Paint {
  const weight = WEIGHTS[line.weight ?? 'normal'];
  const dashUnit = theme.lineWidth * Math.max(1, 0.8 * weight);
  return {
    stroke: colourOf(line.colour, theme),
    width: theme.lineWidth * weight,
    dash: DASHES[line.dash ?? 'solid'].map((length) => length * dashUnit),
    opacity: line.opacity,
  };
}

/** A weak link is thin and faint. Many links are all thinner, so that they do not fill the panel. */
export function linkPaint(links: LinkSeries, value: number, theme: Theme): Paint {
  const strength = Math.min(1, Math.abs(value) / links.fullValue);
  const widest = links.x.length > 100 ? 1.3 : 2.2;
  return {
    ...linePaint(links, theme),
    width: theme.lineWidth * (0.4 + (widest - 0.4) * strength),
    opacity: 0.5 + 0.4 * strength,
  };
}

export function rulePaint({ colour = 'muted', dash = 'dashed' }: Rule, theme: Theme): Paint {
  return { ...linePaint({ colour, dash }, theme), width: 0.75 * theme.lineWidth };
}

/** A forbidden region is darker than a neutral one, to differ in greyscale. */
export function bandPaint({ colour }: BandSeries, theme: Theme): Paint {
  const fillOpacity = colour === 'warning' ? 0.25 : 0.16;
  return { fill: colourOf(colour, theme), fillOpacity };
}

/** Neighbouring slots are filled darkly and lightly, to differ in greyscale. */
export function barPaint({ colour, fill }: BarSeries, theme: Theme): Paint {
  const hex = colourOf(colour, theme);
  const usual = typeof colour === 'number' ? [0.75, 0.2, 0.45, 0.9][colour % 4] : 0.6;
  return { fill: hex, fillOpacity: fill ?? usual, stroke: hex, width: 0.5 * theme.lineWidth };
}

/** Opaque and outlined, so that no seam shows; never so dark as to hide a curve on top. */
export function cellPaint({ colour }: CellSeries, value: number, theme: Theme): Paint {
  const hex = mix(theme.blank, colourOf(colour, theme), 0.75 * Math.min(1, Math.max(0, value)));
  return { fill: hex, stroke: hex, width: 0.3 * theme.lineWidth };
}

export interface MarkerLook {
  marker: Marker;
  radius: number;
  paint: Paint;
}

export function markerLook(
  { colour, marker, size, fill }: Pick<PointSeries, 'colour' | 'marker' | 'size' | 'fill'>,
  theme: Theme,
): MarkerLook {
  const hex = colourOf(colour, theme);
  const slot = typeof colour === 'number' ? colour : 0;
  return {
    marker: marker ?? MARKERS[slot % MARKERS.length],
    radius: theme.lineWidth * RADII[size ?? 'normal'],
    paint: {
      stroke: hex,
      width: 0.6 * theme.lineWidth,
      fill: hex,
      fillOpacity: fill ?? (slot % 2 ? 0.2 : 0.7),
    },
  };
}
