import { buf as crc32 } from 'crc-32';

/** The signature and the header chunk, which every PNG file starts with. */
const HEADER_LENGTH = 33;
const METRES_PER_INCH = 0.0254;

/** Adds the pHYs chunk that a canvas leaves out. LaTeX and word processors size an image by it. */
export function withResolution(png: Uint8Array, dotsPerInch: number): Uint8Array {
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  const dotsPerMetre = Math.round(dotsPerInch / METRES_PER_INCH);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode('pHYs'), 4);
  fields.setUint32(8, dotsPerMetre);
  fields.setUint32(12, dotsPerMetre);
  fields.setUint8(16, 1);
  fields.setInt32(17, crc32(chunk.subarray(4, 17)));

  const result = new Uint8Array(png.length + chunk.length);
  result.set(png.subarray(0, HEADER_LENGTH));
  result.set(chunk, HEADER_LENGTH);
  result.set(png.subarray(HEADER_LENGTH), HEADER_LENGTH + chunk.length);
  return result;
}
