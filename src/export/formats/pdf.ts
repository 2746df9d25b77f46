import { buffer } from 'node:stream/consumers';
import { zlibSync } from 'fflate';
import PDFDocument from 'pdfkit';
import { drawPage, layOutPage } from '../../chart/page';
import type { Measure, Paint, PlacedLabel, Points, Surface } from '../../chart/surface';
import { piecesOf } from '../../chart/text';
import type { Figure } from '../../model/figure/figure';
import { plainText } from '../../model/figure/label';
import { faceOf, fontBytes, hasGlyph, textWidth } from './fonts';
import { missingCharacters, pairs, rounded, standIn, type Rendering } from './rendering';
import { blankSeal, seal } from '../files/seal';

/** Symbols that the font lacks, with glyphs of its own that serve for them. */
const LOOKALIKES = new Map(Object.entries({ '⋆': '*', '∗': '*', '∈': 'ϵ', '∼': '~', '∥': '‖' }));

/** So that text is as wide as measured. The typings know only lists of features to turn on. */
const PLAIN_SETTING = { kern: false, liga: false } as unknown as PDFKit.Mixins.OpenTypeFeatures[];

function settable(text: string, missing?: Set<string>): string {
  return text.replace(/[^ -~]/gu, (character) => {
    if (hasGlyph(character) || LOOKALIKES.has(character)) {
      return LOOKALIKES.get(character) ?? character;
    }
    missing?.add(character);
    return standIn(character);
  });
}

const measure: Measure = (text, italic) => textWidth(settable(text), italic);

/**
 * A one-page document whose bytes depend on its content alone. It has a fixed date, and its page is
 * compressed in JavaScript, because what Node's zlib gives varies with its version and the processor.
 */
class StableDocument extends PDFDocument {
  private readonly operators: string[] = [];

  constructor(figure: Figure) {
    super({
      autoFirstPage: false,
      compress: false,
      pdfVersion: '1.4',
      font: '',
      info: {
        Title: plainText(figure.title ?? figure.id),
        Creator: blankSeal(figure.origin),
        Producer: 'Lasso Lens',
        CreationDate: new Date(0),
      },
    });
  }

  override addContent(operator: string): this {
    this.operators.push(operator);
    return this;
  }

  finish(): Promise<Buffer> {
    Object.assign(this.page.content.data, { Filter: 'FlateDecode' });
    this.page.content.write(zlibSync(Buffer.from(this.operators.join('\n'), 'latin1')));
    this.end();
    return buffer(this);
  }
}

class PdfSurface implements Surface {
  readonly measure = measure;
  readonly missing = new Set<string>();
  private inUse = '';

  constructor(private readonly document: StableDocument) {}

  line(points: Points, paint: Paint): void {
    this.shape(paint, () => this.trace(points));
  }

  polygon(points: Points, paint: Paint): void {
    this.shape(paint, () => this.trace(points).closePath());
  }

  circle(x: number, y: number, radius: number, paint: Paint): void {
    this.shape(paint, () => this.document.circle(rounded(x), rounded(y), radius));
  }

  label(placed: PlacedLabel): void {
    const { document } = this;
    document.save().fillColor(placed.colour, 1).translate(rounded(placed.x), rounded(placed.y));
    if (placed.upward) {
      document.transform(0, -1, 1, 0, 0, 0);
    }
    for (const { text, italic, size, dx, dy } of piecesOf(placed, measure)) {
      const options = {
        lineBreak: false,
        baseline: 'alphabetic',
        features: PLAIN_SETTING,
      } as const;
      document.font(faceOf(italic), size);
      document.text(settable(text, this.missing), rounded(dx), rounded(dy), options);
    }
    document.restore();
  }

  private trace(points: Points): StableDocument {
    const [first, ...rest] = pairs(points, (x, y) => `${rounded(x)} ${rounded(y)}`);
    return this.document.addContent(`${first} m\n${rest.join(' l\n')} l`);
  }

  private shape(paint: Paint, outline: () => void): void {
    const { document } = this;
    const { fill, fillOpacity = 1, stroke, opacity = 1, width = 1, dash = [] } = paint;
    const key = JSON.stringify(paint);
    if (key !== this.inUse) {
      this.inUse = key;
      document.fillColor(fill ?? 'black', fillOpacity).strokeColor(stroke ?? 'black', opacity);
      document.lineWidth(width).addContent(`[${dash.map(rounded).join(' ')}] 0 d`);
    }
    outline();
    document.addContent(fill && stroke ? 'B' : fill ? 'f' : 'S');
  }
}

export async function renderPdf(figure: Figure): Promise<Rendering> {
  const page = layOutPage(figure, measure);
  const document = new StableDocument(figure);
  document
    .registerFont('regular', fontBytes('regular'))
    .registerFont('italic', fontBytes('italic'));
  document.addPage({ size: [rounded(page.width), rounded(page.height)], margin: 0 });
  document.lineJoin('round');
  const surface = new PdfSurface(document);
  drawPage(surface, page);
  const notices = missingCharacters(surface.missing, "The PDF's font");
  return { content: seal(await document.finish()), notices };
}
