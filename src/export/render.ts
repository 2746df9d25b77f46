import type { FileFormat } from '../model/export';
import type { Figure } from '../model/figure';
import type { Rendering } from './rendering';

/** Each format's libraries are loaded when it is first asked for. */
export async function render(figure: Figure, format: FileFormat): Promise<Rendering> {
  switch (format) {
    case 'pdf':
      return (await import('./pdf')).renderPdf(figure);
    case 'svg':
      return (await import('./svg')).renderSvg(figure);
    case 'tex':
      return (await import('./pgfplots')).renderPgfplots(figure);
    case 'csv': {
      const text = (await import('./figure-csv')).renderCsv(figure);
      return { content: Buffer.from(text), notices: [] };
    }
  }
}
