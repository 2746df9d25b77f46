/** Values of λ, evenly spaced in log λ. */

export interface GridOptions {
  points: number;
  /** The last point's share of the first. */
  minRatio?: number;
}

export interface LambdaGrid {
  lambdaMax: number;
  points: number;
  ratio: number;
}

/** A method that is solved on a grid has its own. An exact path is read over glmnet's range. */
export function lambdaGrid(
  lambdaMax: number,
  { n, p }: { n: number; p: number },
  minRatio?: number,
  own?: GridOptions,
): LambdaGrid {
  if (!own) {
    return { lambdaMax, points: 100, ratio: minRatio || (n < p ? 1e-2 : 1e-4) };
  }
  const ratio = minRatio || own.minRatio || (n > p ? 1e-3 : 1e-2);
  return { lambdaMax, points: lambdaMax === 0 ? 1 : own.points, ratio };
}

/**
 * Past its last point a grid goes on at the same pace. `power` would give another last bit, with
 * which SCAD and MCP can reach another local minimum, so a seed would not keep its numbers.
 */
export function gridPoint({ lambdaMax, points, ratio }: LambdaGrid, index: number): number {
  // eslint-disable-next-line no-restricted-syntax
  return index === 0 ? lambdaMax : lambdaMax * ratio ** (index / (points - 1));
}

export function gridPoints(grid: LambdaGrid, count = grid.points): number[] {
  return Array.from({ length: count }, (_, index) => gridPoint(grid, index));
}
