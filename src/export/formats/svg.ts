import { drawPage, layOutPage } from '../../chart/page';
import type { Paint, PlacedLabel, Points, Surface } from '../../chart/surface';
import { piecesOf, PRINT_FONTS } from '../../chart/text';
import type { Figure } from '../../model/figure/figure';
import { plainText, printable } from '../../model/figure/label';
import { textWidth } from './fonts';
import { pairs, rounded, type Rendering } from './rendering';
import { blankSeal, seal } from '../files/seal';

type Attributes = Record<string, string | number | undefined>;

/** A viewer with none of our fonts takes another, such as DejaVu Sans, which needs more room. */
const WIDEST_SUBSTITUTE = 1.16;

function escaped(text: string): string {
  return printable(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
}

/** `inner` is markup. */
function element(name: string, attributes: Attributes, inner?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined
      ? ''
      : ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
  );
  return `<${name}${written.join('')}${inner === undefined ? '/>' : `>${inner}</${name}>`}`;
}

function inked(paint: Paint): Attributes {
  return {
    fill: paint.fill,
    'fill-opacity': paint.fillOpacity,
    stroke: paint.stroke,
    'stroke-width': paint.width,
    'stroke-opacity': paint.opacity,
    'stroke-dasharray': paint.dash?.map(rounded).join(' ') || undefined,
  };
}

function listed(points: Points): string {
  return pairs(points, (x, y) => `${rounded(x)},${rounded(y)}`).join(' ');
}

class SvgSurface implements Surface {
  readonly elements: string[] = [];
  readonly measure = textWidth;

  line(points: Points, paint: Paint): void {
    this.elements.push(element('polyline', { ...inked(paint), points: listed(points) }));
  }

  polygon(points: Points, paint: Paint): void {
    this.elements.push(element('polygon', { ...inked(paint), points: listed(points) }));
  }

  circle(cx: number, cy: number, r: number, paint: Paint): void {
    this.elements.push(element('circle', { ...inked(paint), cx, cy, r }));
  }

  /** One flowing text element, which stays editable and aligned under a substitute font. */
  label(placed: PlacedLabel): void {
    const { x, y, size, colour, align, upward } = placed;
    const spans = piecesOf(placed, this.measure).map((piece, i, pieces) => {
      const last = i > 0 ? pieces[i - 1] : undefined;
      const pen = last ? last.dx + last.size * this.measure(last.text, last.italic) : piece.dx;
      const attributes = {
        dx: rounded(piece.dx - pen) || undefined,
        dy: rounded(piece.dy - (last?.dy ?? 0)) || undefined,
        'font-size': piece.size === size ? undefined : piece.size,
        'font-style': piece.italic ? 'italic' : undefined,
      };
      const plain = Object.values(attributes).every((value) => value === undefined);
      return plain ? escaped(piece.text) : element('tspan', attributes, escaped(piece.text));
    });
    const transform = upward ? `rotate(-90 ${rounded(x)} ${rounded(y)})` : undefined;
    const attributes = { x, y, transform, 'font-size': size, 'text-anchor': align, fill: colour };
    this.elements.push(element('text', attributes, spans.join('')));
  }
}

export function renderSvg(figure: Figure): Rendering {
  const surface = new SvgSurface();
  const page = layOutPage(figure, (text, italic) => WIDEST_SUBSTITUTE * textWidth(text, italic));
  drawPage(surface, page);
  const [width, height] = [page.width, page.height].map(rounded);
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: `${width}pt`,
    height: `${height}pt`,
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    fill: 'none',
    'stroke-linejoin': 'round',
    'font-family': PRINT_FONTS.replaceAll('"', "'"),
    'xml:space': 'preserve',
  };
  const lines = [
    element('title', {}, escaped(plainText(figure.title ?? figure.id))),
    element('desc', {}, escaped(figure.description)),
    ...surface.elements,
    `<!-- ${blankSeal(figure.origin)} -->`,
  ];
  return { content: seal(`${element('svg', root, `\n${lines.join('\n')}\n`)}\n`), notices: [] };
}
