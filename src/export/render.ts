import type { FileFormat } from '../model/figure/export';
import type { Figure } from '../model/figure/figure';
import type { Rendering } from './formats/rendering';

/** Each format's libraries are loaded when it is first asked for. */
export async function render(figure: Figure, format: FileFormat): Promise<Rendering> {
  switch (format) {
    case 'pdf':
      return (await import('./formats/pdf')).renderPdf(figure);
    case 'svg':
      return (await import('./formats/svg')).renderSvg(figure);
    case 'tex':
      return (await import('./formats/pgfplots')).renderPgfplots(figure);
    case 'csv': {
      const text = (await import('./formats/figure-csv')).renderCsv(figure);
      return { content: Buffer.from(text), notices: [] };
    }
  }
}
