import type { Figure } from './figure';

/** The formats that need no browser. Each is also its file's suffix. */
export const FILE_FORMATS = ['pdf', 'svg', 'tex', 'csv'] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];
export type ExportFormat = FileFormat | 'png';

export const FORMAT_NAMES: Record<ExportFormat, string> = {
  pdf: 'PDF',
  svg: 'SVG',
  tex: 'PGFPlots',
  png: 'PNG',
  csv: 'CSV',
};

export function formatOf(path: string): FileFormat | undefined {
  return FILE_FORMATS.find((format) => path.toLowerCase().endsWith(`.${format}`));
}

/** Each answer says what was done, and is empty if the user declined. */
export interface ExportProtocol {
  requests: {
    exportFigure(params: { figure: Figure; format: FileFormat }): string;
    /** The view draws PNG itself, since only it has a canvas. */
    exportImage(params: { figure: Figure; png: Uint8Array }): string;
    copyLatex(params: { figure: Figure; format: ExportFormat }): string;
  };
  events: object;
}
