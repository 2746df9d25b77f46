import type { Measure, Paint, PlacedLabel, Points, Surface } from '../../chart/surface';
import { LINE_SPACING } from '../../chart/text';
import type { Label } from '../../model/figure/figure';
import { textWidth } from './fonts';
import { pairs, rounded } from './rendering';
import { texLabel, texReading } from './tex-text';

/**
 * The document's font is not known. This leaves room for Computer Modern, the widest of the usual
 * ones, whose digits are as wide as ours, and whose signs and capitals are much wider.
 */
export const measureTex: Measure = (text, italic) => {
  const reading = texReading(text);
  const signs = reading.match(/[−+=<>≤≥≈×]/g)?.length ?? 0;
  const letters = reading.match(/\p{L}/gu)?.length ?? 0;
  const capitals = reading.match(/\p{Lu}/gu)?.length ?? 0;
  return textWidth(reading, italic) + 0.25 * signs + 0.035 * letters + 0.06 * capitals;
};

const ANCHORS = { start: 'base west', middle: 'base', end: 'base east' };
const POINTS_A_LINE = 6;

export function fontOfSize(size: number): string {
  return `font=\\fontsize{${size}}{${rounded(LINE_SPACING * size)}}\\selectfont`;
}

/** In lines short enough for TeX's input buffer and for a reader. */
export function inLines(coordinates: string[], separator: string): string {
  return coordinates
    .map((text, i) => (i > 0 && i % POINTS_A_LINE === 0 ? `\n  ${text}` : text))
    .join(separator)
    .replaceAll(' \n', '\n');
}

/** TikZ commands for a page of the given height, in its own coordinates. */
export class TikzSurface implements Surface {
  readonly measure = measureTex;
  readonly commands: string[] = [];
  readonly missing = new Set<string>();
  private readonly colours = new Set<string>();

  constructor(private readonly height: number) {}

  line(points: Points, paint: Paint): void {
    this.commands.push(`\\path[${this.options(paint)}] ${this.path(points)};`);
  }

  polygon(points: Points, paint: Paint): void {
    this.commands.push(`\\path[${this.options(paint)}] ${this.path(points)} -- cycle;`);
  }

  circle(x: number, y: number, radius: number, paint: Paint): void {
    const shape = `${this.point(x, y)} circle[radius=${rounded(radius)}bp]`;
    this.commands.push(`\\path[${this.options(paint)}] ${shape};`);
  }

  label({ label, x, y, size, align, upward }: PlacedLabel): void {
    const options = `anchor=${ANCHORS[align]}, inner sep=0pt, ${upward ? 'rotate=90, ' : ''}${fontOfSize(size)}`;
    this.commands.push(`\\node[${options}] at ${this.point(x, y)} {${this.text(label)}};`);
  }

  text(label: Label): string {
    return texLabel(label, this.missing);
  }

  point(x: number, y: number, unit = ''): string {
    return `(${rounded(x)}${unit},${rounded(this.height - y)}${unit})`;
  }

  options({ stroke, width, dash = [], opacity, fill, fillOpacity }: Paint): string {
    const pattern = dash.map((length, i) => `${i % 2 ? 'off' : 'on'} ${rounded(length)}bp`);
    return [
      `draw=${stroke ? this.colour(stroke) : 'none'}`,
      width !== undefined && `line width=${rounded(width)}bp`,
      pattern.length > 0 && `dash pattern=${pattern.join(' ')}`,
      opacity !== undefined && `draw opacity=${rounded(opacity)}`,
      fill && `fill=${this.colour(fill)}`,
      fillOpacity !== undefined && `fill opacity=${rounded(fillOpacity)}`,
    ]
      .filter(Boolean)
      .join(', ');
  }

  /** For the colours used so far. */
  colourDefinitions(): string[] {
    return [...this.colours].map((hex) => `\\definecolor{lasso${hex}}{HTML}{${hex}}`);
  }

  private colour(css: string): string {
    const hex = css.slice(1).toUpperCase();
    this.colours.add(hex);
    return `lasso${hex}`;
  }

  private path(points: Points): string {
    return inLines(
      pairs(points, (x, y) => this.point(x, y)),
      ' -- ',
    );
  }
}
