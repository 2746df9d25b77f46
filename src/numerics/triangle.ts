/** Solves with a lower triangle L that is packed row after row in WebAssembly memory, and deletes its rows. */
import { withArena } from './arena';
import { shareCalls } from './second-core';
import { kernels } from './wasm';

type Solve = (triangle: number, size: number, x: number) => void;

/** `forward` makes x into L⁻¹x, and `backward` into L⁻ᵀx. */
export type TriangleSolver = Record<'forward' | 'backward', Solve>;

/** SCAD's and MCP's local solutions depend on the last bits that this gives. */
export const ROW_BY_ROW: TriangleSolver = {
  forward: (triangle, size, x) => kernels.solveForward(triangle, 0, size, x),
  backward: (triangle, size, x) => kernels.solveBackward(triangle, 0, size, x),
};

/**
 * A large triangle is bound by memory, so this takes it in panels of rows, whose products a second core
 * can share. The panels depend on its size alone.
 */
export const IN_PANELS: TriangleSolver = { forward: forwardInPanels, backward: backwardInPanels };

/** The first panel has from this many rows to one panel more. A smaller triangle is one panel. */
const FIRST_PANEL = 768;
const PANEL = 256;
/** Each core takes the same half of a panel in every pass, so its rows need not cross between caches. */
const HALF = PANEL / 2;
const HALVES = [0, HALF];

export function packedLength(size: number): number {
  return (size * (size + 1)) / 2;
}

function firstPanel(size: number): number {
  return size < FIRST_PANEL ? size : FIRST_PANEL + ((size - FIRST_PANEL) % PANEL);
}

/** Calls `work` with each later panel's first row, and room for two vectors of `size`. */
function eachPanel(
  tops: { from: number; size: number; upwards?: boolean },
  work: (top: number, room: Float64Array[]) => void,
): void {
  const { from, size, upwards } = tops;
  if (from < size) {
    withArena((arena) => {
      const room = HALVES.map(() => arena.dirtyVector(size));
      for (let top = from; top < size; top += PANEL) {
        work(upwards ? from + size - PANEL - top : top, room);
      }
    });
  }
}

function forwardInPanels(triangle: number, size: number, x: number): void {
  const from = firstPanel(size);
  kernels.solveForward(triangle, 0, from, x);
  eachPanel({ from, size }, (top, [{ byteOffset: known }]) => {
    shareCalls(
      'rowsTimes',
      HALVES.map((skip) => [triangle, top + skip, HALF, x, top, known + 8 * skip]),
    );
    kernels.axpy(-1, known, x + 8 * top, PANEL);
    kernels.solveForward(triangle, top, top + PANEL, x);
  });
}

function backwardInPanels(triangle: number, size: number, x: number): void {
  const from = firstPanel(size);
  eachPanel({ from, size, upwards: true }, (top, room) => {
    kernels.solveBackward(triangle, top, top + PANEL, x);
    shareCalls(
      'combineRows',
      HALVES.map((skip, k) => [
        triangle,
        top + skip,
        HALF,
        x + 8 * (top + skip),
        top,
        room[k].byteOffset,
      ]),
    );
    room.forEach((known) => kernels.axpy(-1, known.byteOffset, x, top));
  });
  kernels.solveBackward(triangle, 0, from, x);
}

/**
 * Deletes row and column `gone` of LLᵀ. `work` is room for 3 · `size` entries, and is left starting
 * with the rotations that did it. The panels change no bit of the result.
 */
export function deleteRow(triangle: Float64Array, size: number, gone: number, work: number): void {
  const start = triangle.byteOffset;
  const carries = work + 16 * size;
  const rowAt = (row: number): number => start + 8 * packedLength(row);
  const from = Math.max(firstPanel(size), gone + 1 + ((size - gone - 1) % PANEL));
  kernels.startRows(start, gone + 1, from - gone - 1, gone, gone, work, carries, rowAt(gone));
  kernels.finishRows(start, gone + 1, from, work, carries);
  eachPanel({ from, size }, (top, [middle]) => {
    const targets = [rowAt(top - 1), middle.byteOffset];
    shareCalls(
      'startRows',
      HALVES.map((skip, k) => [start, top + skip, HALF, gone, top - 1, work, carries, targets[k]]),
    );
    triangle.set(middle.subarray(0, top - 1), packedLength(top + HALF - 1));
    kernels.finishRows(start, top, top + PANEL, work, carries);
  });
}
