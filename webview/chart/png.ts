import { drawPage, layOutPage } from '../../src/chart/page';
import { PRINT_FONTS } from '../../src/chart/text';
import { InputError } from '../../src/model/core/errors';
import type { Figure } from '../../src/model/figure/figure';
import { POINTS_PER_INCH } from '../../src/model/figure/size';
import { formatCount } from '../../src/model/core/format';
import { withResolution } from '../../src/chart/png-resolution';
import { h } from '../shared/dom';
import { CanvasSurface, contextOf } from './canvas-surface';

/** A canvas takes four bytes for each, and browsers refuse very long sides. */
const MOST_PIXELS = 100e6;
const LONGEST_SIDE = 16_000;

/** The figure as it would be printed, whatever the editor's theme. */
export async function drawPng(figure: Figure, dotsPerInch: number): Promise<Uint8Array> {
  const canvas = h('canvas');
  const context = contextOf(canvas);
  const surface = new CanvasSurface(context, PRINT_FONTS);
  const page = layOutPage(figure, surface.measure);
  const [width, height] = [page.width, page.height].map((points) =>
    Math.round((points * dotsPerInch) / POINTS_PER_INCH),
  );
  const tooLarge = new InputError(
    `An image of ${formatCount(width)} by ${formatCount(height)} pixels is too large. Lower its resolution or its size.`,
  );
  if (width * height > MOST_PIXELS || Math.max(width, height) > LONGEST_SIDE) {
    throw tooLarge;
  }
  canvas.width = width;
  canvas.height = height;
  context.scale(width / page.width, height / page.height);
  drawPage(surface, page);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) {
    throw tooLarge;
  }
  return withResolution(new Uint8Array(await blob.arrayBuffer()), dotsPerInch);
}
