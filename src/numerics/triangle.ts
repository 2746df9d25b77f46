/** Solves with a lower triangle L that is packed row after row, in WebAssembly memory. */
import { withArena } from './arena';
import { shareColumns } from './second-core';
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
const FIRST_PANEL = 1024;
const PANEL = 256;
/** Few parts keep the stretches of each row long, which memory delivers faster. */
const COLUMN_COST = PANEL / 2;

function firstPanel(size: number): number {
  return size < FIRST_PANEL ? size : FIRST_PANEL + ((size - FIRST_PANEL) % PANEL);
}

function forwardInPanels(triangle: number, size: number, x: number): void {
  const first = firstPanel(size);
  kernels.solveForward(triangle, 0, first, x);
  for (let top = first; top < size; top += PANEL) {
    withArena((arena) => {
      const known = arena.dirtyVector(PANEL).byteOffset;
      shareColumns('rowsTimes', PANEL, top, (from, count) => [
        triangle,
        top + from,
        count,
        x,
        top,
        known + 8 * from,
      ]);
      kernels.axpy(-1, known, x + 8 * top, PANEL);
    });
    kernels.solveForward(triangle, top, top + PANEL, x);
  }
}

function backwardInPanels(triangle: number, size: number, x: number): void {
  const first = firstPanel(size);
  for (let top = size - PANEL; top >= first; top -= PANEL) {
    kernels.solveBackward(triangle, top, top + PANEL, x);
    withArena((arena) => {
      const known = arena.dirtyVector(top).byteOffset;
      shareColumns('combineRows', top, COLUMN_COST, (from, count) => [
        triangle + 8 * from,
        top,
        PANEL,
        x + 8 * top,
        count,
        known + 8 * from,
      ]);
      kernels.axpy(-1, known, x, top);
    });
  }
  kernels.solveBackward(triangle, 0, first, x);
}
